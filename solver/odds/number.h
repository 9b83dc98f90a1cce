// The two kinds of number that odds are worked out in, and the meter that can call the work off.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <limits>
#include <type_traits>

#include "solver/odds/graph.h"
#include "solver/odds/options.h"
#include "solver/odds/solver.h"

namespace ruleproof::odds {

using Fraction = mpq_class;

template <class Number>
inline constexpr bool is_exact = std::is_same_v<Number, Fraction>;

// The product of two of these is still a normal number. All that is stored is raised to it, so that what is possible
// never rounds to zero.
inline constexpr Real least_chance = 1e-2400L;

inline void keep_above_zero(Real& number) {
  if (number < least_chance && number > 0) number = least_chance;
}
inline void keep_above_zero(Fraction& /*number*/) {}

// In machine words: what it costs to hold, and at the least to work with.
inline std::size_t length(Real /*number*/) { return sizeof(Real) / sizeof(mp_limb_t); }
inline std::size_t length(const Fraction& number) {
  return sizeof(Fraction) / sizeof(mp_limb_t) + mpz_size(number.get_num_mpz_t()) + mpz_size(number.get_den_mpz_t());
}

inline Figure figure_of(Real number) {
  const auto value = static_cast<double>(number);
  return {.value = value == 0 && number > 0 ? std::numeric_limits<double>::min() : value};
}

inline Figure figure_of(const Fraction& number) {
  // GMP rounds toward zero, and the remainder mends that.
  const double head = number.get_d();
  const double value = head + Fraction(number - head).get_d();
  return {value == 0 && number > 0 ? std::numeric_limits<double>::min() : value, number.get_str()};
}

class Meter {
 public:
  Meter(Control& control, std::uint64_t limit) : control_(control), limit_(limit) {}

  // Throws Abandoned.
  void spend(std::uint64_t work) {
    spent_ += work;
    if (spent_ < next_look_) return;
    if (spent_ > limit_ || control_.stopped()) throw Abandoned();
    next_look_ = spent_ + odds_options::solver_work_between_checks;
  }
  std::uint64_t spent() const { return spent_; }
  // The graph takes some of a task's memory, too.
  bool fits(std::size_t words) const { return words * sizeof(mp_limb_t) <= control_.task_memory() / 2; }
  [[noreturn]] void out_of_memory() {
    control_.memory_reached = true;
    throw Abandoned();
  }

 private:
  Control& control_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = 0;
};

}  // namespace ruleproof::odds
