// Guards flow forward from the start of the turn. Where two ways meet, only those of both remain, each as stale as on
// either way. They can only get fewer and staler, so the flow comes to rest.
#include "solver/states/symmetry/turn.h"

#include "model/flow/paths.h"

namespace ruleproof::symmetry {
namespace {

Guards on_leaving(const flow::Node& node, flow::NodeId next, Guards guards) {
  for (const flow::StoreId store : stores_written(node)) {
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

// Each `for` and `repeat` has one node that steps its counter, and each `any order` one that uses up an item. A book's
// own `n += 1` does not look like the first, as it could pass its range and so is checked.
bool runs_a_loop_out(const flow::Graph& graph, const flow::Node& node) {
  if (const auto* choice = std::get_if<flow::Choice>(&node.what)) return choice->of == flow::Choice::Of::order;
  const auto* assign = std::get_if<flow::Assign>(&node.what);
  if (assign == nullptr || assign->offset) return false;
  const flow::Expr& value = graph.exprs[assign->value];
  if (value.op != flow::Op::add && value.op != flow::Op::subtract) return false;
  const flow::Expr& counter = graph.exprs[value.args[0]];
  return counter.op == flow::Op::load && counter.id<flow::StoreId>() == assign->store &&
         graph.exprs[value.args[1]].range == Interval{1, 1};
}

}  // namespace

std::vector<flow::StoreId> stores_written(const flow::Node& node) {
  std::vector<flow::StoreId> stores;
  std::visit(Overloaded{[&](const flow::Assign& what) { stores = {what.store}; },
                        [&](const flow::Fill& what) { stores = {what.store}; },
                        [&](const flow::Roll& what) { stores = {what.store}; },
                        [&](const flow::Choice& what) {
                          for (const flow::ChoiceBinder& binder : what.binders) stores.push_back(binder.store);
                        },
                        [](const flow::Mark&) {}, [](const flow::Effect&) {}, [](const flow::Branch&) {},
                        [](const flow::End&) {}},
             node.what);
  return stores;
}

// The loop's last node steps the cursor and goes back to its head, and the one before asks whether a unit is left.
UnitTurn::UnitTurn(const flow::Graph& graph, const flow::UnitLoop& loop)
    : graph(graph), loop(loop), before(graph.nodes[loop.last].next), after(loop.last.index - 1) {
  for (std::set<flow::NodeId> pending{before}; !pending.empty();) {
    const flow::NodeId id = pending.extract(pending.begin()).value();
    for (const flow::NodeId next : flow::open_successors(graph, graph.nodes[id])) {
      leaves_loop = leaves_loop || next <= before || after < next;
      if (next <= before || after <= next) continue;
      const Guards arriving = id == before ? Guards() : on_leaving(graph.nodes[id], next, nodes[id]);
      const auto [known, is_new] = nodes.try_emplace(next, arriving);
      const Guards common = in_common(known->second, arriving);
      if (is_new || std::exchange(known->second, common) != common) pending.insert(next);
    }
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
