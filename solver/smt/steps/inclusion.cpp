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

bool Inclusion::holds(Set when, Set part, Set whole, std::uint32_t filled) {
  part = after_command(part);
  if (when == no_state || part == no_state || whole == any_state || when == whole) return true;
  if (command_ == nullptr && part == whole) return true;
  if (when == any_state && part == any_state && whole == no_state) return false;
  const Key key{when, part, whole, filled};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  work_.spend(1);
  std::pair<std::uint64_t, std::uint32_t> first(UINT64_MAX, UINT32_MAX);
  for (const Set set : {when, part, whole}) {
    if (set > any_state)
      first = std::min(first, {diagram_.atoms[diagram_.tests[set].atom].rank, diagram_.tests[set].atom});
  }
  const auto own = facts_.find(first.second);
  bool all = true;
  for (std::size_t which = 0; all && which < diagram_.atoms[first.second].classes.size(); ++which) {
    const auto child = [&](Set set) {
      return set > any_state && diagram_.tests[set].atom == first.second ? diagram_.children_of(set)[which] : set;
    };
    const ClassFacts known = own == facts_.end() ? ClassFacts() : own->second[which];
    const bool is_ruled_out = known.ruled_out_by && (*known.ruled_out_by & ~filled) == 0;
    all = is_ruled_out || holds(child(when), child(part), child(whole), filled | known.fills);
  }
  return known_[key] = all;
}

}  // namespace ruleproof::steps
