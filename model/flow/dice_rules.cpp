#include "model/flow/dice_rules.h"

#include <algorithm>

#include "platform/stop.h"

namespace ruleproof::flow {
namespace {

std::vector<Interval> merged(std::vector<Interval> parts) {
  std::ranges::sort(parts);
  std::vector<Interval> whole;
  for (const Interval part : parts) {
    if (whole.empty() || part.lo > whole.back().hi + 1) whole.push_back(part);
    whole.back() = hull(whole.back(), part);
  }
  return whole;
}

}  // namespace

DiceRules::DiceRules(DiceWords words) : DiceWords(std::move(words)), sums_{{Interval{0, 0}}} {
  std::vector<Interval> parts;
  if (cap == 0) {
    for (const Value face : faces) parts.push_back({face, face});
  } else {
    parts.push_back({cap, cap});
    for (Value before = 0; before < cap; before += faces.back()) {
      for (const Value face : faces) {
        if (face != faces.back() && before + face < cap) parts.push_back({before + face, before + face});
      }
    }
  }
  values_ = merged(std::move(parts));
}

const std::vector<Interval>& DiceRules::sums(std::size_t dice) const {
  const std::lock_guard lock(mutex_);
  while (sums_.size() <= dice) {
    stop_point_before_taking(sums_.back().size() * values_.size() * sizeof(Interval));
    std::vector<Interval> parts;
    for (const Interval sum : sums_.back()) {
      for (const Interval value : values_) parts.push_back({sum.lo + value.lo, sum.hi + value.hi});
    }
    sums_.push_back(merged(std::move(parts)));
  }
  return sums_[dice];
}

}  // namespace ruleproof::flow
