// What the shape of a graph tells about its odds, whatever the weights are.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "solver/odds/number.h"

namespace ruleproof::odds {

// Strongly connected components, sinks first. Within one, a state follows those that it leads to, as far as can be.
struct Layers {
  std::vector<std::uint32_t> of;
  std::vector<std::uint32_t> first;
  std::vector<State> members;

  std::size_t size() const { return first.size() - 1; }
  std::span<const State> operator[](std::size_t layer) const {
    return {members.data() + first[layer], members.data() + first[layer + 1]};
  }
};

Layers layers_of(std::span<const std::uint32_t> first, std::span<const State> to);
Layers layers_of(const DecisionGraph& graph);

// The largest strongly connected sets of states in which choices can keep a run for ever, whatever the dice show.
// `barred`, unless it is empty, names states that they may not hold.
std::vector<std::vector<State>> end_components(const DecisionGraph& graph, const Layers& layers, Meter& meter,
                                               const std::vector<bool>& barred = {});

// The ending that a collapsed graph gives to staying in an end component for ever.
inline constexpr std::uint32_t never_ends = UINT32_MAX;

// Each end component becomes one choice among all of its ways out and `never_ends`, so that every run ends however
// choices are made. States keep their numbers, and their lowest and highest odds.
DecisionGraph collapse(const DecisionGraph& graph, const std::vector<std::vector<State>>& components);

// A plan gives the edge that each choice takes, counted from the state's first.
struct Approach {
  std::vector<bool> within;
  std::vector<std::uint32_t> plan;
};

// The states from which the raisers' plan has some chance of reaching a goal, whatever the others choose.
Approach possible_approach(const DecisionGraph& graph, const std::vector<bool>& goals, Meter& meter);
// The states from which a plan for all choices reaches a goal with probability 1.
Approach certain_approach(const DecisionGraph& graph, const std::vector<bool>& goals, Meter& meter);

}  // namespace ruleproof::odds
