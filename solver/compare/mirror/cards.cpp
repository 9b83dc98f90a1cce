// Compares moves of cards, and announcements. Two announcements match if their arguments and choosers do, and the
// triggers of their events mirror each other in pairs.
#include <algorithm>

#include "solver/compare/mirror/walk.h"

namespace ruleproof::mirror {

void Walk::compare(const typed::Move& a, const typed::Move& b) {
  if (!a.card != !b.card) return differ("one moves a card where the other moves them all");
  if (a.card) equal(image_.of(a.card), b.card, "they move different cards");
  equal_in("the size of the pile", image_.of(a.from), b.from, "they take cards from different piles");
  equal_in("the size of the pile", image_.of(a.to), b.to, "they put cards on different piles");
}

void Walk::compare(const typed::Announce& a, const typed::Announce& b) {
  if (a.args.size() != b.args.size()) return differ("they announce different events");
  for (std::size_t i = 0; i < a.args.size(); ++i)
    equal(image_.of(a.args[i]), b.args[i], "they give different arguments");
  choosers(a.chooser, b.chooser);
  std::vector<RoutineId> first = book_.events[a.event].triggers;
  std::vector<RoutineId> second = book_.events[b.event].triggers;
  const auto is_excepted = [this](RoutineId id) { return std::ranges::count(mirror_.except, id) > 0; };
  std::erase_if(first, is_excepted);
  std::erase_if(second, is_excepted);
  if (first.size() != second.size()) return differ("different numbers of triggers answer their events");
  for (const std::pair<RoutineId, RoutineId>& match : aligner_.pair_triggers(first, second)) {
    if (std::ranges::count(triggers_, match) == 0) triggers_.push_back(match);
  }
}

// These wait until the walk is over, as a trigger may run a step whose locals are paired in another way meanwhile.
void Walk::triggers() {
  for (std::size_t next = 0; next < triggers_.size();) {
    const auto [a, b] = triggers_[next++];
    routines(a, b, {}, {});
  }
}

}  // namespace ruleproof::mirror
