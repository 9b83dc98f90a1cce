// Estimates odds from runs that are played out, where there are too many states to work them out.
#pragma once

#include <functional>

#include "solver/odds/caveats.h"
#include "solver/odds/players/estimates.h"
#include "solver/odds/question.h"

namespace ruleproof::odds {

// Fills in the figures, each a 95% confidence interval, and the warnings. They do not depend on `control.jobs`.
void sample(const OddsQuestion& question, OddsResult& result, Control& control);

// Players cannot search in such a play, as they would see what is picked in secret.
bool picks_together(const Model& model, const Scenario& scenario);

struct SampledValues {
  std::uint64_t runs = 0;
  // By outcome.
  std::vector<Histogram> histograms;
  Mishaps mishaps;
};

SampledValues sample_values(const OddsQuestion& question, Control& control);

struct WorthEstimate {
  Bounds interval;
  std::uint64_t runs = 0;
  Mishaps mishaps;
};

// The mean of what the question's first outcome is worth, within so many standard deviations. A run that gives it no
// value is worth 0. For a chance, a run that is cut off may be worth either. Otherwise a value must be worth itself.
WorthEstimate estimate_worth(const OddsQuestion& question, const std::function<Value(Value)>& worth, bool is_chance,
                             double deviations, Control& control);

}  // namespace ruleproof::odds
