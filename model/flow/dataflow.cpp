#include "model/flow/dataflow.h"

#include "model/base/one_of.h"
#include "model/flow/paths.h"
#include "model/flow/queries.h"

namespace ruleproof::flow {
namespace {

std::vector<Digraph::Edge> edges_of(const Graph& graph, NodeId first, NodeId last, View::Direction direction,
                                    View::Edges which) {
  std::vector<Digraph::Edge> edges;
  for (const NodeId id : nodes_between(first, last)) {
    const Node& node = graph.nodes[id];
    for (const NodeId next : which == View::Edges::open ? open_successors(graph, node) : successors(node)) {
      if (next < first || last < next) continue;
      Digraph::Edge& edge = edges.emplace_back(id.index - first.index, next.index - first.index);
      if (direction == View::Direction::backward) std::swap(edge.first, edge.second);
    }
  }
  return edges;
}

}  // namespace

std::vector<NodeId> nodes_between(NodeId first, NodeId last) {
  std::vector<NodeId> nodes;
  for (std::size_t index = first.index; index <= last.index; ++index) nodes.emplace_back(index);
  return nodes;
}

View::View(const Graph& graph, NodeId first, NodeId last, Direction direction, Edges edges)
    : first_(first.index),
      size_(last.index - first_ + 1),
      direction_(direction),
      digraph_(size_, edges_of(graph, first, last, direction, edges)) {}

std::vector<NodeId> View::reached(const std::vector<NodeId>& starts, const std::function<bool(NodeId)>& stops) {
  std::vector<std::size_t> positions;
  positions.reserve(starts.size());
  for (const NodeId start : starts) positions.push_back(position(start));
  return nodes_at(digraph_.reached(positions, [&](std::size_t at) { return stops && stops(node_at(at)); }));
}

std::vector<NodeId> View::nodes_at(const std::vector<std::size_t>& positions) const {
  std::vector<NodeId> nodes;
  nodes.reserve(positions.size());
  for (const std::size_t at : positions) nodes.push_back(node_at(at));
  return nodes;
}

Reads::Reads(const Graph& graph, Store::Role role)
    : graph_(graph), role_(role), loads_(graph, [&graph, role](const Expr& expr, std::set<StoreId>& stores) {
        if (expr.op == Op::load && graph.stores[expr.id<StoreId>()].role == role) stores.insert(expr.id<StoreId>());
        return true;
      }) {}

std::set<StoreId> Reads::of(const Node& node) {
  std::set<StoreId> stores;
  for (const ExprId expr : expressions(node)) loads_.gather(expr, stores);
  const auto* fill = std::get_if<Fill>(&node.what);
  if (fill != nullptr && fill->from && graph_.stores[fill->from].role == role_) stores.insert(fill->from);
  // A choice sets its binders before it reads them.
  if (std::holds_alternative<Choice>(node.what)) {
    for (const StoreId binder : written_by(node)) stores.erase(binder);
  }
  return stores;
}

std::vector<StoreId> written_by(const Node& node) {
  std::vector<StoreId> stores;
  std::visit(Overloaded{[&](const OneOf<Assign, Fill, Roll> auto& what) { stores.push_back(what.store); },
                        [&](const Choice& what) {
                          for (const ChoiceBinder& binder : what.binders) stores.push_back(binder.store);
                        },
                        [](const OneOf<Mark, Effect, Branch, End> auto&) {}},
             node.what);
  return stores;
}

std::vector<StoreId> overwritten_by(const Graph& graph, const Node& node) {
  const auto* assign = std::get_if<Assign>(&node.what);
  return assign != nullptr && graph.stores[assign->store].size != 1 ? std::vector<StoreId>() : written_by(node);
}

}  // namespace ruleproof::flow
