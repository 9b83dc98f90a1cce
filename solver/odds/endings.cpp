#include "solver/odds/endings.h"

#include <numeric>

#include "solver/odds/solver.h"

namespace ruleproof::odds {

std::optional<std::vector<Chance>> ending_odds(const DecisionGraph& graph, State start, std::size_t endings,
                                               Control& control) {
  Grouping each{.group_of = std::vector<std::uint32_t>(endings), .groups = endings};
  std::iota(each.group_of.begin(), each.group_of.end(), 0);
  try {
    const Solver solver(graph, control);
    std::vector<Chance> odds;
    solver.group_odds(each, {&start, 1}, [&](std::size_t, std::size_t, const Figure& lowest, const Figure& highest) {
      odds.push_back({lowest.value, highest.value});
    });
    return odds;
  } catch (const Abandoned&) {
    return std::nullopt;
  }
}

}  // namespace ruleproof::odds
