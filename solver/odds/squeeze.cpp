// No state is worth less than 0 or more than the best way out. A state's value rises with those of its targets, so
// bounds on theirs give bounds on its own, and each is widened by more than rounding can have moved it. The bounds thus
// hold after any number of sweeps, whoever chooses. They meet if play cannot linger, as in a race.
//
// Whether a lower bound is above 0 depends only on which of its targets' are. So once a sweep lifts none off 0, those
// that are left there are worth exactly 0.
#include "solver/odds/squeeze.h"

#include <cmath>
#include <deque>

#include "solver/odds/inflow.h"

namespace ruleproof::odds {
namespace {

// The lower and the upper bound, which the processor works on at one stroke.
using Between = double __attribute__((vector_size(2 * sizeof(double))));

// The product of two is a normal number. All that is above 0 is raised to it, which the slack of the result covers.
constexpr double faintest = 1e-150;

double narrowed(Real number) { return number > 0 ? std::max(static_cast<double>(number), faintest) : 0; }

class Squeeze {
 public:
  Squeeze(const StochasticGame<Real>& game, std::span<const State> states, std::span<const State> positions,
          Meter& meter)
      : game_(game), graph_(game.graph), states_(states), positions_(positions), meter_(meter) {}

  bool solve(std::vector<Real>& values) {
    const std::vector<State> order = settling_order();
    lay_out(order, values);
    const double sweeps = odds_options::sweeps_to_squeeze + 2 * std::sqrt(states_.size());
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      if (!has_met_after_sweep()) continue;
      for (std::size_t rank = 0; rank < order.size(); ++rank) values[states_[order[rank]]] = bounds_[rank][0];
      return true;
    }
    return false;
  }

 private:
  enum class Takes : std::uint8_t { mean, most, least };
  struct Row {
    std::uint32_t edges;
    std::uint32_t first_weight;
    Takes takes;
  };

  // A sweep carries news along every edge to an earlier state, so those states come first that have the greatest share
  // of their edges leading to the ones before them. Any order is right, and in a race this leaves only the setbacks.
  std::vector<State> settling_order() const {
    constexpr std::size_t levels = 32;
    std::vector<std::uint32_t> first{0};
    std::vector<State> to;
    for (const State state : states_) {
      for (const State target : graph_.edges(state)) {
        if (positions_[target] != no_state) to.push_back(positions_[target]);
      }
      first.push_back(static_cast<std::uint32_t>(to.size()));
    }
    const Inflow sources(first, to);
    std::vector<std::uint32_t> open(states_.size());
    std::vector<std::deque<State>> waiting(levels + 1);
    const auto wait = [&](State at) { waiting[levels * open[at] / graph_.edges(states_[at]).size()].push_back(at); };
    for (State at = 0; at < states_.size(); ++at) {
      open[at] = first[at + 1] - first[at];
      wait(at);
    }
    std::vector<State> order;
    for (std::vector<bool> placed(states_.size()); order.size() < states_.size();) {
      std::deque<State>& best = *std::ranges::find_if(waiting, [](const auto& level) { return !level.empty(); });
      const State at = best.front();
      best.pop_front();
      if (placed[at]) continue;
      placed[at] = true;
      order.push_back(at);
      for (const State source : sources.of(at)) {
        --open[source];
        if (!placed[source]) wait(source);
      }
      meter_.spend(1 + sources.of(at).size());
    }
    return order;
  }

  // Each edge that leaves gets a place of its own after the states', with both bounds at its value.
  void lay_out(const std::vector<State>& order, const std::vector<Real>& values) {
    std::vector<State> ranks(order.size());
    for (State rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    bounds_.resize(order.size());
    std::map<std::uint32_t, std::uint32_t> first_weights;
    double most = 0;
    for (const State at : order) {
      const State state = states_[at];
      const bool rolls = graph_.turn(state) == DecisionGraph::Turn::chance;
      Row& row = rows_.emplace_back(Row{static_cast<std::uint32_t>(graph_.edges(state).size()), 0,
                                        rolls                 ? Takes::mean
                                        : game_.raises(state) ? Takes::most
                                                              : Takes::least});
      if (rolls) {
        const auto [known, added] = first_weights.try_emplace(graph_.dice_of(state), weights_.size());
        if (added) std::ranges::transform(game_.weights[known->first], std::back_inserter(weights_), narrowed);
        row.first_weight = known->second;
      }
      for (const State target : graph_.edges(state)) {
        const bool leaves = positions_[target] == no_state;
        to_.push_back(leaves ? static_cast<State>(bounds_.size()) : ranks[positions_[target]]);
        if (!leaves) continue;
        const double value = narrowed(values[target]);
        bounds_.push_back(Between{value, value});
        most = std::max(most, value);
      }
    }
    std::fill_n(bounds_.begin(), order.size(), Between{0, most});
  }

  bool has_met_after_sweep() {
    constexpr double rounding = std::numeric_limits<double>::epsilon();
    bool met = true;
    const State* to = to_.data();
    for (std::size_t rank = 0; rank < rows_.size(); to += rows_[rank++].edges) {
      const Row row = rows_[rank];
      Between now = bounds_[to[0]];
      if (row.takes == Takes::mean) {
        const double* weights = &weights_[row.first_weight];
        now *= weights[0];
        for (std::uint32_t edge = 1; edge < row.edges; ++edge) now += bounds_[to[edge]] * weights[edge];
        now *= Between{1, 1} + Between{-rounding, rounding} * static_cast<double>(row.edges + 2);
        now = now > 0 && now < faintest ? Between{faintest, faintest} : now;
      } else {
        for (std::uint32_t edge = 1; edge < row.edges; ++edge) {
          const Between other = bounds_[to[edge]];
          now = row.takes == Takes::most ? (other > now ? other : now) : (other < now ? other : now);
        }
      }
      met = met && now[1] - now[0] <= odds_options::squeezed_gap * std::max(now[0], 1.0) &&
            (now[0] == 0 || bounds_[rank][0] > 0);
      bounds_[rank] = now;
    }
    meter_.spend(to_.size() / 2);
    return met;
  }

  const StochasticGame<Real>& game_;
  const DecisionGraph& graph_;
  std::span<const State> states_;
  std::span<const State> positions_;
  Meter& meter_;
  // In the order of the sweeps.
  std::vector<Row> rows_;
  std::vector<State> to_;
  std::vector<double> weights_;
  std::vector<Between> bounds_;
};

}  // namespace

bool squeeze(const StochasticGame<Real>& game, std::span<const State> states, std::span<const State> positions,
             std::vector<Real>& values, Meter& meter) {
  std::size_t edges = 0;
  for (const State state : states) edges += game.graph.edges(state).size();
  return meter.fits(3 * edges + 4 * states.size()) && Squeeze(game, states, positions, meter).solve(values);
}

}  // namespace ruleproof::odds
