// The chances of dice that have faces of their own, are rerolled, explode or are dropped.
#pragma once

#include <vector>

#include "solver/odds/number.h"

namespace ruleproof::odds {

// For each of the pool's totals, from the least. The pool must have rules. For Real and Fraction.
template <class Number>
std::vector<Number> chances_by_rules(const Pool& pool, Meter& meter);

}  // namespace ruleproof::odds
