// The chance of the start is handed down the edges, sources first. To get it through a component with loops, all that
// enters is made the edges of one more state. Once the component is eliminated, that state's row tells where it leaves.
#include "solver/odds/forward.h"

#include <algorithm>

#include "solver/odds/elimination.h"
#include "solver/odds/options.h"

namespace ruleproof::odds {
namespace {

template <class Number>
class Handing {
 public:
  Handing(const DecisionGraph& graph, const Weights<Number>& weights, State start, Meter& meter)
      : reached(graph.size()), graph_(graph), weights_(weights), meter_(meter), positions_(graph.size(), no_state) {
    reached[start] = 1;
  }

  bool pass(std::span<const State> states) {
    if (graph_.turn(states[0]) == DecisionGraph::Turn::end) return true;
    Number entering = 0;
    for (const State state : states) entering += reached[state];
    if (entering == 0) return true;
    keep_above_zero(entering);
    if (states.size() == 1 && !graph_.loops(states[0])) {
      for_each_edge(states[0], [&](State target, const Number& weight) { reached[target] += entering * weight; });
    } else if (!pass_loops(states, entering)) {
      return false;
    }
    // A long fraction is let go as soon as it can be.
    for (const State state : states) reached[state] = Number(0);
    return true;
  }

  std::vector<Number> reached;

 private:
  template <class Visit>
  void for_each_edge(State state, const Visit& visit) {
    const auto edges = graph_.edges(state);
    meter_.spend(edges.size() * length(reached[state]) / 2);
    if (graph_.turn(state) == DecisionGraph::Turn::choice) return visit(edges[0], Number(1));
    for (std::size_t edge = 0; edge < edges.size(); ++edge) visit(edges[edge], weights_[graph_.dice_of(state)][edge]);
  }

  bool pass_loops(std::span<const State> states, const Number& entering) {
    const auto source = static_cast<State>(states.size());
    build_chain(states);
    elimination_.begin(chain_);
    if (elimination_.advance(
            odds_options::forward_elimination_per_edge * chain_.to.size() + odds_options::plain_elimination_per_plan,
            meter_) != Elimination<Number>::EliminationStage::done)
      return false;
    const Chain<Number>& rows = elimination_.rows();
    for (std::size_t edge = rows.first[source]; edge < rows.first[source + 1]; ++edge) {
      reached[exits_[rows.to[edge] - source - 1]] += entering * rows.weight[edge];
    }
    return true;
  }

  // The component's states, then the source, then the states that it leads to.
  void build_chain(std::span<const State> states) {
    chain_.clear();
    exits_.clear();
    for (std::size_t index = 0; index < states.size(); ++index) positions_[states[index]] = static_cast<State>(index);
    for (const State state : states) {
      for_each_edge(state, [&](State target, const Number& weight) {
        if (positions_[target] == no_state) {
          exits_.push_back(target);
          positions_[target] = static_cast<State>(states.size() + exits_.size());
        }
        chain_.add_edge(positions_[target], weight);
      });
      chain_.add_state(0, 0);
    }
    for (const State state : states) {
      if (reached[state] != 0) chain_.add_edge(positions_[state], reached[state]);
      positions_[state] = no_state;
    }
    chain_.add_state(0, 0);
    for (const State exit : exits_) {
      chain_.add_state(0, 1);
      positions_[exit] = no_state;
    }
  }

  const DecisionGraph& graph_;
  const Weights<Number>& weights_;
  Meter& meter_;
  std::vector<State> positions_;
  std::vector<State> exits_;
  Chain<Number> chain_;
  Elimination<Number> elimination_;
};

}  // namespace

template <class Number>
std::optional<std::vector<Number>> hand_down(const DecisionGraph& graph, const Layers& layers,
                                             const Weights<Number>& weights, State start, Meter& meter) {
  Handing<Number> handing(graph, weights, start, meter);
  for (std::size_t layer = layers.of[start] + 1; layer-- > 0;) {
    if (!handing.pass(layers[layer])) return std::nullopt;
  }
  return std::move(handing.reached);
}

template std::optional<std::vector<Real>> hand_down(const DecisionGraph&, const Layers&, const Weights<Real>&, State,
                                                    Meter&);
template std::optional<std::vector<Fraction>> hand_down(const DecisionGraph&, const Layers&, const Weights<Fraction>&,
                                                        State, Meter&);

}  // namespace ruleproof::odds
