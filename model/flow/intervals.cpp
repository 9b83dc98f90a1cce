#include "model/flow/intervals.h"

#include <stdexcept>

namespace ruleproof::flow {
namespace {

// These operations are monotone in each operand while the other is fixed, so the extremes lie at the corners.
std::optional<Interval> corners(Op op, Interval a, Interval b) {
  Interval result{INT64_MAX, INT64_MIN};
  for (const Value x : {a.lo, a.hi}) {
    for (const Value y : {b.lo, b.hi}) {
      Value value = 0;
      const bool overflow = (op == Op::add && __builtin_add_overflow(x, y, &value)) ||
                            (op == Op::subtract && __builtin_sub_overflow(x, y, &value)) ||
                            (op == Op::multiply && __builtin_mul_overflow(x, y, &value));
      if (overflow || value == no_value) return std::nullopt;
      if (op == Op::div_down) value = div_down(x, y);
      if (op == Op::div_up) value = div_up(x, y);
      result = hull(result, {value, value});
    }
  }
  return result;
}

std::optional<Interval> quotient(Op op, Interval a, Interval b) {
  const auto positive = b.hi > 0 ? corners(op, a, {std::max<Value>(b.lo, 1), b.hi}) : std::nullopt;
  const auto negative = b.lo < 0 ? corners(op, a, {b.lo, std::min<Value>(b.hi, -1)}) : std::nullopt;
  if (positive && negative) return hull(*positive, *negative);
  return positive ? positive : negative.value_or(Interval());
}

Interval truth(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

}  // namespace

std::optional<Interval> interval_of(Op op, Interval a, Interval b) {
  const bool same = a.single() && a == b;
  const bool apart = a.hi < b.lo || b.hi < a.lo;
  switch (op) {
    case Op::div_down:
    case Op::div_up: return quotient(op, a, b);
    case Op::mod:
      if (a.single() && b.single() && b.lo != 0) return Interval{modulo(a.lo, b.lo), modulo(a.lo, b.lo)};
      return Interval{std::min<Value>(b.lo, -1) + 1, std::max<Value>(b.hi, 1) - 1};
    case Op::min: return Interval{std::min(a.lo, b.lo), std::min(a.hi, b.hi)};
    case Op::max: return Interval{std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
    case Op::equal: return truth(same, apart);
    case Op::not_equal: return truth(apart, same);
    case Op::less: return truth(a.hi < b.lo, a.lo >= b.hi);
    case Op::less_equal: return truth(a.hi <= b.lo, a.lo > b.hi);
    case Op::add:
    case Op::subtract:
    case Op::multiply: return corners(op, a, b);
    default: throw std::logic_error("this operation has no interval arithmetic");
  }
}

}  // namespace ruleproof::flow
