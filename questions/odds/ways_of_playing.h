// Compares two readings under given ways of playing, where the range over all ways may be the same for both.
#pragma once

#include <optional>
#include <string>

#include "questions/asking/asking.h"

namespace ruleproof::questions {

struct PlayedApart {
  Setup setup;
  // Each gives two figures from that set-up, as a clause. One of them may be empty.
  std::string under_best_play;
  std::string under_random_choices;
  // If they are estimates, a sentence that says of what.
  std::string basis;
};

// From the smallest set-ups that show a difference, or else from the book's named ones. The two scenarios differ in
// their reading of this ambiguity alone. The budget is in states.
std::optional<PlayedApart> played_apart(const Asking& asking, AmbiguityId id, const Scenario& first,
                                        const Scenario& second, std::uint64_t budget);
// The same by sampled games, for a play that is too large to solve.
std::optional<PlayedApart> estimated_apart(const Asking& asking, AmbiguityId id, const Scenario& first,
                                           const Scenario& second, std::uint64_t budget);

}  // namespace ruleproof::questions
