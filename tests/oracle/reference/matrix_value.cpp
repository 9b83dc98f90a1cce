// Every mix of rows makes sure of something, and by Shapley and Snow the best one makes the columns of some square part
// of the matrix pay the same. So all square parts are tried, once the rows and columns that nobody needs are gone.
#include "tests/oracle/reference/matrix_value.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "tests/oracle/reference/state_graph.h"

namespace ruleproof::oracle {
namespace {

// The same game as the other side sees it, without the rows that another row is as good as.
Matrix pruned_and_turned(Matrix matrix) {
  for (std::size_t row = matrix.size(); row-- > 0;) {
    const auto as_good = [&](const std::vector<double>& other) {
      return &other != &matrix[row] && std::ranges::equal(other, matrix[row], std::greater_equal());
    };
    if (std::ranges::any_of(matrix, as_good)) matrix.erase(matrix.begin() + static_cast<std::ptrdiff_t>(row));
  }
  Matrix turned(matrix[0].size());
  for (const std::vector<double>& row : matrix) {
    for (std::size_t column = 0; column < row.size(); ++column) turned[column].push_back(-row[column]);
  }
  return turned;
}

std::vector<std::size_t> positions_in(unsigned bits) {
  std::vector<std::size_t> positions;
  for (; bits != 0; bits &= bits - 1) positions.push_back(static_cast<std::size_t>(std::countr_zero(bits)));
  return positions;
}

// Gauss's elimination. Each equation ends in its right side. Nothing if they have no one solution.
std::vector<double> solved(Matrix equations) {
  const std::size_t size = equations.size();
  for (std::size_t i = 0; i < size; ++i) {
    const auto weight = [i](const std::vector<double>& equation) { return std::abs(equation[i]); };
    std::swap(equations[i], *std::ranges::max_element(equations.begin() + static_cast<std::ptrdiff_t>(i),
                                                      equations.end(), {}, weight));
    if (equations[i][i] == 0) return {};
    for (std::size_t other = 0; other < size; ++other) {
      const double factor = other == i ? 0 : equations[other][i] / equations[i][i];
      for (std::size_t term = 0; term <= size; ++term) equations[other][term] -= factor * equations[i][term];
    }
  }
  std::vector<double> solution;
  for (std::size_t i = 0; i < size; ++i) solution.push_back(equations[i][size] / equations[i][i]);
  return solution;
}

double made_sure_of(const Matrix& matrix, const std::vector<std::size_t>& rows,
                    const std::vector<std::size_t>& columns) {
  Matrix equations{std::vector<double>(rows.size() + 1, 1)};
  for (std::size_t i = 1; i < columns.size(); ++i) {
    equations.emplace_back();
    for (const std::size_t row : rows) equations.back().push_back(matrix[row][columns[i]] - matrix[row][columns[0]]);
    equations.back().push_back(0);
  }
  const std::vector<double> mix = solved(equations);
  if (mix.empty() || std::ranges::min(mix) < 0) return -std::numeric_limits<double>::infinity();
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t column = 0; column < matrix[0].size(); ++column) {
    double mean = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) mean += mix[i] * matrix[rows[i]][column];
    least = std::min(least, mean);
  }
  return least;
}

}  // namespace

double matrix_value(Matrix matrix) {
  constexpr std::size_t most_lines = 12;
  for (int turn = 0; turn < 4; ++turn) matrix = pruned_and_turned(matrix);
  if (matrix.size() + matrix[0].size() > most_lines) throw TooLarge{};
  double best = -std::numeric_limits<double>::infinity();
  for (unsigned rows = 1; rows < 1U << matrix.size(); ++rows) {
    for (unsigned columns = 1; columns < 1U << matrix[0].size(); ++columns) {
      if (std::popcount(rows) == std::popcount(columns))
        best = std::max(best, made_sure_of(matrix, positions_in(rows), positions_in(columns)));
    }
  }
  return best;
}

}  // namespace ruleproof::oracle
