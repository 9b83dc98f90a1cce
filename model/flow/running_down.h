// Proves that a play ends, because each of its loops uses something up.
#pragma once

#include "model/flow/graph.h"

namespace ruleproof::flow {

// If true, no run of the entry goes on for ever, though some may end in a fault.
bool runs_down(const Graph& graph, const Entry& entry);

}  // namespace ruleproof::flow
