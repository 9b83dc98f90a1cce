// What every analysis of the flow graph is made of: a view of an entry's edges, fixed points over that, and what each
// node reads and writes. `live_locals` is a short example.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <vector>

#include "model/base/digraph.h"
#include "model/flow/graph.h"
#include "platform/stop.h"

namespace ruleproof::flow {

// In order, from the first to the last.
std::vector<NodeId> nodes_between(NodeId first, NodeId last);
inline std::vector<NodeId> nodes_of(const Entry& entry) { return nodes_between(entry.start, entry.last); }

// The edges within an entry or a stretch of it, as they lead or turned round.
class View {
 public:
  enum class Direction : std::uint8_t { forward, backward };
  // Among the `open` edges, a branch whose condition is constant has only the one that it takes.
  enum class Edges : std::uint8_t { all, open };

  View(const Graph& graph, NodeId first, NodeId last, Direction direction, Edges edges);
  View(const Graph& graph, const Entry& entry, Direction direction, Edges edges)
      : View(graph, entry.start, entry.last, direction, edges) {}

  Direction direction() const { return direction_; }
  std::size_t size() const { return size_; }
  // From 0, for the first node.
  std::size_t position(NodeId node) const { return node.index - first_; }
  NodeId node_at(std::size_t position) const { return NodeId(first_ + position); }
  std::vector<NodeId> next(NodeId node) const { return nodes_at(digraph_.successors(position(node))); }
  // All that paths lead to from the starts, themselves included. A path goes no further than a node that `stops`.
  std::vector<NodeId> reached(const std::vector<NodeId>& starts, const std::function<bool(NodeId)>& stops = nullptr);
  // For components and dominators. Its vertices are the positions.
  Digraph& digraph() { return digraph_; }

 private:
  std::vector<NodeId> nodes_at(const std::vector<std::size_t>& positions) const;

  std::size_t first_;
  std::size_t size_;
  Direction direction_;
  Digraph digraph_;
};

// What is known on arriving at each node, along the view and by position; absent where no path leads from the starts.
// `transfer(node, next, fact)` gives what is known on leaving a node by one edge. `join(into, other)` widens a fact to
// cover another, and gives whether it changed: with a union the result holds on some path, and with an intersection on
// all.
//
// A node is visited again whenever its fact has changed, so at the end no edge can change anything. It ends, and the
// result is the least such, if `transfer` is monotone and `join` can change a fact only so often. Nodes are numbered
// in the order of play, so taking the earliest first settles each loop before what follows it.
template <class Fact, class Transfer, class Join>
std::vector<std::optional<Fact>> fixed_point(const View& view, const std::vector<NodeId>& starts, const Fact& initial,
                                             const Transfer& transfer, const Join& join) {
  std::vector<std::optional<Fact>> facts(view.size());
  const auto later = [forward = view.direction() == View::Direction::forward](NodeId a, NodeId b) {
    return forward ? b.index < a.index : a.index < b.index;
  };
  std::priority_queue<NodeId, std::vector<NodeId>, decltype(later)> pending(later);
  std::vector<bool> is_pending(view.size());
  const auto arrive = [&](NodeId node, const Fact& fact) {
    const std::size_t at = view.position(node);
    std::optional<Fact>& known = facts[at];
    if (known && !join(*known, fact)) return;
    if (!known) known = fact;
    if (!is_pending[at]) pending.push(node);
    is_pending[at] = true;
  };
  for (const NodeId start : starts) arrive(start, initial);
  while (!pending.empty()) {
    const NodeId node = pending.top();
    pending.pop();
    stop_point();
    is_pending[view.position(node)] = false;
    for (const NodeId next : view.next(node)) arrive(next, transfer(node, next, *facts[view.position(node)]));
  }
  return facts;
}

// Gathers a set from expressions and from the functions that they call, looking into each function once.
template <class Item>
class Gatherer {
 public:
  // `look` adds the items of one expression alone, and gives whether there can be any below it.
  Gatherer(const Graph& graph, std::function<bool(const Expr&, std::set<Item>&)> look)
      : graph_(graph), look_(std::move(look)) {}

  void gather(ExprId id, std::set<Item>& items) {
    const Expr& expr = graph_.exprs[id];
    if (!look_(expr, items)) return;
    if (expr.op == Op::call) {
      const auto [known, added] = functions_.try_emplace(expr.id<FunctionId>());
      if (added) gather(graph_.functions[known->first].body, known->second);
      items.insert(known->second.begin(), known->second.end());
    }
    for (const ExprId arg : expr.args) gather(arg, items);
  }

 private:
  const Graph& graph_;
  std::function<bool(const Expr&, std::set<Item>&)> look_;
  std::map<FunctionId, std::set<Item>> functions_;
};

// Finds the stores of one role whose values, as a node finds them, it can read.
class Reads {
 public:
  Reads(const Graph& graph, Store::Role role);
  std::set<StoreId> of(const Node& node);

 private:
  const Graph& graph_;
  Store::Role role_;
  Gatherer<StoreId> loads_;
};

// The stores that a node writes.
std::vector<StoreId> written_by(const Node& node);
// Those of them in which nothing is left of what they held: all but an array of which one slot is assigned.
std::vector<StoreId> overwritten_by(const Graph& graph, const Node& node);

}  // namespace ruleproof::flow
