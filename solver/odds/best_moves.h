// What the raisers do under best play, and how often they come to do it.
#pragma once

#include <vector>

#include "solver/odds/number.h"

namespace ruleproof::odds {

struct BestMove {
  // A choice of the raisers, or the first of some picks that are made together.
  State state = 0;
  double visits = 0;
  // By edge, or by the row of a contest: how often it is taken, and by how much it lowers the mean.
  std::vector<double> shares;
  std::vector<double> costs;
};

// `values` are those of best play, by state. Gives the moves that a run from the start can come to while all play their
// best, in the order of their states.
std::vector<BestMove> best_moves(const DecisionGraph& graph, const std::vector<Real>& values, State start,
                                 Meter& meter);

}  // namespace ruleproof::odds
