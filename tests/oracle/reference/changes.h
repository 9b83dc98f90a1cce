// What an edit changed in play, by playing both editions from every set-up that both allow.
#pragma once

#include "tests/oracle/reference/evaluator.h"

namespace ruleproof::oracle {

// Ids of `changed-outcome` and `changed-ruling`. Neither depends on which edition is the old one.
struct Changes {
  Ids certain;
  // Those that rest on how a state of one edition is read as a state of the other, or on a play that never asks.
  Ids debatable;
};

// Things are matched by name. The editions must have the same plays, outcomes, rulings and ambiguities, in the same
// order, and an enum may only grow at its end. Throws TooLarge.
Changes find_changes(const typed::Book& first, const typed::Book& second, std::size_t budget);

}  // namespace ruleproof::oracle
