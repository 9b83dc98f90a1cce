// The picks of a `choose together`, as a game of two sides in which neither sees what the other does.
#pragma once

#include <vector>

#include "solver/odds/number.h"

namespace ruleproof::odds {

// A row is one option for each of the raisers' picks, and a column one for each of the others', the last pick fastest.
struct Contest {
  std::size_t rows = 1;
  std::size_t columns = 1;
  // Row after row: the state once all have picked.
  std::vector<State> results;
};

// Whether both sides have a real choice among the picks that are made together from this state on.
bool is_contested(const DecisionGraph& graph, State state);
Contest contest_at(const DecisionGraph& graph, State state, Meter& meter);

// The chance with which best play takes each row and each column.
template <class Number>
struct Mix {
  Number value;
  std::vector<Number> rows;
  std::vector<Number> columns;
};

// `values` is by state, and none is negative. For Real and Fraction.
template <class Number>
Mix<Number> best_mix(const Contest& contest, const std::vector<Number>& values, Meter& meter);

}  // namespace ruleproof::odds
