#include "solver/smt/steps/subject.h"

#include <algorithm>
#include <set>

#include "model/flow/dataflow.h"
#include "model/flow/paths.h"
#include "model/flow/queries.h"

namespace ruleproof::steps {

Subject::Subject(const Model& wide, std::vector<Value> fixed_readings)
    : model(wide),
      graph(wide.graph),
      readings(std::move(fixed_readings)),
      lists_(1),
      successors_(graph.nodes.size()),
      predecessors_(graph.nodes.size()),
      heads_(graph.nodes.size()) {
  for (const flow::Expr& expr : graph.exprs) noted_.add(gather_probes(expr));
  for (const flow::EntryId entry : graph.entries.ids()) follow_edges(entry);
}

// The args of an expression, and the body of a function that it calls, come before it.
std::uint32_t Subject::gather_probes(const flow::Expr& expr) {
  if (!expr.notes) return 0;
  std::set<std::uint32_t> parts;
  for (const flow::ExprId arg : expr.args) parts.insert(noted_[arg]);
  if (expr.op == flow::Op::call) parts.insert(noted_[graph.functions[expr.id<flow::FunctionId>()].body]);
  parts.erase(0);
  if (parts.size() == 1 && expr.op != flow::Op::note) return *parts.begin();
  std::vector<flow::ProbeId> all;
  if (expr.op == flow::Op::note) all.push_back(expr.id<flow::ProbeId>());
  for (const std::uint32_t part : parts) all.insert(all.end(), lists_[part].begin(), lists_[part].end());
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  lists_.push_back(std::move(all));
  return static_cast<std::uint32_t>(lists_.size() - 1);
}

void Subject::follow_edges(flow::EntryId id) {
  const flow::Entry& entry = graph.entries[id];
  std::vector<flow::NodeId> nodes = flow::nodes_from(graph, entry, {entry.start});
  std::sort(nodes.begin(), nodes.end());
  for (const flow::NodeId node : nodes) {
    stop_point();
    successors_[node] = flow::open_successors(graph, graph.nodes[node]);
    for (const flow::NodeId next : successors_[node]) predecessors_[next].push_back(node);
    const auto stands_here = [&](flow::ProbeId probe) {
      std::vector<flow::NodeId>& known = sites_[{id, probe}];
      if (known.empty() || known.back() != node) known.push_back(node);
    };
    for (const flow::ExprId expr : flow::expressions(graph.nodes[node])) {
      for (const flow::ProbeId probe : lists_[noted_[expr]]) stands_here(probe);
    }
    const auto* choice = std::get_if<flow::Choice>(&graph.nodes[node].what);
    if (choice != nullptr && choice->dead_end) stands_here(choice->dead_end);
    for (const flow::StoreId store : flow::written_by(graph.nodes[node])) written_.emplace(id, store);
    const auto* fill = std::get_if<flow::Fill>(&graph.nodes[node].what);
    if (fill != nullptr && fill->from) originals_.emplace(fill->store, fill->from);
  }
  find_loops(entry);
}

void Subject::find_loops(const flow::Entry& entry) {
  std::map<flow::NodeId, std::vector<flow::StoreId>> live = flow::live_locals(graph, entry);
  for (const flow::NodeId head : flow::nodes_of(entry)) {
    if (!end_of_loop(head)) continue;
    stop_point();
    Loop& loop = loops_[head] = {head, {}, std::move(live[head])};
    for (const flow::NodeId node : flow::nodes_between(head, end_of_loop(head))) {
      heads_[node] = head;
      for (const flow::StoreId store : flow::written_by(graph.nodes[node])) loop.writes.insert(store);
    }
  }
  for (const flow::UnitLoop& loop : entry.unit_loops) {
    for (const std::uint32_t node : {loop.first.index, loop.first.index + 1, loop.last.index - 1, loop.last.index})
      unit_loops_.emplace(node, &loop);
  }
}

const flow::UnitLoop* Subject::loop_run_by(flow::NodeId node) const {
  const auto found = unit_loops_.find(node);
  return found == unit_loops_.end() ? nullptr : found->second;
}

const Subject::Loop* Subject::loop_around(flow::NodeId node) const {
  return heads_[node] ? &loops_.at(heads_[node]) : nullptr;
}

flow::StoreId Subject::original_of(flow::StoreId store) const {
  const auto found = originals_.find(store);
  return found == originals_.end() ? store : found->second;
}

bool Subject::notes(flow::ExprId expr, flow::ProbeId probe) const {
  const std::vector<flow::ProbeId>& list = lists_[noted_[expr]];
  return std::binary_search(list.begin(), list.end(), probe);
}

bool Subject::notes(flow::NodeId node, flow::ProbeId probe) const {
  return std::ranges::any_of(flow::expressions(graph.nodes[node]), [&](flow::ExprId id) { return notes(id, probe); });
}

std::vector<flow::ExprId> Subject::parts_noting(flow::ExprId id, flow::ProbeId probe) const {
  const flow::Expr& expr = graph.exprs[id];
  if (!notes(id, probe)) return {};
  if (expr.op == flow::Op::call && expr.args.empty())
    return parts_noting(graph.functions[expr.id<flow::FunctionId>()].body, probe);
  const auto binds = [&](flow::ExprId arg) { return graph.exprs[arg].op == flow::Op::bind; };
  if (expr.op != flow::Op::sequence || std::ranges::any_of(expr.args, binds)) return {id};
  std::vector<flow::ExprId> parts;
  for (const flow::ExprId arg : expr.args) {
    for (const flow::ExprId part : parts_noting(arg, probe)) parts.push_back(part);
  }
  return parts;
}

const std::vector<flow::NodeId>& Subject::sites(flow::EntryId entry, flow::ProbeId probe) const {
  static const std::vector<flow::NodeId> none;
  const auto found = sites_.find({entry, probe});
  return found == sites_.end() ? none : found->second;
}

flow::NodeId Subject::end_of_loop(flow::NodeId head) const {
  const std::vector<flow::NodeId>& before = predecessors_[head];
  return !before.empty() && head <= before.back() ? before.back() : flow::NodeId();
}

UnitTypeId Subject::counted_by(flow::ExprId bound) const {
  const flow::Expr& expr = graph.exprs[bound];
  if (expr.op != flow::Op::load || graph.stores[expr.id<flow::StoreId>()].role != flow::Store::Role::count) return {};
  return UnitTypeId(expr.id<flow::StoreId>().index - model.book.variables.size());
}

std::vector<Stretch> stretches_around(const Subject& subject, flow::EntryId entry, flow::NodeId node,
                                      std::size_t most) {
  std::vector<Stretch> found;
  Stretch stretch{node, node};
  // The earliest and the latest node from which an edge leads to one after the first.
  flow::NodeId earliest = node;
  flow::NodeId latest = node;
  const auto take_in = [&](flow::NodeId inner) {
    const std::vector<flow::NodeId>& before = subject.predecessors(inner);
    if (before.empty()) return;
    earliest = std::min(earliest, before.front());
    latest = std::max(latest, before.back());
    if (subject.end_of_loop(inner)) ++stretch.loops;
  };
  while (stretch.last.index - stretch.first.index < most) {
    if (stretch.first <= earliest) found.push_back(stretch);
    if (stretch.first == subject.graph.entries[entry].start) break;
    take_in(stretch.first);
    --stretch.first.index;
    while (stretch.last < latest) take_in(flow::NodeId(++stretch.last.index));
  }
  return found;
}

}  // namespace ruleproof::steps
