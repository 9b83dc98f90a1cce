// Questions about the shape of a flow graph.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/flow/graph.h"

namespace ruleproof::flow {

std::vector<NodeId> successors(const Node& node);
// The expressions that a node evaluates, in order.
std::vector<ExprId> expressions(const Node& node);
// Calls `visit` once for each expression in or below the roots, also inside the functions that they call.
void walk(const Graph& graph, std::span<const ExprId> roots, const std::function<void(const Expr&)>& visit);

// The ambiguities on which it can depend whether an entry admits a set-up, by their index.
std::set<std::size_t> assumed_readings(const Graph& graph, const Entry& entry);

// The local stores whose values matter on arriving at each Choice, Roll, loop Mark and order Mark of an entry, sorted.
std::map<NodeId, std::vector<StoreId>> live_locals(const Graph& graph, const Entry& entry);

// "gap:may_chase"
std::string claim_id(const Probe& probe);
// "gap:may_chase:attacker"
std::string finding_id(const Graph& graph, Hit hit);
// What a detail code adds to an id: ":attacker", or nothing.
std::string detail_suffix(const Probe& probe, Value detail);

}  // namespace ruleproof::flow
