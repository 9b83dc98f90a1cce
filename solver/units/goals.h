// What is to be proved by following units, and the order in which it is tried.
#pragma once

#include "solver/units/prover.h"

namespace ruleproof::units {

// That no run of an entry reaches a probe of the widened book.
struct Goal {
  flow::EntryId entry;
  flow::ProbeId probe;
  // Some case has no proof of it yet. Otherwise it is only to be shown for any number of units.
  bool open = false;
  Attempt attempt;
};

// All the goals of an alarm's claim, or those of one cover or premise probe.
struct Item {
  flow::Probe::Role role = flow::Probe::Role::alarm;
  Kind kind = Kind::gap;
  // The open ones first, and of those the ones in the longest entries.
  std::vector<Goal> goals;

  // The first that is not proved, if any.
  const Goal* stuck() const {
    const auto found = std::ranges::find_if(goals, [](const Goal& goal) { return !goal.attempt.proved; });
    return found == goals.end() ? nullptr : &*found;
  }
};

struct Means {
  // For these goals, and for the whole book, which sets what one of them may take.
  std::uint64_t budget = 0;
  std::uint64_t book_budget = 0;
  std::size_t most_tasks = 1;
  bool thorough = true;
};

// Fills in the attempts. The tasks and their budgets depend only on the items.
void try_goals(const Subject& subject, std::vector<Item>& items, const Means& means, Control& control);

}  // namespace ruleproof::units
