// The odds of all endings at once, in a graph where nobody has a choice.
#pragma once

#include <optional>
#include <vector>

#include "solver/odds/structure.h"
#include "solver/odds/weights.h"

namespace ruleproof::odds {

// By state: for an end, the chance that a run from the start comes to it. Every run must end. Gives nothing if some
// component is too tangled for this way to pay. For Real and Fraction.
template <class Number>
std::optional<std::vector<Number>> hand_down(const DecisionGraph& graph, const Layers& layers,
                                             const Weights<Number>& weights, State start, Meter& meter);

}  // namespace ruleproof::odds
