// Guards flow forward from the start of the turn. Where two ways meet, only those of both remain, each as stale as on
// either way. They can only get fewer and staler, so the flow comes to rest.
#include "solver/states/symmetry/turn.h"

#include <utility>

#include "model/flow/dataflow.h"
#include "model/flow/paths.h"

namespace ruleproof::symmetry {
namespace {

Guards on_leaving(const flow::Node& node, flow::NodeId next, Guards guards) {
  for (const flow::StoreId store : flow::written_by(node)) {
    for (auto& [condition, guard] : guards) guard.stale.insert(store);
  }
  const auto* branch = std::get_if<flow::Branch>(&node.what);
  if (branch != nullptr && node.next != branch->otherwise) guards[branch->condition] = {.held = next == node.next};
  if (const auto* choice = std::get_if<flow::Choice>(&node.what)) guards[choice->where] = {};
  return guards;
}

Guards in_common(const Guards& a, const Guards& b) {
  Guards both;
  for (const auto& [condition, guard] : a) {
    const auto other = b.find(condition);
    if (other == b.end() || other->second.held != guard.held) continue;
    (both[condition] = guard).stale.insert(other->second.stale.begin(), other->second.stale.end());
  }
  return both;
}

// Each `for` and `repeat` has one node that steps its counter, and each `any order` and `choose some` one that uses up
// an item. A book's own `n += 1` does not look like the first, as it could pass its range and so is checked.
bool runs_a_loop_out(const flow::Graph& graph, const flow::Node& node) {
  if (const auto* choice = std::get_if<flow::Choice>(&node.what))
    return choice->of == flow::Choice::Of::order || choice->of == flow::Choice::Of::subset;
  const auto* assign = std::get_if<flow::Assign>(&node.what);
  if (assign == nullptr || assign->offset) return false;
  const flow::Expr& value = graph.exprs[assign->value];
  if (value.op != flow::Op::add && value.op != flow::Op::subtract) return false;
  const flow::Expr& counter = graph.exprs[value.args[0]];
  return counter.op == flow::Op::load && counter.id<flow::StoreId>() == assign->store &&
         graph.exprs[value.args[1]].range == Interval{1, 1};
}

}  // namespace

// The loop's last node steps the cursor and goes back to its head, and the one before asks whether a unit is left.
UnitTurn::UnitTurn(const flow::Graph& graph, const flow::UnitLoop& loop)
    : graph(graph), loop(loop), before(graph.nodes[loop.last].next), after(loop.last.index - 1) {
  const flow::NodeId last(after.index - 1);
  const flow::View view(graph, before, last, flow::View::Direction::forward, flow::View::Edges::open);
  const auto transfer = [&](flow::NodeId id, flow::NodeId next, const Guards& held) {
    return on_leaving(graph.nodes[id], next, held);
  };
  const auto join = [](Guards& known, const Guards& arriving) {
    const Guards common = in_common(known, arriving);
    return std::exchange(known, common) != common;
  };
  std::vector<std::optional<Guards>> guards = flow::fixed_point(view, {before}, Guards(), transfer, join);
  for (const flow::NodeId id : flow::nodes_between(before, last)) {
    std::optional<Guards>& held = guards[view.position(id)];
    if (!held) continue;
    if (id != before) nodes[id] = std::move(*held);
    for (const flow::NodeId next : flow::open_successors(graph, graph.nodes[id]))
      leaves_loop = leaves_loop || next <= before || after < next;
  }
  int open_loops = 0;
  for (flow::NodeId id(before.index + 1); id < after; ++id.index) {
    const flow::Node& node = graph.nodes[id];
    const auto* mark = std::get_if<flow::Mark>(&node.what);
    open_loops += int{mark != nullptr && mark->kind == flow::Mark::Kind::loop} - int{runs_a_loop_out(graph, node)};
    if (const auto* fill = std::get_if<flow::Fill>(&node.what); fill != nullptr && fill->from)
      originals[fill->store] = fill->from;
  }
  may_not_end = open_loops > 0;
}

// Stores are numbered in the order in which they are declared.
bool UnitTurn::owns(flow::StoreId store) const {
  return loop.cursor < store && graph.stores[store].role == flow::Store::Role::local;
}

flow::StoreId UnitTurn::original(flow::StoreId store) const {
  const auto found = originals.find(store);
  return found == originals.end() ? store : found->second;
}

}  // namespace ruleproof::symmetry
