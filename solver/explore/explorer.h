// Visits every state of a scenario, fewest units first, and answers the questions on their graph.
#pragma once

#include "model/evidence/evidence.h"

namespace ruleproof {

// No reduction changes what an exhaustive search finds. They can be switched off so that tests can show it.
struct ExploreOptions {
  // Take battles that differ only in the numbering of their units as one.
  bool symmetry = true;
  // Try one value of an `any` that the play never reads.
  bool skip_unread = true;
  // Pass over whole ranges of set-ups that the assumptions rule out.
  bool prune_setups = true;
  // Search set-ups apart if they differ in something that never changes.
  bool split_setups = true;
  // Recompile without the probes that have closed.
  bool drop_closed_probes = true;
  // Answer `endless`, `stall`, `whenever` and `order-matters`.
  bool graph_questions = true;
};

// `Task::budget` counts states, and bounds all other work in proportion.
Evidence explore(const Task& task, const ExploreOptions& options = {});

}  // namespace ruleproof
