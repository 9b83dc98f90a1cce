// Visits every state of a scenario, fewest units first, and answers the questions on their graph.
#pragma once

#include "model/evidence/evidence.h"
#include "solver/explore/options.h"

namespace ruleproof {

// `Task::budget` counts states, and bounds all other work in proportion.
Evidence explore(const Task& task, const ExploreOptions& options = {});

}  // namespace ruleproof
