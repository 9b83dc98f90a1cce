// A side that announces how it will mix in each contest can only lose by it, and what is left is a game of turns, which
// the solver values. So any mixes of the raisers prove a lower bound, and any of the others an upper one, however they
// were found. Each round tries two ways to find better ones. One answers the values that the last mixes give against
// each other, which is Newton's method and as a rule ends in a few rounds. The other answers the lower bounds, and
// changes a mix only where that gains, which is Hoffman and Karp's: slow, but it never goes back.
#include "solver/odds/mixed_play.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/odds/matrix_game.h"
#include "solver/odds/weights.h"

namespace ruleproof::odds {
namespace {

using Mixes = std::vector<Mix<Real>>;

std::vector<Value> shares_of(const std::vector<Real>& chances, Value whole, Real faintest) {
  const Real least = std::min(faintest, std::ranges::max(chances));
  std::vector<Value> shares;
  shares.reserve(chances.size());
  for (const Real chance : chances)
    shares.push_back(chance < least ? 0 : std::llround(chance * static_cast<Real>(whole)));
  return shares;
}

// Of the fractions that the chances seem to be.
Value common_denominator(const std::vector<Real>& chances, Meter& meter) {
  for (Value whole = 1; whole <= odds_options::greatest_guessed_denominator; ++whole) {
    meter.spend(1);
    const auto fits = [&](Real chance) {
      const Real shares = chance * static_cast<Real>(whole);
      return std::abs(shares - std::round(shares)) < odds_options::nearly_whole;
    };
    if (std::ranges::all_of(chances, fits)) return whole;
  }
  return odds_options::shares_of_a_mix;
}

class Bracketing {
 public:
  Bracketing(const DecisionGraph& graph, const Layers& layers, const Payoffs& payoffs, Control& control,
             SolverOptions options, Meter& meter)
      : graph_(graph),
        layers_(layers),
        payoffs_(payoffs),
        control_(control),
        work_limit_(options.work_limit),
        meter_(meter),
        weights_(weigh<Real>(graph, meter)),
        all_(graph.size()),
        contest_of_(graph.size(), no_state),
        lower_(graph.size()),
        upper_(graph.size(), INFINITY) {
    std::iota(all_.begin(), all_.end(), 0);
    for (const State state : all_) {
      if (!is_contested(graph, state)) continue;
      contest_of_[state] = static_cast<State>(contests_.size());
      const Contest& contest = contests_.emplace_back(contest_at(graph, state, meter));
      const auto evenly = [](std::size_t count) { return std::vector<Real>(count, 1 / static_cast<Real>(count)); };
      best_.push_back({0, evenly(contest.rows), evenly(contest.columns)});
    }
  }

  std::vector<Bracket> run(std::span<const State> starts, bool exact) {
    const auto is_settled = [&] {
      return std::ranges::all_of(starts, [&](State start) {
        return upper_[start] - lower_[start] <= odds_options::settled_gap * std::max(lower_[start], 1.0L);
      });
    };
    try_mixes(Mixes(best_));
    std::vector<Real> guess = lower_;
    for (int round = 0; round < odds_options::most_mixing_rounds && !is_settled(); ++round) {
      const Mixes answers = sweep(guess);
      try_mixes(answers);
      if (is_settled()) break;
      try_mixes(safe_gains());
      const std::vector<Figure> values = value_with(answers, Announced::both, all_, Numbers::floating);
      for (const State state : all_)
        guess[state] = std::max(lower_[state], std::min<Real>(values[state].value, upper_[state]));
    }
    std::vector<Bracket> brackets;
    brackets.reserve(starts.size());
    for (const State start : starts)
      brackets.push_back({figure_of(lower_[start]), figure_of(std::max(lower_[start], upper_[start]))});
    if (exact && is_settled()) add_fractions(starts, brackets);
    return brackets;
  }

 private:
  enum class Announced : std::uint8_t { raisers, others, both };
  enum class Numbers : std::uint8_t { floating, fractions, guessed_fractions };

  // Works each state's value out from those of its targets, sinks first, and gives the best mixes that it found.
  Mixes sweep(std::vector<Real>& values) {
    Mixes mixes(contests_.size());
    for (const State state : layers_.members) {
      const std::span<const State> edges = graph_.edges(state);
      meter_.spend(edges.size());
      if (const State index = contest_of_[state]; index != no_state) {
        mixes[index] = best_mix(contests_[index], values, meter_);
        values[state] = mixes[index].value;
      } else if (graph_.turn(state) == DecisionGraph::Turn::choice) {
        const auto [lowest, highest] = std::ranges::minmax(edges, {}, [&](State target) { return values[target]; });
        values[state] = values[graph_.raiser(state) ? highest : lowest];
      } else if (!edges.empty()) {
        const std::vector<Real>& weights = weights_[graph_.dice_of(state)];
        Real sum = 0;
        for (std::size_t edge = 0; edge < edges.size(); ++edge) sum += weights[edge] * values[edges[edge]];
        values[state] = sum;
      }
    }
    return mixes;
  }

  Mixes safe_gains() {
    Mixes mixes = best_;
    for (const State state : all_) {
      const State index = contest_of_[state];
      if (index == no_state) continue;
      Mix<Real> answer = best_mix(contests_[index], lower_, meter_);
      if (answer.value <= lower_[state] * odds_options::least_mixing_gain) answer.rows = best_[index].rows;
      mixes[index] = std::move(answer);
    }
    return mixes;
  }

  // A faint chance in a mix makes a loop that is hardly ever left, in which floating point would miss the best answer
  // and so prove too much. A small game is therefore solved in fractions, and in a large one such chances are left out.
  std::vector<Figure> bound_with(const Mixes& mixes, Announced who) {
    try {
      if (affords_fractions_) return value_with(mixes, who, all_, Numbers::fractions);
    } catch (const Abandoned&) {
      affords_fractions_ = false;
    }
    return value_with(mixes, who, all_, Numbers::floating);
  }

  void try_mixes(const Mixes& mixes) {
    const std::vector<Figure> least = bound_with(mixes, Announced::raisers);
    const std::vector<Figure> most = bound_with(mixes, Announced::others);
    for (const State state : all_) {
      const State index = contest_of_[state];
      if (index != no_state && least[state].value > lower_[state]) best_[index].rows = mixes[index].rows;
      if (index != no_state && most[state].value < upper_[state]) best_[index].columns = mixes[index].columns;
      lower_[state] = std::max<Real>(lower_[state], least[state].value);
      upper_[state] = std::min<Real>(upper_[state], most[state].value);
    }
  }

  // The mixes are guessed to be fractions, and the two bounds then prove the value if they are one and the same.
  void add_fractions(std::span<const State> starts, std::vector<Bracket>& brackets) {
    const std::vector<Figure> least = value_with(best_, Announced::raisers, starts, Numbers::guessed_fractions);
    const std::vector<Figure> most = value_with(best_, Announced::others, starts, Numbers::guessed_fractions);
    for (std::size_t start = 0; start < starts.size(); ++start) {
      if (least[start].exact == most[start].exact) brackets[start] = {least[start], most[start]};
    }
  }

  // In the game of turns, a contest is a choice of the side that has not announced its mix. Each of its options leads
  // to a new state, which draws for the side that has.
  std::vector<Figure> value_with(const Mixes& mixes, Announced who, std::span<const State> starts, Numbers numbers) {
    const auto shares = [&](const std::vector<Real>& chances) {
      const bool is_bound = numbers == Numbers::floating && who != Announced::both;
      return shares_of(
          chances,
          numbers == Numbers::guessed_fractions ? common_denominator(chances, meter_) : odds_options::shares_of_a_mix,
          is_bound ? odds_options::faintest_chance_of_a_mix : 0);
    };
    const bool by_row = who != Announced::raisers;
    DecisionGraph game;
    auto next = static_cast<State>(graph_.size());
    for (const State state : all_) {
      const State index = contest_of_[state];
      if (index == no_state && graph_.sealed(state) > 0) game.add_choice(graph_.edges(state), graph_.raiser(state));
      if (index == no_state && graph_.sealed(state) == 0) game.add_like(graph_, state, graph_.edges(state));
      if (index == no_state) continue;
      std::vector<State> draws(by_row ? contests_[index].rows : contests_[index].columns);
      for (State& draw : draws) draw = next++;
      if (who == Announced::both) {
        add_draw(game, shares(mixes[index].rows), draws);
      } else {
        game.add_choice(draws, by_row);
      }
    }
    for (std::size_t index = 0; index < contests_.size(); ++index)
      add_draws(game, contests_[index], by_row, shares(by_row ? mixes[index].columns : mixes[index].rows));
    if (!meter_.fits(game.bytes() / 2)) meter_.out_of_memory();
    const std::uint64_t limit =
        numbers == Numbers::fractions ? std::min(work_limit_, odds_options::most_work_in_fractions) : work_limit_;
    const Solver solver(game, control_, {.exact = numbers != Numbers::floating, .work_limit = limit});
    std::vector<Figure> values = solver.mean(payoffs_, Striving::best, starts);
    meter_.spend(solver.work());
    return values;
  }

  static void add_draws(DecisionGraph& game, const Contest& contest, bool by_row, const std::vector<Value>& shares) {
    std::vector<State> results(shares.size());
    for (std::size_t own = 0; own < (by_row ? contest.rows : contest.columns); ++own) {
      for (std::size_t drawn = 0; drawn < results.size(); ++drawn)
        results[drawn] = contest.results[by_row ? own * contest.columns + drawn : drawn * contest.columns + own];
      add_draw(game, shares, results);
    }
  }

  static void add_draw(DecisionGraph& game, std::vector<Value> shares, const std::vector<State>& results) {
    std::vector<State> possible;
    for (std::size_t index = 0; index < results.size(); ++index) {
      if (shares[index] > 0) possible.push_back(results[index]);
    }
    std::erase(shares, 0);
    game.add_draw(possible, shares);
  }

  const DecisionGraph& graph_;
  const Layers& layers_;
  const Payoffs& payoffs_;
  Control& control_;
  std::uint64_t work_limit_;
  Meter& meter_;
  bool affords_fractions_ = graph_.edge_count() <= odds_options::most_edges_in_fractions;
  Weights<Real> weights_;
  std::vector<State> all_;
  std::vector<Contest> contests_;
  // By state: its position among those, and what is proved of its value.
  std::vector<State> contest_of_;
  std::vector<Real> lower_;
  std::vector<Real> upper_;
  // By contest: the mixes that proved its bounds.
  Mixes best_;
};

}  // namespace

std::vector<Bracket> bracket_best_play(const DecisionGraph& graph, const Layers& layers, const Payoffs& payoffs,
                                       std::span<const State> starts, Control& control, SolverOptions options,
                                       Meter& meter) {
  return Bracketing(graph, layers, payoffs, control, options, meter).run(starts, options.exact);
}

}  // namespace ruleproof::odds
