// The figure that a `balance` is about, under one combination of readings.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/flow/model.h"
#include "platform/control.h"

namespace ruleproof {

// Either way is left out with 0.
struct BalanceBudget {
  std::uint64_t states = 0;
  std::uint64_t runs = 0;
  std::uint64_t seed = 1;
};

struct BalanceFigure {
  enum class Basis : std::uint8_t {
    unknown,
    choices,   // the figure is each value of the range, as players choose
    bounds,    // of best play
    estimate,  // a confidence interval, of players who search for best play, and else choose at random
  } basis = Basis::unknown;
  Bounds range;
  // Why it is unknown; and whether that is for the book to mend.
  std::string obstacle;
  bool is_ill_posed = false;
  // The ids of the faults that cut runs short, and sentences on what the figure leaves out.
  std::vector<std::string> faults;
  std::vector<std::string> warnings;
  Stats stats;
};

// Works it out, or else estimates it.
BalanceFigure balance_figure(const Model& model, const typed::Balance& balance, const Scenario& scenario,
                             BalanceBudget budget, Control& control);

}  // namespace ruleproof
