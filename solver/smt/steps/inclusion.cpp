// Each class of one atom is tried in turn. Whichever atom that is, a yes is right; going by rank only makes a no right
// too.
#include "solver/smt/steps/inclusion.h"

#include <algorithm>

namespace ruleproof::steps {

Set Inclusion::after_command(Set set) const {
  while (command_ != nullptr && set > any_state) {
    const auto given =
        std::ranges::find(command_->sets, diagram_.tests[set].atom, [](const auto& one) { return one.first; });
    if (given == command_->sets.end()) break;
    set = diagram_.children_of(set)[given->second];
  }
  return set;
}

bool Inclusion::holds(Set when, Set part, Set whole) {
  part = after_command(part);
  if (when == no_state || part == no_state || whole == any_state || when == whole) return true;
  if (command_ == nullptr && part == whole) return true;
  if (when == any_state && part == any_state) return false;
  const Sets sets{when, part, whole};
  if (const auto found = known_.find(sets); found != known_.end()) return found->second;
  work_.spend(1);
  std::pair<std::uint64_t, std::uint32_t> first(UINT64_MAX, UINT32_MAX);
  for (const Set set : sets) {
    if (set > any_state)
      first = std::min(first, {diagram_.atoms[diagram_.tests[set].atom].rank, diagram_.tests[set].atom});
  }
  bool all = true;
  for (std::size_t which = 0; all && which < diagram_.atoms[first.second].classes.size(); ++which) {
    const auto child = [&](Set set) {
      return set > any_state && diagram_.tests[set].atom == first.second ? diagram_.children_of(set)[which] : set;
    };
    all = holds(child(when), child(part), child(whole));
  }
  return known_[sets] = all;
}

}  // namespace ruleproof::steps
