// Estimates odds from runs with random choices, where there are too many states to work them out.
#pragma once

#include "solver/odds/question.h"

namespace ruleproof::odds {

// Fills in the figures, each a 95% confidence interval, and the warnings. They do not depend on `control.jobs`.
void sample(const OddsQuestion& question, OddsResult& result, Control& control);

}  // namespace ruleproof::odds
