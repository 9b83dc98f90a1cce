// The chance of each total of some dice.
#pragma once

#include <vector>

#include "solver/odds/number.h"

namespace ruleproof::odds {

// By the position of the dice in a graph, and then by edge.
template <class Number>
using Weights = std::vector<std::vector<Number>>;

// For Real and Fraction.
template <class Number>
Weights<Number> weigh(const DecisionGraph& graph, Meter& meter);

}  // namespace ruleproof::odds
