#include "model/flow/queries.h"

#include <algorithm>
#include <bitset>
#include <iterator>
#include <set>
#include <unordered_map>

#include "model/base/one_of.h"
#include "model/flow/dataflow.h"

#include "platform/stop.h"

namespace ruleproof::flow {
namespace {

bool can_stop_at(const Node& node) {
  const auto* mark = std::get_if<Mark>(&node.what);
  if (mark == nullptr) return std::holds_alternative<Choice>(node.what) || std::holds_alternative<Roll>(node.what);
  return mark->kind == Mark::Kind::loop || mark->kind == Mark::Kind::order_begin || mark->kind == Mark::Kind::order_end;
}

}  // namespace

std::vector<NodeId> successors(const Node& node) {
  if (const auto* branch = std::get_if<Branch>(&node.what)) return {node.next, branch->otherwise};
  return node.next ? std::vector{node.next} : std::vector<NodeId>();
}

std::vector<ExprId> expressions(const Node& node) {
  std::vector<ExprId> all;
  std::visit(
      Overloaded{[&](const Assign& what) {
                   all = {what.offset, what.value};
                 },
                 [&](const Effect& what) { all = {what.expr}; }, [&](const Branch& what) { all = {what.condition}; },
                 [&](const Roll& what) {
                   all = {what.pool, what.kept};
                 },
                 [&](const Choice& what) {
                   all.push_back(what.who);
                   for (const ChoiceBinder& binder : what.binders) {
                     all.insert(all.end(), {binder.lo, binder.hi});
                     all.insert(all.end(), binder.items.begin(), binder.items.end());
                   }
                   all.push_back(what.where);
                   all.push_back(what.weight);
                 },
                 [](const OneOf<Mark, Fill, End> auto&) {}},
      node.what);
  std::erase(all, ExprId());
  return all;
}

void walk(const Graph& graph, std::span<const ExprId> roots, const std::function<void(const Expr&)>& visit) {
  std::vector<ExprId> pending(roots.begin(), roots.end());
  // A bit for each expression, in words that are only made as they are needed: most walks see a small part.
  std::unordered_map<std::uint32_t, std::bitset<1024>> seen;
  while (!pending.empty()) {
    const ExprId id = pending.back();
    pending.pop_back();
    auto bit = seen[id.index / 1024][id.index % 1024];
    if (bit) continue;
    bit = true;
    const Expr& expr = graph.exprs[id];
    visit(expr);
    stop_point();
    pending.insert(pending.end(), expr.args.begin(), expr.args.end());
    if (expr.op == Op::call) pending.push_back(graph.functions[expr.id<FunctionId>()].body);
  }
}

// A store is live before a node that reads it, and before one that leads to where it is live without overwriting it.
std::map<NodeId, std::vector<StoreId>> live_locals(const Graph& graph, const Entry& entry) {
  using Stores = std::vector<StoreId>;
  const auto unite = [](Stores& into, const auto& more) {
    if (std::includes(into.begin(), into.end(), more.begin(), more.end())) return false;
    Stores both;
    std::set_union(into.begin(), into.end(), more.begin(), more.end(), std::back_inserter(both));
    into = std::move(both);
    return true;
  };
  const View view(graph, entry, View::Direction::backward, View::Edges::all);
  const std::vector<NodeId> nodes = nodes_of(entry);
  Reads local_reads(graph, Store::Role::local);
  std::vector<std::set<StoreId>> reads;
  reads.reserve(nodes.size());
  for (const NodeId node : nodes) reads.push_back(local_reads.of(graph.nodes[node]));
  const auto live_before = [&](NodeId node, NodeId /*earlier*/, Stores live) {
    for (const StoreId store : overwritten_by(graph, graph.nodes[node])) std::erase(live, store);
    unite(live, reads[view.position(node)]);
    return live;
  };
  // Every node is a start, as a loop need not lead to an end.
  const auto live_after = fixed_point(view, nodes, Stores(), live_before, unite);
  std::map<NodeId, Stores> live;
  for (const NodeId node : nodes) {
    if (can_stop_at(graph.nodes[node])) live[node] = live_before(node, {}, *live_after[view.position(node)]);
  }
  return live;
}

std::set<std::size_t> assumed_readings(const Graph& graph, const Entry& entry) {
  // A reading that only decides whether an assumption meets a fault shows in `admits` alone.
  std::vector<ExprId> roots = entry.assumptions;
  if (entry.admits) roots.push_back(entry.admits);
  std::set<std::size_t> ambiguities;
  walk(graph, roots, [&](const Expr& expr) {
    if (expr.op == Op::reading) ambiguities.insert(static_cast<std::size_t>(expr.value));
  });
  return ambiguities;
}

std::string claim_id(const Probe& probe) { return std::string(info(probe.kind).name) + ":" + probe.subject; }

std::string finding_id(const Graph& graph, Hit hit) {
  const Probe& probe = graph.probes[hit.probe];
  return claim_id(probe) + (probe.detail.empty() ? "" : ":" + probe.detail) + detail_suffix(probe, hit.detail);
}

std::string detail_suffix(const Probe& probe, Value detail) {
  std::vector<std::uint64_t> places(probe.digits.size());
  auto rest = static_cast<std::uint64_t>(detail);
  for (std::size_t i = places.size(); i-- > 0;) {
    places[i] = rest % probe.digits[i].radix;
    rest /= probe.digits[i].radix;
  }
  std::string suffix;
  int group = -1;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Digit& digit = probe.digits[i];
    if (digit.names.empty()) continue;
    suffix += (digit.group == group ? digit.separator : ":") + digit.names[places[i]];
    group = digit.group;
  }
  return suffix;
}

}  // namespace ruleproof::flow
