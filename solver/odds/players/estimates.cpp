#include "solver/odds/players/estimates.h"

#include <algorithm>
#include <cmath>

namespace ruleproof::odds {

void add_to(Histogram& all, const Histogram& more) {
  for (const auto& [value, times] : more) all[value] += times;
}

Estimate chance_estimate(std::uint64_t times, std::uint64_t runs, double z) {
  const auto hits = static_cast<double>(times);
  const auto all = static_cast<double>(runs);
  const double square = z * z;
  const double middle = (hits + square / 2) / (all + square);
  const double half = z * std::sqrt(hits * (all - hits) / all + square / 4) / (all + square);
  return {.value = hits / all, .min = times == 0 ? 0 : middle - half, .max = times == runs ? 1 : middle + half};
}

Estimate mean_estimate(Histogram histogram, std::uint64_t runs, double z) {
  std::uint64_t valued = 0;
  double mean = 0;
  for (const auto& [value, times] : histogram) {
    valued += times;
    mean += static_cast<double>(value) * static_cast<double>(times) / static_cast<double>(runs);
  }
  if (valued < runs) histogram[0] += runs - valued;
  double squares = 0;
  for (const auto& [value, times] : histogram) {
    squares += std::pow(static_cast<double>(value) - mean, 2) * static_cast<double>(times);
  }
  const double half =
      z * std::sqrt(squares / static_cast<double>(std::max<std::uint64_t>(runs - 1, 1)) / static_cast<double>(runs));
  return {mean, histogram.begin()->first >= 0 ? std::max(mean - half, 0.0) : mean - half, mean + half};
}

Estimate wary_mean_estimate(const Histogram& histogram, std::uint64_t runs, double z, Interval possible) {
  Estimate mean = mean_estimate(histogram, runs, z);
  const double rare = std::min(1.0, z * z / static_cast<double>(runs));
  mean.min -= rare * std::max(0.0, mean.value - static_cast<double>(possible.lo));
  mean.max += rare * std::max(0.0, static_cast<double>(possible.hi) - mean.value);
  return mean;
}

}  // namespace ruleproof::odds
