// Components are solved sinks first, so all that one leads to is known. Within one, a plan for the choices is valued
// by solving its equations, and then a choice changes only where another edge is strictly better. Those who lower the
// value answer in full before the raisers change anything. Strict gains never close a loop that had a way out, so each
// plan ends every run as the first did; no plan comes twice; and one that cannot be bettered is the best.
//
// In floating point, a gain must pass a margin that covers rounding. The margin widens only when a round has changed
// nothing to speak of, or has closed a loop, which shows that rounding decided it.
#include "solver/odds/strategy.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "solver/odds/elimination.h"
#include "solver/odds/matrix_game.h"
#include "solver/odds/options.h"
#include "solver/odds/squeeze.h"

namespace ruleproof::odds {
namespace {

// The rounding of a few dozen operations.
constexpr Real narrowest_margin = 1 + 64 * std::numeric_limits<Real>::epsilon();

template <class Number>
class StrategyIteration {
 public:
  StrategyIteration(StochasticGame<Number>& game, std::vector<Number>& values, Meter& meter)
      : game_(game), graph_(game.graph), values_(values), meter_(meter), positions_(graph_.size(), no_state) {
    game.plan.resize(graph_.size());
  }

  void solve() {
    std::size_t words = 0;
    for (std::size_t layer = 0; layer < game_.layers.size(); ++layer) {
      states_.clear();
      for (const State state : game_.layers[layer]) {
        if (is_open(state)) states_.push_back(state);
      }
      if (states_.empty()) continue;
      margin_ = 1;
      if (states_.size() == 1 && !graph_.loops(states_[0])) {
        update(states_[0], Movers::all);
      } else {
        solve_loops();
      }
      words += states_.size() * length(values_[states_[0]]);
      if (is_exact<Number> && !meter_.fits(words)) meter_.out_of_memory();
    }
  }

 private:
  enum class Movers : std::uint8_t { lowerers, all };

  static bool marked(const std::vector<bool>& marks, State state) { return !marks.empty() && marks[state]; }
  bool is_open(State state) const {
    return graph_.turn(state) != DecisionGraph::Turn::end && !marked(game_.settled, state) &&
           !marked(game_.barred, state);
  }
  Number reward(State state) const { return game_.rewards.empty() ? Number(0) : Number(game_.rewards[state]); }

  bool exceeds(const Number& a, const Number& b) const {
    if constexpr (is_exact<Number>) {
      return a > b;
    } else {
      return a > b * margin_;
    }
  }

  // Works a state's value out from those of its targets. True if its choice changed.
  bool update(State state, Movers movers) {
    const auto edges = graph_.edges(state);
    Number value = reward(state);
    const std::uint32_t before = game_.plan[state];
    if (graph_.turn(state) == DecisionGraph::Turn::chance) {
      const std::vector<Number>& weights = game_.weights[graph_.dice_of(state)];
      for (std::size_t edge = 0; edge < edges.size(); ++edge) value += weights[edge] * values_[edges[edge]];
      keep_above_zero(value);
    } else if (game_.aim == Striving::best && is_contested(graph_, state)) {
      value += best_mix(contest_at(graph_, state, meter_), values_, meter_).value;
    } else {
      if (movers == Movers::all || !game_.raises(state)) rechoose(state);
      value += values_[edges[game_.plan[state]]];
    }
    meter_.spend(edges.size() * length(value) / 2);
    values_[state] = value;
    return game_.plan[state] != before;
  }

  void rechoose(State state) {
    const auto edges = graph_.edges(state);
    const bool raising = game_.raises(state);
    std::uint32_t& chosen = game_.plan[state];
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
      if (marked(game_.barred, edges[edge])) continue;
      const Number& offered = values_[edges[edge]];
      const Number& held = values_[edges[chosen]];
      if (raising ? exceeds(offered, held) : exceeds(held, offered)) chosen = edge;
    }
  }

  // Each state sees the new values of those before it, so that a gain travels far in one round.
  bool improve(Movers movers) {
    bool changed = false;
    for (const State state : states_) changed = update(state, movers) || changed;
    return changed;
  }

  void solve_loops() {
    for (std::size_t index = 0; index < states_.size(); ++index) positions_[states_[index]] = static_cast<State>(index);
    if (!has_one_way_out()) iterate_plans();
    for (const State state : states_) positions_[state] = no_state;
  }

  // If there are no rewards and every way out is worth the same, so is every state.
  bool has_one_way_out() {
    const Number* worth = nullptr;
    for (const State state : states_) {
      if (reward(state) != 0) return false;
      for (const State target : graph_.edges(state)) {
        if (positions_[target] != no_state || marked(game_.barred, target)) continue;
        if (worth != nullptr && *worth != values_[target]) return false;
        worth = &values_[target];
      }
    }
    if (worth == nullptr) return false;
    for (const State state : states_) values_[state] = *worth;
    return true;
  }

  void iterate_plans() {
    bool raisers = false;
    bool lowerers = false;
    for (const State state : states_) {
      if (graph_.turn(state) != DecisionGraph::Turn::choice || graph_.edges(state).size() == 1) continue;
      (game_.raises(state) ? raisers : lowerers) = true;
    }
    if ((raisers || lowerers) && is_squeezed()) return;
    is_large_ = false;
    has_closed_ = false;
    hint_ = {};
    margin_ = narrowest_margin;
    remember_plan();
    if (raisers || lowerers) guess_plan();
    evaluate(true);
    while ((lowerers && improve(Movers::lowerers)) || (raisers && improve(Movers::all))) {
      previous_.swap(found_);
      evaluate();
      if (hardly_moved()) {
        widen_margin();
      } else if (!has_closed_) {
        margin_ = narrowest_margin;
      }
    }
  }

  bool is_squeezed() {
    if constexpr (is_exact<Number>) {
      return false;
    } else {
      return states_.size() > game_.squeezed_above && game_.rewards.empty() && game_.barred.empty() &&
             squeeze(game_, states_, positions_, values_, meter_);
    }
  }

  // A few cheap rounds from zero find most of the best plan. Nothing but the plan is kept.
  void guess_plan() {
    if constexpr (!is_exact<Number>) {
      const int patience = states_.size() > odds_options::large_component ? odds_options::patience_when_large : 1;
      int calm = 0;
      for (int round = 0; round < odds_options::guessing_rounds * patience && calm < patience; ++round) {
        calm = improve(Movers::all) ? 0 : calm + 1;
      }
    }
  }

  // In long strides while it is far too small to hide a real gain, and then in short ones.
  void widen_margin() { margin_ = 1 + (margin_ - 1) * (margin_ < 1 + 1e-6L ? 256 : 4); }

  bool hardly_moved() const {
    if constexpr (is_exact<Number>) {
      return false;
    } else {
      // Far below the 1e-9 that is promised, and far above the rounding of one operation.
      const Real noise = *std::max_element(found_.begin(), found_.end()) * 1e-13L;
      return std::equal(found_.begin(), found_.end(), previous_.begin(),
                        [&](Real a, Real b) { return std::abs(a - b) <= noise; });
    }
  }

  void remember_plan() {
    sound_plan_.clear();
    for (const State state : states_) sound_plan_.push_back(game_.plan[state]);
  }

  void evaluate(bool is_guess = false) {
    if (!solve_chain()) {
      for (std::size_t index = 0; index < states_.size(); ++index) game_.plan[states_[index]] = sound_plan_[index];
      if (is_exact<Number> || !solve_chain()) throw std::logic_error("a plan for some odds never ends");
      // The first plan is a guess, which can be wrong without any rounding.
      if (!is_guess) widen_margin();
      has_closed_ = has_closed_ || !is_guess;
    }
    remember_plan();
    for (std::size_t index = 0; index < states_.size(); ++index) values_[states_[index]] = found_[index];
  }

  bool solve_chain() {
    using EliminationStage = typename Elimination<Number>::EliminationStage;
    build_chain();
    if (!is_large_) {
      elimination_.begin(chain_);
      const EliminationStage progress = elimination_.advance(
          odds_options::plain_elimination_per_edge * chain_.to.size() + odds_options::plain_elimination_per_plan,
          meter_);
      if (progress == EliminationStage::done) elimination_.values(found_, meter_);
      if (progress == EliminationStage::done || progress == EliminationStage::closed)
        return progress == EliminationStage::done;
      is_large_ = true;
      elimination_ = {};
    }
    return solve_large(chain_, found_, hint_, meter_);
  }

  void build_chain() {
    chain_.clear();
    const Number certain = 1;
    for (const State state : states_) {
      Number gain = reward(state);
      Number leave = 0;
      const auto follow = [&](State target, const Number& weight) {
        if (positions_[target] != no_state) return chain_.add_edge(positions_[target], weight);
        gain += weight * values_[target];
        leave += weight;
      };
      const auto edges = graph_.edges(state);
      if (graph_.turn(state) == DecisionGraph::Turn::chance) {
        const std::vector<Number>& weights = game_.weights[graph_.dice_of(state)];
        for (std::size_t edge = 0; edge < edges.size(); ++edge) follow(edges[edge], weights[edge]);
      } else {
        follow(edges[game_.plan[state]], certain);
      }
      keep_above_zero(gain);
      meter_.spend(edges.size() * length(gain) / 2);
      chain_.add_state(gain, leave);
      // Solving it takes room for a copy at the least.
      if (!meter_.fits(5 * (chain_.to.size() + 2 * chain_.size()))) meter_.out_of_memory();
    }
  }

  StochasticGame<Number>& game_;
  const DecisionGraph& graph_;
  std::vector<Number>& values_;
  Meter& meter_;
  // The open states of the present component, and where each stands among them.
  std::vector<State> states_;
  std::vector<State> positions_;
  // The latest plan that is known to end every run.
  std::vector<std::uint32_t> sound_plan_;
  Real margin_ = 1;
  bool has_closed_ = false;
  bool is_large_ = false;
  LargeHint hint_;
  Chain<Number> chain_;
  Elimination<Number> elimination_;
  std::vector<Number> found_;
  std::vector<Number> previous_;
};

}  // namespace

template <class Number>
void solve(StochasticGame<Number> game, std::vector<Number>& values, Meter& meter) {
  StrategyIteration<Number>(game, values, meter).solve();
}

template void solve(StochasticGame<Real>, std::vector<Real>&, Meter&);
template void solve(StochasticGame<Fraction>, std::vector<Fraction>&, Meter&);

}  // namespace ruleproof::odds
