// The one kind of run-time value, intervals of it, and the language's division.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace ruleproof {

// A boolean is 0 or 1, an enum value its position, and a unit its number within its type from 1, with 0 for `none`.
using Value = std::int64_t;

// No expression has this value: a book in which one could is refused.
inline constexpr Value no_value = INT64_MIN;

struct Interval {
  Value lo = 0;
  Value hi = 0;

  bool contains(Value value) const { return lo <= value && value <= hi; }
  bool contains(Interval other) const { return lo <= other.lo && other.hi <= hi; }
  bool single() const { return lo == hi; }
  std::uint64_t size() const {
    return hi < lo ? 0 : static_cast<std::uint64_t>(hi) - static_cast<std::uint64_t>(lo) + 1;
  }
  auto operator<=>(const Interval&) const = default;
};

inline Interval hull(Interval a, Interval b) { return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)}; }

// The divisor of these three is never zero.
inline Value div_down(Value a, Value b) { return a / b - static_cast<Value>(a % b != 0 && (a < 0) != (b < 0)); }
inline Value div_up(Value a, Value b) { return a / b + static_cast<Value>(a % b != 0 && (a < 0) == (b < 0)); }
inline Value modulo(Value a, Value b) { return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b; }

}  // namespace ruleproof
