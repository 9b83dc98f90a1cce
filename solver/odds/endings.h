// The lowest and highest odds of each ending of a graph, and when two odds count as different.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "model/findings/result.h"
#include "platform/control.h"
#include "solver/odds/graph.h"

namespace ruleproof::odds {

// Over all ways to choose. A figure is 0 only if it is exactly so, however small it would be otherwise.
struct Chance {
  double min = 0;
  double max = 0;

  Bounds bounds() const { return {.min = min, .max = max}; }
};

// The odds of endings 0 to `endings - 1`. Runs that never end, or have a higher ending, count for none of them.
// Gives nothing if the control stops the work, or it does not fit in `task_memory`.
std::optional<std::vector<Chance>> ending_odds(const DecisionGraph& graph, State start, std::size_t endings,
                                               Control& control);

inline double swing(Chance a, Chance b) { return std::max(std::abs(a.min - b.min), std::abs(a.max - b.max)); }

inline bool different_odds(Chance a, Chance b) {
  return swing(a, b) > 1e-9 || (a.min == 0) != (b.min == 0) || (a.max == 0) != (b.max == 0);
}

}  // namespace ruleproof::odds
