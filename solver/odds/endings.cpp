#include "solver/odds/endings.h"

#include "solver/odds/structure.h"
#include "solver/odds/weights.h"

namespace ruleproof::odds {
namespace {

// With no loop and no choice, the chance of the start is handed down the edges once, for all endings together.
std::optional<std::vector<Chance>> hand_down(const Graph& graph, State start, std::size_t endings, Control& control) {
  if (graph.has_choices()) return std::nullopt;
  const Layers layers = layers_of(graph);
  if (layers.size() < graph.size()) return std::nullopt;
  Meter meter(control, UINT64_MAX);
  const Weights<Real> weights = weigh<Real>(graph, meter);
  std::vector<Real> reached(graph.size());
  std::vector<Real> ended(endings);
  reached[start] = 1;
  for (auto state = layers.members.rbegin(); state != layers.members.rend(); ++state) {
    const auto edges = graph.edges(*state);
    if (std::find(edges.begin(), edges.end(), *state) != edges.end()) return std::nullopt;
    Real chance = reached[*state];
    lift(chance);
    if (graph.turn(*state) == Graph::Turn::choice) {
      reached[edges[0]] += chance;
    } else if (graph.turn(*state) == Graph::Turn::chance) {
      for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        reached[edges[edge]] += chance * weights[graph.dice_of(*state)][edge];
      }
    } else if (graph.ending(*state) < endings) {
      ended[graph.ending(*state)] += chance;
    }
  }
  std::vector<Chance> odds;
  odds.reserve(endings);
  for (const Real chance : ended) odds.push_back({figure_of(chance).value, figure_of(chance).value});
  return odds;
}

std::vector<Chance> ask_each(const Graph& graph, State start, std::size_t endings, Control& control) {
  const Solver solver(graph, control);
  std::vector<Chance> odds(endings);
  Payoffs payoffs{.by_ending = std::vector<Value>(endings)};
  for (std::size_t ending = 0; ending < endings; ++ending) {
    payoffs.by_ending[ending] = 1;
    odds[ending].max = solver.mean(payoffs, Aim::highest, {&start, 1})[0].value;
    const bool same = !graph.has_choices() || odds[ending].max == 0;
    odds[ending].min = same ? odds[ending].max : solver.mean(payoffs, Aim::lowest, {&start, 1})[0].value;
    payoffs.by_ending[ending] = 0;
  }
  return odds;
}

}  // namespace

std::optional<std::vector<Chance>> ending_odds(const Graph& graph, State start, std::size_t endings, Control& control) {
  try {
    if (auto odds = hand_down(graph, start, endings, control)) return odds;
    return ask_each(graph, start, endings, control);
  } catch (const Abandoned&) {
    return std::nullopt;
  }
}

}  // namespace ruleproof::odds
