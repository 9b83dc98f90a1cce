// The operations of the flow graph on terms.
#pragma once

#include "model/flow/graph.h"
#include "solver/smt/terms.h"

namespace ruleproof::steps {

// From `add` to `less_equal`. Division by 0 gives 0.
smt::Term calculate(smt::Terms& terms, flow::Op op, smt::Term a, smt::Term b);
// An offset beyond an end gives the value at that end.
smt::Term look_up(smt::Terms& terms, std::span<const Value> table, smt::Term offset, Value first = 0);

}  // namespace ruleproof::steps
