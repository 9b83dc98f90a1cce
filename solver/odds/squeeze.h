// Values a large loop of choices by bounds that close in from both sides, with no plan and no equations.
#pragma once

#include "solver/odds/strategy.h"

namespace ruleproof::odds {

// `positions` gives each state's place among `states`, and `no_state` for all others, whose values must be known. The
// game must have no rewards and nothing barred. Gives false, and changes nothing, if the bounds do not soon meet.
bool squeeze(const StochasticGame<Real>& game, std::span<const State> states, std::span<const State> positions,
             std::vector<Real>& values, Meter& meter);

}  // namespace ruleproof::odds
