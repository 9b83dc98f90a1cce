// Interval arithmetic.
#pragma once

#include <optional>

#include "model/flow/graph.h"

namespace ruleproof::flow {

// Holds every value of an operation from `add` to `less_equal`; absent if one could pass 64 bits. A divisor is taken
// never to be zero.
std::optional<Interval> interval_of(Op op, Interval a, Interval b);

}  // namespace ruleproof::flow
