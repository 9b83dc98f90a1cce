// An order in which to eliminate states that keeps the rows short.
#pragma once

#include <span>
#include <vector>

#include "solver/odds/number.h"

namespace ruleproof::odds {

// Every state once. The edges of state i are to[first[i]] up to to[first[i + 1]].
std::vector<State> dissection_order(std::span<const std::uint32_t> first, std::span<const State> to, Meter& meter);

}  // namespace ruleproof::odds
