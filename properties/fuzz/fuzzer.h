// Plays random runs of a scenario.
#pragma once

#include <cstdint>

#include "model/evidence/evidence.h"

namespace ruleproof {

// Plays up to `task.budget` runs from `task.seed`, and fills in `sightings` (not yet shrunk, and none that
// `task.known` has), `faults`, `unfinished` and `reach`. It ends early once nothing is open, or when its work is out of
// proportion to the budget. With `every_run`, for a user who gave `--runs`, it ends early only if every alarm of the
// entry has been sighted, or if it can find no more set-ups. The scenario must have no open reading.
Evidence fuzz(const Task& task, bool every_run = false);

}  // namespace ruleproof
