#include "model/flow/queries.h"

#include <bitset>
#include <set>
#include <unordered_map>

#include "model/base/one_of.h"

#include "platform/stop.h"

namespace ruleproof::flow {
namespace {

// Finds the local stores that expressions read, looking into each function once.
class LocalReads {
 public:
  explicit LocalReads(const Graph& graph) : graph_(graph) {}

  void collect(ExprId id, std::set<StoreId>& reads) {
    const Expr& expr = graph_.exprs[id];
    if (expr.op == Op::load && graph_.stores[expr.id<StoreId>()].role == Store::Role::local)
      reads.insert(expr.id<StoreId>());
    if (expr.op == Op::call) {
      const auto [known, added] = functions_.try_emplace(expr.id<FunctionId>());
      if (added) collect(graph_.functions[known->first].body, known->second);
      reads.insert(known->second.begin(), known->second.end());
    }
    for (const ExprId arg : expr.args) collect(arg, reads);
  }

 private:
  const Graph& graph_;
  std::map<FunctionId, std::set<StoreId>> functions_;
};

bool overwrites(const Graph& graph, const Node& node, StoreId store) {
  return std::visit(Overloaded{[&](const Assign& what) { return what.store == store && graph.stores[store].size == 1; },
                               [&](const Fill& what) { return what.store == store; },
                               [&](const Roll& what) { return what.store == store; },
                               [&](const Choice& what) {
                                 return std::any_of(what.binders.begin(), what.binders.end(),
                                                    [&](const ChoiceBinder& binder) { return binder.store == store; });
                               },
                               [](const OneOf<Mark, Effect, Branch, End> auto&) { return false; }},
                    node.what);
}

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
                 [&](const Roll& what) { all = {what.pool}; },
                 [&](const Choice& what) {
                   all.push_back(what.who);
                   for (const ChoiceBinder& binder : what.binders) {
                     all.insert(all.end(), {binder.lo, binder.hi});
                     all.insert(all.end(), binder.items.begin(), binder.items.end());
                   }
                   all.push_back(what.where);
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

// Each store is followed back from the nodes that read it to those that overwrite it.
std::map<NodeId, std::vector<StoreId>> live_locals(const Graph& graph, const Entry& entry) {
  const std::size_t first = entry.start.index;
  std::vector<std::vector<NodeId>> predecessors(entry.last.index - first + 1);
  std::map<StoreId, std::vector<NodeId>> readers;
  std::map<NodeId, std::vector<StoreId>> live;
  LocalReads local_reads(graph);
  for (std::size_t index = first; index <= entry.last.index; ++index) {
    const Node& node = graph.nodes[NodeId(index)];
    for (const NodeId next : successors(node)) predecessors[next.index - first].emplace_back(index);
    if (can_stop_at(node)) live[NodeId(index)];
    std::set<StoreId> reads;
    for (const ExprId expr : expressions(node)) local_reads.collect(expr, reads);
    for (const StoreId store : reads) {
      if (!std::holds_alternative<Choice>(node.what) || !overwrites(graph, node, store))
        readers[store].emplace_back(index);
    }
  }
  std::vector<StoreId> visited_for(predecessors.size());
  for (auto& [store, pending] : readers) {
    while (!pending.empty()) {
      const NodeId node = pending.back();
      pending.pop_back();
      if (visited_for[node.index - first] == store) continue;
      visited_for[node.index - first] = store;
      if (can_stop_at(graph.nodes[node])) live[node].push_back(store);
      for (const NodeId before : predecessors[node.index - first]) {
        if (!overwrites(graph, graph.nodes[before], store)) pending.push_back(before);
      }
    }
  }
  return live;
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
