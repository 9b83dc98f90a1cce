// Each sweep adds to what a state has gained and to its chance of having left, and both additions come from those of
// the sweep before by the same matrix, which has no negative entry. So if the ratio of the two additions lies between
// `low` and `high` at every state, it does in all later sweeps too. The chances of leaving add up to 1 in the end, and
// so what a state has yet to gain lies between `low` and `high` times its chance of not having left.
//
// The ratios draw together as fast as the chain forgets where it began, even if it is hardly ever left. How little a
// sweep adds is never taken as a sign of anything.
#include "solver/odds/iteration.h"

#include <algorithm>
#include <limits>

namespace ruleproof::odds {
namespace {

// Staying put now and then changes no value, and keeps the ratios from going round in circles.
constexpr Real moving = 0.9375L;

}  // namespace

bool Iteration::advance(std::uint64_t allowance, std::vector<Real>& values, Meter& meter) {
  const std::uint64_t before = meter.spent();
  while (meter.spent() - before <= allowance) {
    sweep(meter);
    if (sweeps_ % 4 == 0 && settle(values)) return true;
  }
  return false;
}

void Iteration::sweep(Meter& meter) {
  for (std::size_t state = 0; state < chain_.size(); ++state) {
    Flow flow = sweeps_ == 0 ? Flow{chain_.gain[state], chain_.leave[state]} : Flow{};
    for (std::size_t edge = chain_.first[state]; edge < chain_.first[state + 1]; ++edge) {
      flow.gained += chain_.weight[edge] * steps_[chain_.to[edge]].gained;
      flow.left += chain_.weight[edge] * steps_[chain_.to[edge]].left;
    }
    flow.gained = moving * flow.gained + (1 - moving) * steps_[state].gained;
    flow.left = moving * flow.left + (1 - moving) * steps_[state].left;
    keep_above_zero(flow.gained);
    keep_above_zero(flow.left);
    steps_[state] = flow;
    totals_[state].gained += flow.gained;
    totals_[state].left += flow.left;
  }
  ++sweeps_;
  meter.spend(2 * chain_.to.size() + 4 * chain_.size());
}

bool Iteration::settle(std::vector<Real>& values) const {
  Real low = std::numeric_limits<Real>::max();
  Real high = 0;
  for (const Flow& step : steps_) {
    if (step.left == 0) return false;
    const Real ratio = step.gained / step.left;
    low = std::min(low, ratio);
    high = std::max(high, ratio);
  }
  // Rounding grows with the sweeps, and bounds closer than that would never come.
  const Real precision = std::numeric_limits<Real>::epsilon() * static_cast<Real>(1000 + sweeps_);
  Real most = 0;
  for (const Flow& total : totals_) most = std::max(most, total.gained + (1 - total.left) * low);
  values.resize(totals_.size());
  for (std::size_t state = 0; state < totals_.size(); ++state) {
    const Real staying = std::max<Real>(1 - totals_[state].left, 0);
    values[state] = totals_[state].gained + staying * low;
    if (staying * (high - low) > precision * std::max(values[state], std::min<Real>(most, 1))) return false;
    if (most > 0) values[state] = std::max(values[state], least_chance);
  }
  return true;
}

}  // namespace ruleproof::odds
