// An option is best if it keeps the value. But so may one that only waits, so where a run could wait for ever the
// raisers take the one from which a payoff is nearest, and elsewhere the first. Visits are then handed down from the
// start, round and round within a loop.
#include "solver/odds/best_moves.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/odds/matrix_game.h"
#include "solver/odds/structure.h"
#include "solver/odds/weights.h"

namespace ruleproof::odds {
namespace {

class MoveFinder {
 public:
  MoveFinder(const DecisionGraph& graph, const std::vector<Real>& values, Meter& meter)
      : graph_(graph), values_(values), meter_(meter), weights_(weigh<Real>(graph, meter)), taken_(graph.size()) {}

  std::vector<BestMove> find(State start) {
    choose_edges();
    const std::vector<Real> visits = visits_from(start);
    std::vector<BestMove> moves;
    for (State state = 0; state < graph_.size(); ++state) {
      if (visits[state] == 0 || graph_.turn(state) != DecisionGraph::Turn::choice) continue;
      const bool contested = is_contested(graph_, state);
      if (!contested && (!graph_.raiser(state) || graph_.edges(state).size() == 1)) continue;
      moves.push_back(contested ? mixed_move(state) : pure_move(state));
      moves.back().visits = static_cast<double>(visits[state]);
    }
    return moves;
  }

 private:
  double cost_of(Real value, Real instead) const {
    const Real cost = std::abs(value - instead);
    return cost <= odds_options::least_cost * std::max(value, 1.0L) ? 0 : static_cast<double>(cost);
  }

  void choose_edges() {
    DecisionGraph best;
    std::vector<bool> paying(graph_.size());
    for (State state = 0; state < graph_.size(); ++state) {
      std::vector<State> to(graph_.edges(state).begin(), graph_.edges(state).end());
      paying[state] = to.empty() && values_[state] > 0;
      if (graph_.turn(state) != DecisionGraph::Turn::choice) {
        best.add_like(graph_, state, to);
      } else if (is_contested(graph_, state)) {
        to.clear();
        follow(state, [&](State target, Real) { to.push_back(target); });
        best.add_draw(to);
      } else {
        const auto [lowest, highest] = std::ranges::minmax(to, {}, [&](State target) { return values_[target]; });
        const Real value = values_[graph_.raiser(state) ? highest : lowest];
        std::erase_if(to, [&](State target) { return cost_of(value, values_[target]) > 0; });
        best.add_choice(to, graph_.raiser(state));
      }
    }
    std::vector<bool> can_wait(graph_.size());
    for (const std::vector<State>& component : end_components(best, layers_of(best), meter_)) {
      for (const State state : component) can_wait[state] = true;
    }
    const Approach approach = possible_approach(best, paying, meter_);
    for (State state = 0; state < graph_.size(); ++state) {
      if (best.turn(state) == DecisionGraph::Turn::choice)
        taken_[state] = best.edges(state)[can_wait[state] ? approach.plan[state] : 0];
    }
  }

  const std::pair<Contest, Mix<Real>>& mix_at(State state) {
    const auto [known, is_new] = mixes_.try_emplace(state);
    if (!is_new) return known->second;
    known->second.first = contest_at(graph_, state, meter_);
    known->second.second = best_mix(known->second.first, values_, meter_);
    return known->second;
  }

  // Visits where a state leads under best play, with the chance of each.
  template <class Visit>
  void follow(State state, const Visit& visit) {
    const std::span<const State> edges = graph_.edges(state);
    meter_.spend(edges.size());
    if (graph_.turn(state) == DecisionGraph::Turn::chance) {
      for (std::size_t edge = 0; edge < edges.size(); ++edge) visit(edges[edge], weights_[graph_.dice_of(state)][edge]);
    } else if (is_contested(graph_, state)) {
      const auto& [contest, mix] = mix_at(state);
      for (std::size_t cell = 0; cell < contest.results.size(); ++cell) {
        const Real chance = mix.rows[cell / contest.columns] * mix.columns[cell % contest.columns];
        if (chance > 0) visit(contest.results[cell], chance);
      }
    } else if (!edges.empty()) {
      visit(taken_[state], 1);
    }
  }

  std::vector<Real> visits_from(State start) {
    const Layers layers = layers_of(graph_);
    std::vector<Real> visits(graph_.size());
    std::vector<Real> arriving(graph_.size());
    arriving[start] = 1;
    for (std::size_t layer = layers.size(); layer-- > 0;) {
      const std::span<const State> members = layers[layer];
      Real entered = 0;
      for (int round = 0; round < odds_options::most_rounds_of_visits; ++round) {
        Real moving = 0;
        for (const State state : members) moving += arriving[state];
        entered = std::max(entered, moving);
        if (moving <= entered * odds_options::least_cost) break;
        for (std::size_t index = members.size(); index-- > 0;) {
          const Real runs = std::exchange(arriving[members[index]], 0);
          visits[members[index]] += runs;
          if (runs > 0) follow(members[index], [&](State target, Real chance) { arriving[target] += runs * chance; });
        }
      }
    }
    return visits;
  }

  BestMove pure_move(State state) const {
    const std::span<const State> edges = graph_.edges(state);
    BestMove move{.state = state, .shares = std::vector<double>(edges.size())};
    move.shares[static_cast<std::size_t>(std::ranges::find(edges, taken_[state]) - edges.begin())] = 1;
    for (const State target : edges) move.costs.push_back(cost_of(values_[taken_[state]], values_[target]));
    return move;
  }

  BestMove mixed_move(State state) {
    const auto& [contest, mix] = mix_at(state);
    BestMove move{.state = state};
    for (std::size_t row = 0; row < contest.rows; ++row) {
      Real mean = 0;
      for (std::size_t column = 0; column < contest.columns; ++column)
        mean += mix.columns[column] * values_[contest.results[row * contest.columns + column]];
      move.shares.push_back(static_cast<double>(mix.rows[row]));
      move.costs.push_back(cost_of(mix.value, mean));
    }
    return move;
  }

  const DecisionGraph& graph_;
  const std::vector<Real>& values_;
  Meter& meter_;
  Weights<Real> weights_;
  // By state: where a choice that is not contested leads.
  std::vector<State> taken_;
  std::map<State, std::pair<Contest, Mix<Real>>> mixes_;
};

}  // namespace

std::vector<BestMove> best_moves(const DecisionGraph& graph, const std::vector<Real>& values, State start,
                                 Meter& meter) {
  return MoveFinder(graph, values, meter).find(start);
}

}  // namespace ruleproof::odds
