// Means of samples, with their confidence intervals.
#pragma once

#include <cstdint>
#include <map>

#include "model/base/value.h"
#include "model/findings/games.h"

namespace ruleproof::odds {

// How often each value came up.
using Histogram = std::map<Value, std::uint64_t>;

// 95% of a normal distribution lies within so many standard deviations of its mean.
inline constexpr double z_95 = 1.959963984540054;

void add_to(Histogram& all, const Histogram& more);
// Wilson's interval, which stays honest near 0 and 1.
Estimate chance_estimate(std::uint64_t times, std::uint64_t runs, double z = z_95);
// The normal interval. Runs that gave no value count as 0.
Estimate mean_estimate(Histogram histogram, std::uint64_t runs, double z = z_95);
// Widened by what values too rare for the sample to weigh could add, as Wilson's interval is. `possible` holds them
// all.
Estimate wary_mean_estimate(const Histogram& histogram, std::uint64_t runs, double z, Interval possible);

}  // namespace ruleproof::odds
