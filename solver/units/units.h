// Proofs that follow a few arbitrary units through a play, and so hold however many there are.
#pragma once

#include "model/evidence/inquiry.h"

namespace ruleproof::units {

// Values for Request::budget, in steps: Z3's own, and the work on formulas and on sets of states.
inline constexpr std::uint64_t quick_budget = 6'000'000;
inline constexpr std::uint64_t normal_budget = 84'000'000;
inline constexpr std::uint64_t deep_budget = 1'000'000'000;

struct Request {
  std::uint64_t budget = normal_budget;
  // Also prove again, for any number of units, what is proved of the declared counts; and word the doubts.
  bool thorough = true;
  bool lives = false;
};

// Adds proofs to the cases, and fills in the inquiry's `any_size`, `doubts` and `lives`. It leaves alone what some run
// has reached. When the budget, the time or the memory runs out, it gives what it has.
void follow_units(Inquiry& inquiry, const Request& request, Control& control);

}  // namespace ruleproof::units
