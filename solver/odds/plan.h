// Best play as a short list of situations and choices.
#pragma once

#include <vector>

#include "solver/odds/question.h"
#include "solver/odds/runs.h"

namespace ruleproof::odds {

// `values` are those of best play, by state. Throws Abandoned.
std::vector<PlannedChoice> plan_of(const OddsQuestion& question, RunGraph& runs, const std::vector<Real>& values,
                                   State start, Control& control);

}  // namespace ruleproof::odds
