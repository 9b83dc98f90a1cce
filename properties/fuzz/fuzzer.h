// Plays random runs of a scenario.
#pragma once

#include <cstdint>

#include "model/evidence/evidence.h"

namespace ruleproof {

struct FuzzOptions {
  // For a user who gave `--runs`: end early only if every alarm of the entry has been sighted, or if no more set-ups
  // can be found.
  bool every_run = false;
  // Keep the runs that do something new, and vary them.
  bool steered = true;
};

// Plays up to `task.budget` runs from `task.seed`, and fills in `sightings` (not yet shrunk, and none that
// `task.known` has), `faults`, `unfinished` and `reach`. It ends early once nothing is open, or when its work is out of
// proportion to the budget. The scenario must have no open reading.
Evidence fuzz(const Task& task, FuzzOptions options = {});

}  // namespace ruleproof
