// The edges of a graph, turned round.
#pragma once

#include <numeric>

#include "solver/odds/graph.h"

namespace ruleproof::odds {

// For each state, the states with an edge to it, once for each edge.
class Inflow {
 public:
  Inflow(std::span<const std::uint32_t> first, std::span<const State> to) : first_(first.size() + 1), from_(to.size()) {
    for (const State target : to) ++first_[target + 2];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (State state = 0; state + 1 < first.size(); ++state) {
      for (std::size_t edge = first[state]; edge < first[state + 1]; ++edge) from_[first_[to[edge] + 1]++] = state;
    }
  }
  std::span<const State> of(State state) const {
    return {from_.data() + first_[state], from_.data() + first_[state + 1]};
  }

 private:
  std::vector<std::uint32_t> first_;
  std::vector<State> from_;
};

}  // namespace ruleproof::odds
