// Strategy iteration: the value of every state when each choice is made as well as it can be.
#pragma once

#include <span>
#include <vector>

#include "solver/odds/structure.h"
#include "solver/odds/weights.h"

namespace ruleproof::odds {

template <class Number>
struct StochasticGame {
  const DecisionGraph& graph;
  const Layers& layers;
  const Weights<Number>& weights;
  Striving aim = Striving::lowest;
  // By state, or empty for none.
  std::span<const std::uint32_t> rewards;
  // By state, or empty for none: states that keep the value given, and states that no choice may enter.
  std::vector<bool> settled;
  std::vector<bool> barred;
  // Under which every run comes to an end or a settled state; for best play, whatever those who lower it choose. It
  // may be empty if every plan is such a one.
  std::vector<std::uint32_t> plan;
  // See SolverOptions.
  std::size_t squeezed_above = SIZE_MAX;

  bool raises(State state) const { return aim == Striving::best ? graph.raiser(state) : aim == Striving::highest; }
};

// For best play, no contested pick may lie in a loop.
// `values` comes with the payoff of each end and settled state, none of them negative. For Real and Fraction.
template <class Number>
void solve(StochasticGame<Number> game, std::vector<Number>& values, Meter& meter);

}  // namespace ruleproof::odds
