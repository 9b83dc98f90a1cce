// What the edges of a flow graph lead to, whatever the state.
#pragma once

#include <map>
#include <set>

#include "model/flow/graph.h"

namespace ruleproof::flow {

// A node at which a fault of some probe ends a run.
using FaultSite = std::pair<NodeId, ProbeId>;

// A branch whose condition is constant has only the edge that it takes.
std::vector<NodeId> open_successors(const Graph& graph, const Node& node);
// The nodes that those edges lead to from these, themselves included.
std::vector<NodeId> nodes_from(const Graph& graph, const Entry& entry, const std::vector<NodeId>& starts);
// The probes that stand in these nodes.
std::set<ProbeId> probes_in(const Graph& graph, const std::vector<NodeId>& nodes);
// Every place at which a run of the entry might end in a fault.
std::set<FaultSite> fault_sites(const Graph& graph, const Entry& entry);
// The probes that a run could have gone on to, had it not ended at one of these.
std::set<ProbeId> probes_beyond(const Graph& graph, const Entry& entry, const std::set<FaultSite>& sites);
// For each fault that a property or an outcome of the entry can meet: the probes in the part of it that is then
// skipped.
std::map<ProbeId, std::set<ProbeId>> skipped_probes(const Graph& graph, const Entry& entry);
// Whether a play has no loops but `for`, `repeat` and `any order`, which all run out.
bool always_ends(const typed::Book& book, RoutineId play);

}  // namespace ruleproof::flow
