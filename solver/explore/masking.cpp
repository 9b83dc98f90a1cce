#include "solver/explore/masking.h"

#include "model/flow/queries.h"

namespace ruleproof {

FaultMasking::FaultMasking(const Task& task, Symmetry symmetry)
    : task_(task),
      graph_(task.model.graph),
      entry_(graph_.entries[task.scenario.entry]),
      symmetry_(std::move(symmetry)) {
  const std::vector<bool>& types = symmetry_.interchangeable;
  if (std::find(types.begin(), types.end(), true) == types.end()) return;
  std::vector<flow::ExprId> roots;
  std::vector<flow::ExprId> in_coupled_loops;
  for (std::size_t index = entry_.start.index; index <= entry_.last.index; ++index) {
    for (const flow::ExprId expr : flow::expressions(graph_.nodes[flow::NodeId(index)])) roots.push_back(expr);
  }
  for (const flow::OutcomeValue& outcome : entry_.outcomes) roots.push_back(outcome.value);
  for (std::size_t index = 0; index < entry_.unit_loops.size(); ++index) {
    const flow::UnitLoop& loop = entry_.unit_loops[index];
    if (!symmetry_.faults_depend_on_order[index] || !types[loop.type.index]) continue;
    for (std::size_t node = loop.first.index; node <= loop.last.index; ++node) {
      for (const flow::ExprId expr : flow::expressions(graph_.nodes[flow::NodeId(node)])) {
        in_coupled_loops.push_back(expr);
      }
    }
  }
  for (const std::vector<flow::ExprId>* exprs : {&roots, &in_coupled_loops}) {
    flow::walk(graph_, *exprs, [&](const flow::Expr& expr) {
      if (expr.op != flow::Op::attempt || depth_of(expr.args[0]) == 0) return;
      attempts_.push_back({.depth = exprs == &roots ? depth_of(expr.args[0]) : every_unit});
      add_probes(attempts_.back(), {}, {expr.args.data(), 1});
    });
  }
}

// How deeply the folds over interchangeable units are nested that a fault can leave.
std::size_t FaultMasking::depth_of(flow::ExprId id) {
  const flow::Expr& expr = graph_.exprs[id];
  if (!expr.fails) return 0;
  if (const auto found = depths_.find(id); found != depths_.end()) return found->second;
  std::size_t depth = expr.op == flow::Op::call ? depth_of(graph_.functions[expr.id<flow::FunctionId>()].body) : 0;
  for (const flow::ExprId arg : expr.args) depth = std::max(depth, depth_of(arg));
  if (expr.op == flow::Op::sum || expr.op == flow::Op::exists) {
    const UnitTypeId type = graph_.stores[expr.id<flow::StoreId>()].type.unit;
    if (type && symmetry_.interchangeable[type.index]) ++depth;
  }
  return depths_[id] = depth;
}

std::size_t FaultMasking::depth_of(const flow::Node& node) {
  std::size_t depth = 0;
  bool fails = false;
  for (const flow::ExprId expr : flow::expressions(node)) {
    depth = std::max(depth, depth_of(expr));
    fails = fails || graph_.exprs[expr].fails;
  }
  const auto* choice = std::get_if<flow::Choice>(&node.what);
  if (choice == nullptr || !fails) return depth;
  for (const flow::ChoiceBinder& binder : choice->binders) {
    const UnitTypeId type = graph_.stores[binder.store].type.unit;
    if (type && symmetry_.interchangeable[type.index]) ++depth;
  }
  return depth;
}

void FaultMasking::add_probes(FaultScope& scope, flow::NodeId node, std::span<const flow::ExprId> roots) const {
  flow::walk(graph_, roots, [&](const flow::Expr& expr) {
    if (expr.op != flow::Op::note && expr.op != flow::Op::fail) return;
    const auto probe = expr.id<flow::ProbeId>();
    if (!probe) return;
    scope.notes.push_back(probe);
    if (expr.op == flow::Op::fail) scope.faults.emplace_back(node, probe);
  });
}

// The outermost loop over interchangeable units around the node, or else the node alone.
const FaultMasking::FaultScope& FaultMasking::scope_around(flow::NodeId node) {
  flow::NodeId first = node;
  flow::NodeId last = node;
  for (const flow::UnitLoop& loop : entry_.unit_loops) {
    if (!symmetry_.interchangeable[loop.type.index] || node < loop.first || loop.last < node) continue;
    first = std::min(first, loop.first);
    last = std::max(last, loop.last);
  }
  const auto [place, is_new] = scopes_.try_emplace(first);
  FaultScope& scope = place->second;
  for (flow::NodeId inner = first; is_new && inner <= last; ++inner.index) {
    std::size_t depth = depth_of(graph_.nodes[inner]);
    for (std::size_t index = 0; index < entry_.unit_loops.size(); ++index) {
      const flow::UnitLoop& loop = entry_.unit_loops[index];
      if (!symmetry_.interchangeable[loop.type.index] || inner < loop.first || loop.last < inner) continue;
      depth += symmetry_.faults_depend_on_order[index] ? every_unit : 1;
    }
    scope.depth = std::max(scope.depth, std::min(depth, every_unit));
    add_probes(scope, inner, flow::expressions(graph_.nodes[inner]));
    const auto* choice = std::get_if<flow::Choice>(&graph_.nodes[inner].what);
    if (choice != nullptr && choice->dead_end) {
      scope.notes.push_back(choice->dead_end);
      scope.faults.emplace_back(inner, choice->dead_end);
    }
  }
  return scope;
}

std::size_t FaultMasking::places_needed(const Evidence& found, const std::vector<bool>& open) {
  const auto sighted = [&](flow::ProbeId probe) { return found.sighted(probe) || task_.known.sighted(probe); };
  const auto any_open = [&](const FaultScope& scope) {
    return std::any_of(scope.notes.begin(), scope.notes.end(), [&](flow::ProbeId probe) { return open[probe.index]; });
  };
  std::size_t places = symmetry_.followed;
  for (const auto& [node, probe] : found.faults) {
    const FaultScope& scope = scope_around(node);
    const bool may_hide_a_fault = std::any_of(scope.faults.begin(), scope.faults.end(), [&](const auto& fault) {
      return !found.faults.contains(fault) && (!task_.known.proofs.contains(fault.second) || sighted(fault.second));
    });
    if (may_hide_a_fault || symmetry_.turn_may_not_end || any_open(scope)) places = std::max(places, scope.depth);
  }
  for (const FaultScope& scope : attempts_) {
    const bool failed =
        std::any_of(scope.faults.begin(), scope.faults.end(), [&](const auto& fault) { return sighted(fault.second); });
    if (failed && any_open(scope)) places = std::max(places, scope.depth);
  }
  return places;
}

}  // namespace ruleproof
