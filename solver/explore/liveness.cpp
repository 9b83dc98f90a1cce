// All states of a strongly connected component can reach the same things, and components come sinks first. So one pass
// over the edges tells for each whether it can reach an end, a fault, or a move that keeps a promise.
#include "solver/explore/liveness.h"

namespace ruleproof {
namespace {

void keep_nearer(std::optional<StateLoop>& nearest, std::span<const std::uint32_t> states,
                 std::optional<StateMove> way_out) {
  if (nearest && nearest->states.front() < *std::min_element(states.begin(), states.end())) return;
  nearest = {{states.begin(), states.end()}, way_out};
  std::sort(nearest->states.begin(), nearest->states.end());
}

// Follows the moves that leave a promise owed, until one ends where it is lost. A state that one such search has
// visited in vain is of no use to the next.
class OwedSearch {
 public:
  OwedSearch(const StateGraph& graph, const std::vector<PromiseProgress>& by_label,
             std::function<bool(std::uint32_t)> is_lost)
      : graph_(graph), by_label_(by_label), is_lost_(std::move(is_lost)), visited_(graph.expanded()) {}

  std::optional<Path> from(StateMove making, bool at_once) {
    queue_.clear();
    if (arrive(making, 0)) return graph_.path_through(making);
    for (std::uint32_t next = 0; !at_once && next < queue_.size(); ++next) {
      const std::uint32_t state = graph_.target(queue_[next].move);
      for (std::uint32_t index = 0; index < graph_.edges(state).size(); ++index) {
        if (by_label_[graph_.labels[graph_.first_edge[state] + index]].kept) continue;
        if (arrive({state, index}, next)) return path(making, {state, index}, next);
      }
    }
    return std::nullopt;
  }

 private:
  struct Arrival {
    StateMove move;
    std::uint32_t previous;
  };

  bool arrive(StateMove move, std::uint32_t previous) {
    const std::uint32_t target = graph_.target(move);
    if (is_lost_(target)) return true;
    if (target < graph_.expanded() && !visited_[target]) {
      visited_[target] = true;
      queue_.push_back({move, previous});
    }
    return false;
  }

  Path path(StateMove making, StateMove last, std::uint32_t previous) const {
    Path tail{last};
    for (; previous != 0; previous = queue_[previous].previous) tail.push_back(queue_[previous].move);
    Path whole = graph_.path_through(making);
    whole.insert(whole.end(), tail.rbegin(), tail.rend());
    return whole;
  }

  const StateGraph& graph_;
  const std::vector<PromiseProgress>& by_label_;
  std::function<bool(std::uint32_t)> is_lost_;
  std::vector<bool> visited_;
  Growing<Arrival> queue_;
};

}  // namespace

Liveness::Liveness(const GroupSearch& search)
    : search_(search),
      graph_(search.graph),
      components_(strong_components(graph_.first_edge.all(), graph_.targets.all())) {}

template <class Visit>
void Liveness::each_loop(Visit visit) const {
  for (const std::uint32_t position : components_.cyclic) visit(components_.starting_at(position));
}

template <class Test>
std::vector<bool> Liveness::able_to_reach(Test test) const {
  std::vector<bool> able(components_.order.size());
  for (const std::uint32_t state : components_.order) {
    const std::uint32_t component = components_.of[state];
    for (std::uint32_t edge = graph_.first_edge[state]; edge < graph_.first_edge[state + 1] && !able[component];
         ++edge) {
      const std::uint32_t target = graph_.targets[edge];
      able[component] = test(edge) || (target < graph_.expanded() && able[components_.of[target]]);
    }
  }
  return able;
}

bool Liveness::stays(std::uint32_t state, std::uint32_t target) const {
  return target < graph_.expanded() && components_.of[target] == components_.of[state];
}

// If a run can get where it cannot end, it can get into a component that no edge leaves.
std::optional<StateLoop> Liveness::endless() const {
  std::optional<StateLoop> nearest;
  each_loop([&](std::span<const std::uint32_t> states) {
    for (const std::uint32_t state : states) {
      for (const std::uint32_t target : graph_.edges(state)) {
        if (!stays(state, target)) return;
      }
    }
    keep_nearer(nearest, states, std::nullopt);
  });
  return nearest;
}

bool Liveness::is_players_choice(std::uint32_t state) const {
  const flow::NodeId node = search_.stepper.packer().node_of(graph_.states.key(state));
  const auto* choice = node ? std::get_if<flow::Choice>(&search_.stepper.model().graph.nodes[node].what) : nullptr;
  return choice != nullptr && (choice->by == flow::Choice::By::named || choice->by == flow::Choice::By::nobody);
}

// A component that can reach the unknown may be part of a larger one, which a roll leaves.
std::optional<StateLoop> Liveness::stall() const {
  std::vector<bool> unsure;
  if (!search_.whole())
    unsure = able_to_reach([&](std::uint32_t edge) { return graph_.is_unknown(graph_.targets[edge]); });
  std::optional<StateLoop> nearest;
  each_loop([&](std::span<const std::uint32_t> states) {
    if (!unsure.empty() && unsure[components_.of[states[0]]]) return;
    std::optional<StateMove> way_out;
    for (const std::uint32_t state : states) {
      const std::span<const std::uint32_t> edges = graph_.edges(state);
      const auto out = std::find_if(edges.begin(), edges.end(), [&](std::uint32_t to) { return !stays(state, to); });
      if (out == edges.end()) continue;
      if (!is_players_choice(state)) return;
      if (!way_out || state < way_out->state) way_out = {state, static_cast<std::uint32_t>(out - edges.begin())};
    }
    if (way_out) keep_nearer(nearest, states, way_out);
  });
  if (!nearest) return nearest;
  if (find_way_out(*nearest, StateGraph::ended)) {
    nearest->beyond = StateLoop::Beyond::end;
  } else if (find_way_out(*nearest, StateGraph::faulted)) {
    nearest->beyond = StateLoop::Beyond::fault;
  }
  return nearest;
}

bool Liveness::find_way_out(StateLoop& loop, std::uint32_t last) const {
  const std::vector<bool> able = able_to_reach([&](std::uint32_t edge) { return graph_.targets[edge] == last; });
  for (const std::uint32_t state : loop.states) {
    for (std::uint32_t index = 0; index < graph_.edges(state).size(); ++index) {
      const std::uint32_t target = graph_.target({state, index});
      if (target == last || (target < graph_.expanded() && !stays(state, target) && able[components_.of[target]])) {
        loop.way_out = {state, index};
        return true;
      }
    }
  }
  return false;
}

std::vector<Promise> Liveness::promises_made() const {
  std::set<Promise> made;
  for (const PromiseLabels::Label* label : search_.promises.all()) {
    for (const auto& [promise, progress] : *label) {
      if (progress.owed) made.insert(promise);
    }
  }
  return {made.begin(), made.end()};
}

std::optional<Path> Liveness::broken(Promise promise, bool at_once) const {
  std::vector<PromiseProgress> by_label;
  for (const PromiseLabels::Label* label : search_.promises.all()) {
    const auto place =
        std::partition_point(label->begin(), label->end(), [&](const auto& item) { return item.first < promise; });
    by_label.push_back(place != label->end() && place->first == promise ? place->second : PromiseProgress());
  }
  const std::vector<bool> keepable = able_to_reach([&](std::uint32_t edge) {
    const std::uint32_t target = graph_.targets[edge];
    return by_label[graph_.labels[edge]].kept || target == StateGraph::faulted || graph_.is_unknown(target);
  });
  OwedSearch search(graph_, by_label, [&](std::uint32_t target) {
    return target == StateGraph::ended || (target < graph_.expanded() && !keepable[components_.of[target]]);
  });
  for (std::uint32_t state = 0; state < graph_.expanded(); ++state) {
    for (std::uint32_t index = 0; index < graph_.edges(state).size(); ++index) {
      if (!by_label[graph_.labels[graph_.first_edge[state] + index]].owed) continue;
      if (auto path = search.from({state, index}, at_once)) return path;
    }
  }
  return std::nullopt;
}

}  // namespace ruleproof
