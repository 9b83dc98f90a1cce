// Whether a chance is 0, or 1, depends only on which edges there are. So all that is found here is exact, and is found
// by following edges backwards until nothing changes.
#include "solver/odds/structure.h"

#include <algorithm>

#include "solver/odds/inflow.h"
#include "solver/states/components.h"

namespace ruleproof::odds {
namespace {

// A strongly connected set is an end component once no roll can leave it and every choice can stay. States that break
// this are removed, with all that then break it; and what is left is split into components and tried again.
class EndComponentFinder {
 public:
  EndComponentFinder(const DecisionGraph& graph, const std::vector<bool>& barred, Meter& meter)
      : graph_(graph), barred_(barred), meter_(meter), positions_(graph.size(), no_state) {}

  void search(std::span<const State> component) {
    if (component.size() == 1 && !graph_.loops(component[0])) return;
    candidates_.emplace_back(component.begin(), component.end());
    while (!candidates_.empty()) {
      std::vector<State> states = std::move(candidates_.back());
      candidates_.pop_back();
      const std::vector<State> kept = survivors(states);
      if (kept.size() == states.size()) {
        found.push_back(std::move(states));
      } else if (!kept.empty()) {
        split(kept);
      }
    }
  }

  std::vector<std::vector<State>> found;

 private:
  // The edges among some states, which are numbered by their positions.
  void restrict_to(const std::vector<State>& states) {
    first_.assign(1, 0);
    to_.clear();
    for (std::size_t index = 0; index < states.size(); ++index) positions_[states[index]] = static_cast<State>(index);
    for (const State state : states) {
      for (const State target : graph_.edges(state)) {
        if (positions_[target] != no_state) to_.push_back(positions_[target]);
      }
      first_.push_back(static_cast<std::uint32_t>(to_.size()));
    }
    for (const State state : states) positions_[state] = no_state;
    meter_.spend(to_.size() + states.size());
  }

  std::vector<State> survivors(const std::vector<State>& states) {
    restrict_to(states);
    // How many more of its edges each state can lose before it is removed.
    std::vector<std::uint32_t> holds(states.size());
    std::vector<State> removed;
    for (State index = 0; index < states.size(); ++index) {
      const State state = states[index];
      holds[index] = first_[index + 1] - first_[index];
      if (graph_.turn(state) == DecisionGraph::Turn::chance)
        holds[index] = holds[index] == graph_.edges(state).size() ? 1 : 0;
      if (!barred_.empty() && barred_[state]) holds[index] = 0;
      if (holds[index] == 0) removed.push_back(index);
    }
    const Inflow sources(first_, to_);
    for (std::size_t next = 0; next < removed.size(); ++next) {
      for (const State source : sources.of(removed[next])) {
        if (holds[source] > 0 && --holds[source] == 0) removed.push_back(source);
      }
    }
    std::vector<State> kept;
    for (State index = 0; index < states.size(); ++index) {
      if (holds[index] > 0) kept.push_back(states[index]);
    }
    return kept;
  }

  void split(const std::vector<State>& states) {
    restrict_to(states);
    const Layers layers = layers_of(first_, to_);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      if (layers[layer].size() == 1 && !graph_.loops(states[layers[layer][0]])) continue;
      std::vector<State>& candidate = candidates_.emplace_back();
      for (const State index : layers[layer]) candidate.push_back(states[index]);
    }
  }

  const DecisionGraph& graph_;
  const std::vector<bool>& barred_;
  Meter& meter_;
  std::vector<State> positions_;
  std::vector<std::uint32_t> first_;
  std::vector<State> to_;
  std::vector<std::vector<State>> candidates_;
};

// Spreads backwards from the states that are `within`. A state joins when as many of its edges lead within as `needs`
// says, which is never for 0, and its plan is the edge that completed them.
Approach spread(const DecisionGraph& graph, const Inflow& sources, std::vector<bool> within,
                std::vector<std::uint32_t> needs, Meter& meter) {
  Approach approach{std::move(within), std::vector<std::uint32_t>(graph.size())};
  std::vector<State> queue;
  for (State state = 0; state < graph.size(); ++state) {
    if (approach.within[state]) queue.push_back(state);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const State target = queue[next];
    for (const State source : sources.of(target)) {
      if (approach.within[source] || needs[source] == 0 || --needs[source] > 0) continue;
      const auto edges = graph.edges(source);
      approach.within[source] = true;
      approach.plan[source] = static_cast<std::uint32_t>(std::find(edges.begin(), edges.end(), target) - edges.begin());
      queue.push_back(source);
    }
    meter.spend(1 + sources.of(target).size());
  }
  return approach;
}

}  // namespace

Layers layers_of(std::span<const std::uint32_t> first, std::span<const State> to) {
  Components components = strong_components(first, to);
  Layers layers{.of = std::move(components.of), .members = std::move(components.order)};
  for (std::uint32_t index = 0; index < layers.members.size(); ++index) {
    if (index == 0 || layers.of[layers.members[index]] != layers.of[layers.members[index - 1]]) {
      layers.first.push_back(index);
    }
  }
  layers.first.push_back(static_cast<std::uint32_t>(layers.members.size()));
  // The search lists a component's root last, and the others in the reverse of the order in which it left them.
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    std::reverse(layers.members.begin() + layers.first[layer], layers.members.begin() + layers.first[layer + 1] - 1);
  }
  return layers;
}

Layers layers_of(const DecisionGraph& graph) { return layers_of(graph.first_edges(), graph.targets()); }

std::vector<std::vector<State>> end_components(const DecisionGraph& graph, const Layers& layers, Meter& meter,
                                               const std::vector<bool>& barred) {
  EndComponentFinder finder(graph, barred, meter);
  for (std::size_t layer = 0; layer < layers.size(); ++layer) finder.search(layers[layer]);
  return std::move(finder.found);
}

DecisionGraph collapse(const DecisionGraph& graph, const std::vector<std::vector<State>>& components) {
  // The first member of each component makes its choice, and the others lead there.
  std::vector<std::uint32_t> component_of(graph.size(), no_state);
  for (std::uint32_t index = 0; index < components.size(); ++index) {
    for (const State state : components[index]) component_of[state] = index;
  }
  DecisionGraph collapsed;
  std::vector<State> ways_out;
  for (State state = 0; state < graph.size(); ++state) {
    if (component_of[state] == no_state) {
      collapsed.add_like(graph, state, graph.edges(state));
      continue;
    }
    const std::vector<State>& members = components[component_of[state]];
    ways_out.clear();
    if (state == members.front()) {
      for (const State member : members) {
        for (const State target : graph.edges(member)) {
          if (component_of[target] != component_of[state]) ways_out.push_back(target);
        }
      }
    }
    ways_out.push_back(state == members.front() ? static_cast<State>(graph.size()) : members.front());
    collapsed.add_choice(ways_out);
  }
  collapsed.add_end(never_ends);
  return collapsed;
}

Approach possible_approach(const DecisionGraph& graph, const std::vector<bool>& goals, Meter& meter) {
  std::vector<std::uint32_t> needs(graph.size(), 1);
  for (State state = 0; state < graph.size(); ++state) {
    if (graph.turn(state) != DecisionGraph::Turn::choice || graph.raiser(state)) continue;
    needs[state] = static_cast<std::uint32_t>(graph.edges(state).size());
  }
  return spread(graph, Inflow(graph.first_edges(), graph.targets()), goals, std::move(needs), meter);
}

// A state that cannot reach a goal is lost, and so is one that a roll, or every choice, can take to a lost one. The
// others may have reached their goals only through those, so this is repeated until no more are lost.
Approach certain_approach(const DecisionGraph& graph, const std::vector<bool>& goals, Meter& meter) {
  const Inflow sources(graph.first_edges(), graph.targets());
  std::vector<std::uint32_t> to_lose(graph.size(), 1);
  for (State state = 0; state < graph.size(); ++state) {
    if (graph.turn(state) == DecisionGraph::Turn::choice)
      to_lose[state] = static_cast<std::uint32_t>(graph.edges(state).size());
    if (goals[state]) to_lose[state] = 0;
  }
  std::vector<std::uint32_t> to_join(graph.size(), 1);
  for (;;) {
    Approach approach = spread(graph, sources, goals, to_join, meter);
    std::vector<bool> astray = approach.within;
    astray.flip();
    const std::vector<bool> lost = spread(graph, sources, astray, to_lose, meter).within;
    if (lost == astray) return approach;
    for (State state = 0; state < graph.size(); ++state) to_join[state] = lost[state] ? 0 : 1;
  }
}

}  // namespace ruleproof::odds
