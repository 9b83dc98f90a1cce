// The value of a game in which one side picks a row, to raise the payoff, and the other at once a column.
#pragma once

#include <vector>

namespace ruleproof::oracle {

using Matrix = std::vector<std::vector<double>>;

double matrix_value(Matrix matrix);

}  // namespace ruleproof::oracle
