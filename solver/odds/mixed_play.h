// Best play where picks that are made together can come round again. Its value need then be no fraction, and no way to
// play need reach it.
#pragma once

#include <span>
#include <vector>

#include "solver/odds/structure.h"

namespace ruleproof::odds {

// For each start. The meter is charged with the work of the solvers that it makes, each of which gets these options.
std::vector<Bracket> bracket_best_play(const DecisionGraph& graph, const Layers& layers, const Payoffs& payoffs,
                                       std::span<const State> starts, Control& control, SolverOptions options,
                                       Meter& meter);

}  // namespace ruleproof::odds
