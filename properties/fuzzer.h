// Plays random runs of a scenario, and shrinks the ones that show something.
#pragma once

#include <cstdint>

#include "model/result/evidence.h"

namespace ruleproof {

// Plays up to `task.budget` runs from `task.seed`, and fills in `sightings` (not yet shrunk, and none that
// `task.known` has), `faults`, `unfinished` and `reach`. It ends early once nothing is open, or when its work is out of
// proportion to the budget. With `every_run`, for a user who gave `--runs`, it ends early only if every alarm of the
// entry has been sighted, or if it can find no more set-ups. The scenario must have no open reading.
Evidence fuzz(const Task& task, bool every_run = false);

// A witness of the same hit with the fewest units that a bounded search finds, then the shortest script, then the
// simplest set-up. It ends where the hit is reached. A witness that misses its target is given back as it is.
Witness shrink(const Model& model, const Witness& witness, flow::Hit target, std::uint64_t seed, Control& control);

}  // namespace ruleproof
