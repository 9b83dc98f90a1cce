// Which way an assignment can move the cell that it sets.
#pragma once

#include "model/flow/graph.h"

namespace ruleproof::flow {

// In every run.
struct Drift {
  bool may_rise = true;
  bool may_fall = true;
  bool may_stay = true;
};

Drift drift_of(const Graph& graph, const Assign& assign);

}  // namespace ruleproof::flow
