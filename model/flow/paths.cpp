#include "model/flow/paths.h"

#include "model/base/one_of.h"
#include "model/flow/dataflow.h"
#include "model/flow/queries.h"
#include "model/typing/events.h"
#include "model/typing/walk.h"

namespace ruleproof::flow {
namespace {

// Goes through the expressions of a node in the order of evaluation, and collects what is noted after a given fault.
class AfterFault {
 public:
  AfterFault(const Graph& graph, ProbeId fault, std::set<ProbeId>& found)
      : graph_(graph), fault_(fault), found_(found) {}

  // Takes whether the fault can have happened before the expression, and gives whether it can have after it.
  bool visit(ExprId id, bool failed) {
    const Expr& expr = graph_.exprs[id];
    if (!expr.fails && !(failed && expr.notes)) return failed;
    if (const auto known = visited_.find({id, failed}); known != visited_.end()) return known->second;
    return visited_[{id, failed}] = visit_content(expr, failed);
  }

 private:
  bool visit_content(const Expr& expr, bool failed) {
    if (expr.op == Op::conditional) {
      failed = visit(expr.args[0], failed);
      const bool in_then = visit(expr.args[1], failed);
      return visit(expr.args[2], failed) || in_then;
    }
    for (const ExprId arg : expr.args) failed = visit(arg, failed);
    if (expr.op == Op::sum || expr.op == Op::exists) return visit(expr.args[2], failed);
    if (expr.op == Op::search) return visit(expr.args[4], failed);
    if (expr.op == Op::call) return visit(graph_.functions[expr.id<FunctionId>()].body, failed);
    if (expr.op == Op::note && failed) found_.insert(expr.id<ProbeId>());
    return failed || (expr.op == Op::fail && expr.id<ProbeId>() == fault_);
  }

  const Graph& graph_;
  ProbeId fault_;
  std::set<ProbeId>& found_;
  std::map<std::pair<ExprId, bool>, bool> visited_;
};

// The faults that an expression does not catch: an `attempt` does not count as failing.
bool add_uncaught(const Expr& expr, std::set<ProbeId>& faults) {
  if (expr.op == Op::fail && expr.id<ProbeId>()) faults.insert(expr.id<ProbeId>());
  return expr.fails;
}

}  // namespace

std::vector<NodeId> open_successors(const Graph& graph, const Node& node) {
  const auto* branch = std::get_if<Branch>(&node.what);
  if (branch == nullptr || !graph.exprs[branch->condition].range.single()) return successors(node);
  return {graph.exprs[branch->condition].range.lo != 0 ? node.next : branch->otherwise};
}

std::vector<NodeId> nodes_from(const Graph& graph, const Entry& entry, const std::vector<NodeId>& starts) {
  return View(graph, entry, View::Direction::forward, View::Edges::open).reached(starts);
}

std::set<ProbeId> probes_in(const Graph& graph, const std::vector<NodeId>& nodes) {
  std::set<ProbeId> probes;
  std::vector<ExprId> roots;
  for (const NodeId id : nodes) {
    for (const ExprId expr : expressions(graph.nodes[id])) roots.push_back(expr);
    const auto* choice = std::get_if<Choice>(&graph.nodes[id].what);
    if (choice != nullptr && choice->dead_end) probes.insert(choice->dead_end);
  }
  walk(graph, roots, [&](const Expr& expr) {
    if (expr.op == Op::note) probes.insert(expr.id<ProbeId>());
  });
  return probes;
}

std::set<FaultSite> fault_sites(const Graph& graph, const Entry& entry) {
  std::set<FaultSite> sites;
  Gatherer<ProbeId> uncaught(graph, add_uncaught);
  for (const NodeId id : nodes_from(graph, entry, {entry.start})) {
    std::set<ProbeId> faults;
    for (const ExprId expr : expressions(graph.nodes[id])) uncaught.gather(expr, faults);
    const auto* choice = std::get_if<Choice>(&graph.nodes[id].what);
    if (choice != nullptr && choice->dead_end) faults.insert(choice->dead_end);
    for (const ProbeId fault : faults) sites.emplace(id, fault);
  }
  return sites;
}

std::set<ProbeId> probes_beyond(const Graph& graph, const Entry& entry, const std::set<FaultSite>& sites) {
  std::vector<NodeId> starts;
  for (const FaultSite& site : sites) {
    for (const NodeId next : successors(graph.nodes[site.first])) starts.push_back(next);
  }
  std::set<ProbeId> found = probes_in(graph, nodes_from(graph, entry, starts));
  std::map<ProbeId, AfterFault> searches;
  for (const auto& [node, fault] : sites) {
    AfterFault& search = searches.try_emplace(fault, graph, fault, found).first->second;
    // A choice evaluates its expressions again for each further option.
    const int rounds = std::holds_alternative<Choice>(graph.nodes[node].what) ? 2 : 1;
    bool failed = false;
    for (int round = 0; round < rounds; ++round) {
      for (const ExprId expr : expressions(graph.nodes[node])) failed = search.visit(expr, failed);
    }
  }
  return found;
}

std::map<ProbeId, std::set<ProbeId>> skipped_probes(const Graph& graph, const Entry& entry) {
  std::vector<ExprId> roots;
  for (const NodeId id : nodes_from(graph, entry, {entry.start})) {
    for (const ExprId expr : expressions(graph.nodes[id])) roots.push_back(expr);
  }
  std::map<ProbeId, std::set<ProbeId>> skipped;
  Gatherer<ProbeId> uncaught(graph, add_uncaught);
  walk(graph, roots, [&](const Expr& expr) {
    if (expr.op != Op::attempt || !expr.notes) return;
    std::set<ProbeId> faults;
    uncaught.gather(expr.args[0], faults);
    for (const ProbeId fault : faults) AfterFault(graph, fault, skipped[fault]).visit(expr.args[0], false);
  });
  return skipped;
}

bool always_ends(const typed::Book& book, RoutineId play) {
  bool ends = true;
  std::set<EventId> announced;
  std::set<RoutineId> seen;
  const std::function<void(const typed::Stmt&)> visit = [&](const typed::Stmt& stmt) {
    std::visit(
        Overloaded{[&](const typed::While&) { ends = false; },
                   [&](const typed::Jump& jump) {
                     if (jump.target && book.stmts[jump.target].span.begin <= stmt.span.begin) ends = false;
                   },
                   [&](const typed::Do& call) {
                     if (seen.insert(call.routine).second)
                       typed::walk_statements(book, book.routines[call.routine].body, visit);
                   },
                   [&](const typed::Announce& announce) {
                     if (!announced.insert(announce.event).second) return;
                     ends = ends && !typed::may_echo_for_ever(book, announce.event);
                     for (const RoutineId trigger : book.events[announce.event].triggers) {
                       if (ends && seen.insert(trigger).second)
                         typed::walk_statements(book, book.routines[trigger].body, visit);
                     }
                   },
                   [](const OneOf<typed::Assign, typed::Let, typed::If, typed::For, typed::Repeat, typed::Pick,
                                  typed::Choose, typed::AnyOrder, typed::Roll, typed::Check, typed::Move> auto&) {}},
        stmt.what);
  };
  typed::walk_statements(book, book.routines[play].body, visit);
  return ends;
}

}  // namespace ruleproof::flow
