// Derives the phase graphs from the flow graph.
#pragma once

#include <functional>

#include "model/findings/result.h"
#include "model/flow/model.h"

namespace ruleproof {

// One for each play, and one more for the phases and steps that no play runs, if there are any.
std::vector<PhaseGraph> phase_graphs(const Model& model, const std::function<Use(RoutineId)>& use_of);

}  // namespace ruleproof
