// The nodes of one unit's turn in a `for` over units, and what is known on arriving at each.
#pragma once

#include <map>
#include <set>

#include "model/flow/graph.h"

namespace ruleproof::symmetry {

// The condition of a Branch, or the `where` of a Choice, that every way to a node has passed.
struct Guard {
  bool held = true;
  // What the turn may have written since.
  std::set<flow::StoreId> stale;
  bool operator==(const Guard&) const = default;
};
using Guards = std::map<flow::ExprId, Guard>;

struct UnitTurn {
  UnitTurn(const flow::Graph& graph, const flow::UnitLoop& loop);

  // A local that is declared within the turn, which no other turn can see.
  bool owns(flow::StoreId store) const;
  // The variable of which the turn keeps this store as an `old` copy, or else the store itself.
  flow::StoreId original(flow::StoreId store) const;

  const flow::Graph& graph;
  flow::UnitLoop loop;
  // The turn's nodes lie between these two.
  flow::NodeId before;
  flow::NodeId after;
  // Those that a run can get to.
  std::map<flow::NodeId, Guards> nodes;
  std::map<flow::StoreId, flow::StoreId> originals;
  // By `break`, `return`, `goto` or `stop`.
  bool leaves_loop = false;
  // It holds a loop that need not run out.
  bool may_not_end = false;
};

}  // namespace ruleproof::symmetry
