// The figures of `odds`, by plain iteration over the graph of one set-up.
#pragma once

#include "tests/oracle/reference/state_graph.h"

namespace ruleproof::oracle {

struct Figure {
  double value = 0;
  // If not, the iteration was still moving, and the truth lies between `value` and `limit`.
  bool settled = true;
  double limit = 0;
};

struct Range {
  Figure lowest;
  Figure highest;
};

// What a run is worth that ends, or meets a fault, in this state.
using Payoff = std::function<double(const StateGraph::State&)>;

// Each is from the first state of the graph.
Range mean_payoff(const StateGraph& graph, const Payoff& payoff, double never_ending = 0);
// One player plays to raise the mean, and all others to lower it. No payoff may be negative.
Figure best_payoff(const StateGraph& graph, const Payoff& payoff, const std::string& player);
// Each option of a choice is as likely as any other. No payoff may be negative.
Figure random_payoff(const StateGraph& graph, const Payoff& payoff);
Range mean_count(const StateGraph& graph, RoutineId step);

// By state: whether the choosers together can keep the run from ending, whatever the dice show.
std::vector<bool> can_be_kept_going(const StateGraph& graph);

}  // namespace ruleproof::oracle
