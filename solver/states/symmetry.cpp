// A book cannot name or compare the numbers of its units, and folds, pools and choices take in every unit. So numbers
// show only in the order of a `for`, and a type is interchangeable if any two turns of each `for` over it commute: each
// write touches the turn's own unit alone, or is one of a kind that commutes, and no other turn can tell that it was
// made.
#include "solver/states/symmetry.h"

#include <map>

#include "model/flow/queries.h"
#include "solver/states/symmetry/unseen.h"

namespace ruleproof::symmetry {
namespace {

using typed::Op;

constexpr std::size_t most_pairs = 4'000'000;

bool same_store(const Access& a, const Access& b) { return a.variable == b.variable && a.local == b.local; }

// In the turns of two different units.
bool may_overlap(const Access& a, const Access& b) {
  if (!same_store(a, b)) return false;
  for (std::size_t position = 0; position < a.indexes.size(); ++position) {
    const Access::Index& x = a.indexes[position];
    const Access::Index& y = b.indexes[position];
    if ((x.is_cursor && y.is_cursor) || (x.constant && y.constant && x.constant != y.constant)) return false;
  }
  return true;
}

// Apart from plain sums, only the first of two writes may change anything, which shows if their steps differ.
bool commute(const Write& a, const Write& b) {
  const bool is_sum = (a.kind == Write::Kind::raise || a.kind == Write::Kind::lower) && !a.bound;
  return a.kind != Write::Kind::other && a.kind == b.kind && a.bound == b.bound && (is_sum || a.steps == b.steps);
}

struct Verdict {
  bool order_free = true;
  bool entangled = false;
  bool may_stick = false;
  // It is order-free only where these have not changed since the last checkpoint.
  std::set<VariableId> checked_before;
};

class LoopJudge {
 public:
  LoopJudge(const Model& model, const flow::Entry& entry, const Observed& observed,
            const std::set<std::string>& watched)
      : model_(model), book_(model.book), entry_(entry), observed_(observed), watched_(watched) {}

  Verdict judge(const typed::For& loop, UnitTypeId type) {
    type_ = type;
    verdict_ = {};
    for (std::size_t binder = 0; binder < loop.binders.list.size() && verdict_.order_free; ++binder) {
      const typed::Domain& domain = loop.binders.list[binder].domain;
      if (domain.kind != typed::Domain::Kind::whole || domain.type.unit != type) continue;
      turn_ = turn_of(model_, loop, binder);
      if (!observed_.probes.empty()) add_properties();
      verdict_.order_free = !turn_.unruly && !mixes_dice_and_choices() && writes_commute();
      verdict_.may_stick = verdict_.may_stick || turn_.may_stick;
    }
    // What earlier turns have added to something shared would shape the loops of states within this one.
    if (verdict_.may_stick && verdict_.entangled) verdict_.order_free = false;
    return verdict_;
  }

 private:
  // Whoever chooses later has seen more of the dice.
  bool mixes_dice_and_choices() const {
    return observed_.odds && int{turn_.rolls} + int{turn_.player_chooses} + int{turn_.outside_chooses} > 1;
  }

  bool writes_commute() {
    if (turn_.writes.size() * (turn_.writes.size() + turn_.reads.size()) > most_pairs) return false;
    for (const Write& write : turn_.writes) {
      for (const Write& other : turn_.writes) {
        if (!may_overlap(write, other)) continue;
        if (!commute(write, other)) return false;
        verdict_.entangled = true;
      }
      std::set<std::size_t> cleared;
      for (const Read& read : turn_.reads) {
        if (!may_overlap(write, read) || !cleared.insert(read.reader).second) continue;
        if (!is_unseen(book_, write, turn_.readers[read.reader])) return false;
      }
    }
    return true;
  }

  void add_properties() {
    for (const auto& [property, scope] : turn_.checks) add_condition(book_.properties[property], scope);
    for (const typed::Property& property : book_.properties) {
      if (turn_.steps.empty() || property.kind == typed::Property::Kind::check) continue;
      if (property.play && property.play != entry_.play) continue;
      if (property.goal) {
        if (matters(property)) add_promise(property);
      } else if (property.moment == typed::Property::Moment::checkpoints && matters(property)) {
        add_checkpoint(property.condition, property.kind == typed::Property::Kind::possible);
      }
      for (const auto& [step, scope] : turn_.steps) {
        if (property.routine == step) add_condition(property, scope);
      }
    }
    for (const auto& [step, scope] : turn_.steps) add_markers(step);
  }

  bool notes(typed::ExprId expr) const {
    Turn scratch;
    ReadFinder finder(book_, scratch);
    finder.add({.exprs = {expr}});
    return finder.noting > 0 || scratch.unruly;
  }

  bool matters(const typed::Property& property) const {
    return watched_.contains(property.name) || notes(property.condition) || notes(property.goal);
  }

  void add_condition(const typed::Property& property, const Scope* scope) {
    if (matters(property)) ReadFinder(book_, turn_).add({.exprs = {property.condition}, .scope = scope});
  }

  // Whether a fault can still be reached from a checkpoint depends on whose turn is yet to come. That decides a `can
  // reach`; but a `leads to` is broken within the loop only if it is after it, too.
  void add_promise(const typed::Property& property) {
    if (property.kind == typed::Property::Kind::can_reach) turn_.unruly = true;
    const std::vector<typed::ExprId> exprs{property.condition, property.goal};
    for (const LocalId param : property.params) {
      if (book_.locals[param].type.unit == type_ && looks_at_one_unit(param, exprs)) return;
    }
    ReadFinder(book_, turn_).add({.exprs = exprs});
  }

  void add_markers(RoutineId step) {
    for (const Write& write : turn_.writes) {
      if (write.variable && book_.variables[write.variable].must_clear_by == step) turn_.unruly = true;
    }
  }

  // The condition is sought to be `wanted`. If that is so when it is so of some one unit, the order does not matter, as
  // long as each state that a unit is left in has passed a checkpoint.
  void add_checkpoint(typed::ExprId id, bool wanted) {
    const typed::Expr& expr = book_.exprs[id];
    const bool connects = expr.op == Op::logical_and || expr.op == Op::logical_or || expr.op == Op::implies;
    if (expr.op == Op::logical_not) return add_checkpoint(expr.args[0], !wanted);
    if (expr.op == Op::def && expr.args.empty()) return add_checkpoint(book_.defs[expr.id<DefId>()].body, wanted);
    if (expr.op == (wanted ? Op::some : Op::all) && looks_unit_by_unit(expr)) return;
    if (!connects || expr.args.size() != 2 || turn_.unruly) {
      ReadFinder(book_, turn_).add({.exprs = {id}});
    } else if (expr.op == (wanted ? Op::logical_or : Op::logical_and) && !notes(expr.args[0]) && !notes(expr.args[1])) {
      for (const typed::ExprId part : expr.args) add_checkpoint(part, wanted);
    } else {
      ReadFinder(book_, turn_).add({.exprs = {expr.args[0]}});
      add_checkpoint(expr.args[1], wanted);
    }
  }

  bool looks_unit_by_unit(const typed::Expr& fold) {
    const typed::Binder& binder = fold.binders.list[0];
    if (fold.binders.list.size() != 1 || binder.domain.kind != typed::Domain::Kind::whole) return false;
    return binder.domain.type.unit == type_ && looks_at_one_unit(binder.local, {fold.binders.where, fold.args[0]});
  }

  bool looks_at_one_unit(LocalId unit, const std::vector<typed::ExprId>& exprs) {
    Turn look;
    ReadFinder finder(book_, look);
    const Scope* scope = finder.declare({.kind = Scope::Kind::cursor, .local = unit});
    finder.add({.exprs = exprs, .scope = scope});
    std::set<VariableId> variables;
    bool sees_writes = false;
    for (const Read& read : look.reads) {
      variables.insert(read.variable);
      for (const Write& write : turn_.writes) {
        if (!same_store(write, read)) continue;
        if (may_overlap(write, read) || write.steps.empty()) return false;
        sees_writes = true;
      }
    }
    if (look.unruly || !sees_writes) return false;
    verdict_.checked_before.insert(variables.begin(), variables.end());
    verdict_.entangled = true;
    return true;
  }

  const Model& model_;
  const typed::Book& book_;
  const flow::Entry& entry_;
  const Observed& observed_;
  const std::set<std::string>& watched_;
  UnitTypeId type_;
  Turn turn_;
  Verdict verdict_;
};

// Whether a run can enter the loop after assigning one of the variables, with no checkpoint in between.
bool changes_before(const flow::Graph& graph, const flow::Entry& entry, const flow::UnitLoop& loop,
                    const std::set<VariableId>& variables) {
  std::vector<flow::NodeId> open;
  std::vector<bool> seen(graph.nodes.size());
  const auto inside = [&](flow::NodeId node) { return loop.first <= node && node <= loop.last; };
  for (std::size_t index = entry.start.index; index <= entry.last.index; ++index) {
    const auto* assign = std::get_if<flow::Assign>(&graph.nodes[flow::NodeId(index)].what);
    if (assign != nullptr && variables.contains(VariableId(assign->store.index)) && !inside(flow::NodeId(index))) {
      open.emplace_back(index);
    }
  }
  while (!open.empty()) {
    const flow::NodeId node = open.back();
    open.pop_back();
    if (inside(node)) return true;
    const auto* mark = std::get_if<flow::Mark>(&graph.nodes[node].what);
    if (mark != nullptr && mark->kind == flow::Mark::Kind::end) continue;
    for (const flow::NodeId next : flow::successors(graph.nodes[node])) {
      if (!seen[next.index]) open.push_back(next);
      seen[next.index] = true;
    }
  }
  return false;
}

}  // namespace
}  // namespace ruleproof::symmetry

namespace ruleproof {

Symmetry find_symmetry(const Model& model, const flow::Entry& entry, const Observed& observed) {
  Symmetry found{std::vector<bool>(model.book.unit_types.size(), true), {}};
  std::set<std::string> watched;
  for (std::size_t probe = 0; probe < observed.probes.size(); ++probe) {
    if (observed.probes[probe]) watched.insert(model.graph.probes[flow::ProbeId(probe)].subject);
  }
  for (const flow::Whenever& whenever : entry.whenevers) {
    if (observed.probes.empty() || !observed.probes[whenever.premise.index]) continue;
    watched.insert(model.book.properties[whenever.property].name);
    const std::vector<LocalId>& params = model.book.properties[whenever.property].params;
    const auto units = std::count_if(params.begin(), params.end(), [&](LocalId param) {
      return static_cast<bool>(model.book.locals[param].type.unit);
    });
    found.followed = std::max(found.followed, static_cast<std::size_t>(units));
  }
  symmetry::LoopJudge judge(model, entry, observed, watched);
  std::map<std::pair<typed::StmtId, UnitTypeId>, symmetry::Verdict> verdicts;
  for (const flow::UnitLoop& loop : entry.unit_loops) {
    const auto [place, is_new] = verdicts.try_emplace({loop.stmt, loop.type});
    symmetry::Verdict& verdict = place->second;
    if (found.interchangeable[loop.type.index]) {
      // The other kind of loop only lists the members of an `any order`.
      const auto* written = std::get_if<typed::For>(&model.book.stmts[loop.stmt].what);
      if (is_new && written != nullptr) verdict = judge.judge(*written, loop.type);
      found.interchangeable[loop.type.index] =
          verdict.order_free && (verdict.checked_before.empty() ||
                                 !symmetry::changes_before(model.graph, entry, loop, verdict.checked_before));
    }
    found.entangled.push_back(verdict.entangled);
    found.may_stick = found.may_stick || (verdict.order_free && verdict.may_stick);
  }
  return found;
}

}  // namespace ruleproof
