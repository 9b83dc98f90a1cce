// Finds out when a fault for one unit may have masked what would have been found for another.
#pragma once

#include <map>
#include <vector>

#include "model/base/limits.h"
#include "model/evidence/evidence.h"
#include "solver/states/symmetry.h"

namespace ruleproof {

// A fold or loop over units stops at its first fault. What it would have met for a later unit, it meets when that unit
// comes first; so it is enough to try every unit in the first place, or every pair in the first two for a fold in a
// fold.
class FaultMasking {
 public:
  static constexpr std::size_t every_unit = limits::units;

  FaultMasking(const Task& task, Symmetry symmetry);

  // How many of the first places must be tried with every unit, given what the search has found. `open` is by probe.
  std::size_t places_needed(const Evidence& found, const std::vector<bool>& open);

 private:
  // Some nodes or an expression that a fault cuts short.
  struct FaultScope {
    std::size_t depth = 0;
    std::vector<flow::ProbeId> notes;
    std::vector<std::pair<flow::NodeId, flow::ProbeId>> faults;
  };

  std::size_t depth_of(flow::ExprId id);
  std::size_t depth_of(const flow::Node& node);
  void add_probes(FaultScope& scope, flow::NodeId node, std::span<const flow::ExprId> roots) const;
  const FaultScope& scope_around(flow::NodeId node);

  const Task& task_;
  const flow::Graph& graph_;
  const flow::Entry& entry_;
  Symmetry symmetry_;
  std::map<flow::ExprId, std::size_t> depths_;
  // By first node.
  std::map<flow::NodeId, FaultScope> scopes_;
  std::vector<FaultScope> attempts_;
};

}  // namespace ruleproof
