// Derives the phase graphs from the flow graph.
#pragma once

#include <functional>
#include <optional>

#include "model/findings/result.h"
#include "model/flow/model.h"

namespace ruleproof {

// One for each play, and one more for the phases and steps that no play runs, if there are any.
std::vector<PhaseGraph> phase_graphs(const Model& model, const std::function<Use(RoutineId)>& use_of);

// Where a phase or step stands in its graph.
struct PhasePlace {
  // Two nodes have the same number if each leads to the other.
  std::size_t component = 0;
  // The nearest phase or step that has always begun before this one does.
  std::optional<std::size_t> only_after;
};

// By node.
std::vector<PhasePlace> phase_places(const PhaseGraph& graph);

}  // namespace ruleproof
