// The fast source of chance inside a run. One generated value for each die would be a hundred times slower, so
// RapidCheck gives a seed, and this gives the dice.
#pragma once

#include <cstdint>

#include "model/base/value.h"

namespace ruleproof::fuzzing {

// Each bit of the result depends on every bit of both words. The constants are those of SplitMix64.
inline std::uint64_t scramble(std::uint64_t a, std::uint64_t b = 0) {
  std::uint64_t word = a + b * 0xd1342543de82ef95ULL;
  word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  word = (word ^ (word >> 27U)) * 0x94d049bb133111ebULL;
  return word ^ (word >> 31U);
}

// `whole` times `fraction` / 2^64, rounded down.
inline std::uint64_t share_of(std::uint64_t whole, std::uint64_t fraction) {
  return static_cast<std::uint64_t>((static_cast<__uint128_t>(fraction) * whole) >> 64U);
}

// The same numbers on every machine, which the standard distributions do not promise.
class Rng {
 public:
  explicit Rng(std::uint64_t seed) : state_(scramble(seed, 1)) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15ULL); }
  // No value's chance is off by more than 2^-64.
  std::uint64_t below(std::uint64_t count) { return share_of(count, next()); }
  Value within(Interval range) {
    return static_cast<Value>(static_cast<std::uint64_t>(range.lo) + below(range.size()));
  }
  bool one_in(std::uint64_t count) { return below(count) == 0; }
  bool percent(int chance) { return below(100) < static_cast<std::uint64_t>(chance); }
  // Below `count`, with each order of magnitude as likely as any other.
  std::uint64_t any_magnitude(std::uint64_t count) {
    const auto bits = static_cast<std::uint64_t>(64 - __builtin_clzll(count));
    return below(((count - 1) >> below(bits)) + 1);
  }
  template <class Items>
  const auto& among(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace ruleproof::fuzzing
