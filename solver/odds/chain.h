// The equations of some states once every choice in them is fixed.
#pragma once

#include <span>
#include <vector>

#include "solver/odds/number.h"

namespace ruleproof::odds {

// value[i] = gain[i] + the sum of weight[e] * value[to[e]] over the edges of i. Their weights and leave[i], the chance
// of going elsewhere, add up to 1. Nothing is negative.
template <class Number>
struct Chain {
  std::vector<std::uint32_t> first = {0};
  std::vector<State> to;
  std::vector<Number> weight;
  std::vector<Number> gain;
  std::vector<Number> leave;

  std::size_t size() const { return gain.size(); }
  void add_edge(State target, const Number& chance) {
    to.push_back(target);
    weight.push_back(chance);
  }
  // Its edges are those added since the state before.
  void add_state(const Number& its_gain, const Number& its_leave) {
    first.push_back(static_cast<std::uint32_t>(to.size()));
    gain.push_back(its_gain);
    leave.push_back(its_leave);
  }
  void clear() {
    first.resize(1);
    to.clear();
    weight.clear();
    gain.clear();
    leave.clear();
  }
};

// What solving one chain tells about the next one over the same states.
struct LargeHint {
  bool elimination_won = false;
};

// For a chain that is too costly to eliminate in the order of its states. False if some of them can never leave.
template <class Number>
bool solve_large(const Chain<Number>& chain, std::vector<Number>& values, LargeHint& hint, Meter& meter);

}  // namespace ruleproof::odds
