// With every payoff made positive, the others' best mix is the y >= 0 with the greatest sum for which no row pays more
// than 1, scaled to add up to 1; the raisers' is the dual of that linear programme. The simplex method finds both, and
// by Bland's rule it cannot cycle. In floating point the two mixes are then held against each other, since each proves
// a bound, and if those do not meet the work is done again in fractions.
#include "solver/odds/matrix_game.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace ruleproof::odds {
namespace {

// Of payoffs that are scaled to lie between 1 and 2.
constexpr Real matrix_noise = 1e-14L;

template <class Visit>
void each_pick(const DecisionGraph& graph, State state, const Visit& visit) {
  for (std::uint32_t left = graph.sealed(state); left > 0 && graph.sealed(state) == left; --left) {
    visit(state);
    state = graph.edges(state)[0];
  }
}

void list_results(const DecisionGraph& graph, State state, std::size_t picks, std::size_t row, std::size_t column,
                  Contest& contest) {
  if (picks == 0) {
    contest.results[row * contest.columns + column] = state;
    return;
  }
  const std::span<const State> edges = graph.edges(state);
  const bool raiser = graph.raiser(state);
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    list_results(graph, edges[edge], picks - 1, raiser ? row * edges.size() + edge : row,
                 raiser ? column : column * edges.size() + edge, contest);
  }
}

// The tableau has a row for each basic variable and one for the sum, and a column for each other variable and one for
// the constants. Variables are numbered with the columns' chances first, and then the rows' slack.
template <class Number>
class Simplex {
 public:
  Simplex(std::size_t rows, std::size_t columns, const std::vector<Number>& payoffs)
      : rows_(rows), columns_(columns), cells_((rows + 1) * (columns + 1)), basic_(rows), free_(columns) {
    std::iota(free_.begin(), free_.end(), 0);
    std::iota(basic_.begin(), basic_.end(), columns);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) at(row, column) = payoffs[row * columns + column];
      at(row, columns) = 1;
    }
    for (std::size_t column = 0; column < columns; ++column) at(rows, column) = -1;
  }

  // Nothing if rounding has led it astray.
  std::optional<Mix<Number>> solve(Meter& meter) {
    // The steepest way is far quicker as a rule, so Bland's takes over only when that has gone on too long.
    const std::size_t patience = 10 * (rows_ + columns_);
    for (std::size_t step = 0;; ++step) {
      const std::size_t column = entering(step < patience);
      if (column == columns_) return mix();
      const std::size_t row = leaving(column);
      if (row == rows_ || (!is_exact<Number> && step > 2 * patience)) return std::nullopt;
      pivot(row, column);
      meter.spend(cells_.size() * length(at(rows_, columns_)) / 2);
      if (!meter.fits(cells_.size() * length(at(rows_, columns_)))) meter.out_of_memory();
    }
  }

 private:
  Number& at(std::size_t row, std::size_t column) { return cells_[row * (columns_ + 1) + column]; }

  static bool is_positive(const Number& number) {
    if constexpr (is_exact<Number>) {
      return number > 0;
    } else {
      return number > matrix_noise / 10;
    }
  }

  std::size_t entering(bool steepest) {
    std::size_t best = columns_;
    for (std::size_t column = 0; column < columns_; ++column) {
      if (!is_positive(-at(rows_, column))) continue;
      if (best == columns_ || (steepest ? at(rows_, column) < at(rows_, best) : free_[column] < free_[best]))
        best = column;
    }
    return best;
  }

  std::size_t leaving(std::size_t column) {
    std::size_t best = rows_;
    Number least = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      if (!is_positive(at(row, column))) continue;
      const Number ratio = at(row, columns_) / at(row, column);
      if (best != rows_ && (ratio > least || (ratio == least && basic_[row] > basic_[best]))) continue;
      best = row;
      least = ratio;
    }
    return best;
  }

  void pivot(std::size_t row, std::size_t column) {
    const Number inverse = 1 / at(row, column);
    at(row, column) = 1;
    for (std::size_t each = 0; each <= columns_; ++each) at(row, each) *= inverse;
    for (std::size_t other = 0; other <= rows_; ++other) {
      const Number factor = at(other, column);
      if (other == row || factor == 0) continue;
      at(other, column) = 0;
      for (std::size_t each = 0; each <= columns_; ++each) at(other, each) -= factor * at(row, each);
    }
    std::swap(basic_[row], free_[column]);
  }

  Mix<Number> mix() {
    Mix<Number> found{1 / at(rows_, columns_), std::vector<Number>(rows_), std::vector<Number>(columns_)};
    for (std::size_t row = 0; row < rows_; ++row) {
      if (basic_[row] < columns_ && is_positive(at(row, columns_)))
        found.columns[basic_[row]] = at(row, columns_) * found.value;
    }
    for (std::size_t column = 0; column < columns_; ++column) {
      if (free_[column] >= columns_ && is_positive(at(rows_, column)))
        found.rows[free_[column] - columns_] = at(rows_, column) * found.value;
    }
    return found;
  }

  std::size_t rows_;
  std::size_t columns_;
  std::vector<Number> cells_;
  std::vector<std::size_t> basic_;
  std::vector<std::size_t> free_;
};

bool proves_its_value(const Mix<Real>& mix, const std::vector<Real>& payoffs) {
  std::vector<Real> of_rows(mix.rows.size());
  std::vector<Real> of_columns(mix.columns.size());
  for (std::size_t cell = 0; cell < payoffs.size(); ++cell) {
    of_rows[cell / of_columns.size()] += payoffs[cell] * mix.columns[cell % of_columns.size()];
    of_columns[cell % of_columns.size()] += payoffs[cell] * mix.rows[cell / of_columns.size()];
  }
  const auto sum = [](const std::vector<Real>& chances) {
    return std::accumulate(chances.begin(), chances.end(), 0.0L);
  };
  return std::ranges::max(of_rows) / sum(mix.columns) < mix.value + matrix_noise &&
         std::ranges::min(of_columns) / sum(mix.rows) > mix.value - matrix_noise;
}

Mix<Fraction> solve_matrix(const Contest& contest, const std::vector<Fraction>& payoffs, Meter& meter) {
  std::optional<Mix<Fraction>> mix = Simplex(contest.rows, contest.columns, payoffs).solve(meter);
  if (!mix) throw std::logic_error("a matrix game has no value");
  return std::move(*mix);
}

Mix<Real> solve_matrix(const Contest& contest, const std::vector<Real>& payoffs, Meter& meter) {
  std::optional<Mix<Real>> mix = Simplex(contest.rows, contest.columns, payoffs).solve(meter);
  if (mix && proves_its_value(*mix, payoffs)) return std::move(*mix);
  std::vector<Fraction> fractions;
  fractions.reserve(payoffs.size());
  for (const Real payoff : payoffs) fractions.emplace_back(static_cast<double>(payoff));
  const Mix<Fraction> exact = solve_matrix(contest, fractions, meter);
  Mix<Real> found{exact.value.get_d()};
  for (const Fraction& chance : exact.rows) found.rows.push_back(chance.get_d());
  for (const Fraction& chance : exact.columns) found.columns.push_back(chance.get_d());
  return found;
}

}  // namespace

bool is_contested(const DecisionGraph& graph, State state) {
  bool raisers = false;
  bool others = false;
  each_pick(graph, state, [&](State pick) { (graph.raiser(pick) ? raisers : others) |= graph.edges(pick).size() > 1; });
  return raisers && others;
}

Contest contest_at(const DecisionGraph& graph, State state, Meter& meter) {
  Contest contest;
  std::size_t picks = 0;
  each_pick(graph, state, [&](State pick) {
    ++picks;
    (graph.raiser(pick) ? contest.rows : contest.columns) *= graph.edges(pick).size();
    if (!meter.fits(2 * contest.rows * contest.columns * length(Real()))) meter.out_of_memory();
  });
  meter.spend(contest.rows * contest.columns);
  contest.results.resize(contest.rows * contest.columns);
  list_results(graph, state, picks, 0, 0, contest);
  return contest;
}

template <class Number>
Mix<Number> best_mix(const Contest& contest, const std::vector<Number>& values, Meter& meter) {
  std::vector<Number> payoffs;
  payoffs.reserve(contest.results.size());
  for (const State result : contest.results) payoffs.push_back(values[result]);
  const Number least = *std::min_element(payoffs.begin(), payoffs.end());
  const Number most = *std::max_element(payoffs.begin(), payoffs.end());
  std::vector<Number> floors(contest.rows, most);
  std::vector<Number> ceilings(contest.columns, least);
  for (std::size_t cell = 0; cell < payoffs.size(); ++cell) {
    floors[cell / contest.columns] = std::min(floors[cell / contest.columns], payoffs[cell]);
    ceilings[cell % contest.columns] = std::max(ceilings[cell % contest.columns], payoffs[cell]);
  }
  const auto floor = std::max_element(floors.begin(), floors.end());
  const auto ceiling = std::min_element(ceilings.begin(), ceilings.end());
  // Then nothing is gained by mixing. Only so can the value be 0.
  if (*floor == *ceiling) {
    Mix<Number> pure{*floor, std::vector<Number>(contest.rows), std::vector<Number>(contest.columns)};
    pure.rows[static_cast<std::size_t>(floor - floors.begin())] = 1;
    pure.columns[static_cast<std::size_t>(ceiling - ceilings.begin())] = 1;
    return pure;
  }
  for (Number& payoff : payoffs) payoff = 1 + (payoff - least) / (most - least);
  Mix<Number> mix = solve_matrix(contest, payoffs, meter);
  mix.value = least + (mix.value - 1) * (most - least);
  if constexpr (!is_exact<Number>) mix.value = std::max({std::min(mix.value, *ceiling), *floor, least_chance});
  return mix;
}

template Mix<Real> best_mix(const Contest&, const std::vector<Real>&, Meter&);
template Mix<Fraction> best_mix(const Contest&, const std::vector<Fraction>&, Meter&);

}  // namespace ruleproof::odds
