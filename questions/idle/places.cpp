#include "questions/idle/places.h"

#include <algorithm>
#include <set>

#include "model/typing/walk.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

class PlaceFinder {
 public:
  explicit PlaceFinder(const Asking& asking) : asking_(asking), book_(asking.book) {
    const flow::Graph& graph = asking.model.graph;
    for (const flow::ProbeId id : graph.probes.ids()) {
      const flow::Probe& probe = graph.probes[id];
      const bool of_use =
          probe.kind == Kind::dead_rule || probe.kind == Kind::dead_option || probe.kind == Kind::unreachable_step;
      const auto saw_it = [id](const Case& one) { return one.evidence.sighted(id); };
      if (of_use && probe.role == flow::Probe::Role::cover && std::ranges::none_of(asking.inquiry.cases, saw_it))
        unseen_.insert(probe.span);
    }
  }

  std::vector<Place> find() {
    for (const typed::Assumption& assumption : book_.assumptions) {
      asking_.outline.walk_through(assumption.condition,
                                   [this](const typed::Expr& expr) { in_assumptions_.emplace(expr.op, expr.value); });
    }
    add_routines(true);
    add_routines(false);
    add_observers();
    return std::move(places_);
  }

 private:
  void add_routines(bool in_play) {
    for (const RoutineId id : book_.routines.ids()) {
      const typed::Routine& routine = book_.routines[id];
      if (in_play != (routine.kind == typed::Routine::Kind::play || !asking_.outline.callers(id).empty())) continue;
      add({routine.when, &routine, nullptr, nullptr, in_play, false, unseen_.contains(routine.span)});
      typed::walk_statements(book_, routine.body, [&](const typed::Stmt& stmt) {
        for (const ExprId root : asking_.outline.evaluated_by({.stmt = &stmt}))
          add({root, &routine, &stmt, nullptr, in_play, false,
               unseen_.contains(routine.span) || guards_unseen(stmt, root)});
      });
    }
  }

  bool guards_unseen(const typed::Stmt& stmt, ExprId root) const {
    if (const auto* choice = std::get_if<typed::Choose>(&stmt.what)) {
      return std::ranges::any_of(choice->options, [&](const typed::Option& option) {
        return option.when == root && unseen_.contains(option.declared.span);
      });
    }
    bool found = false;
    for (const typed::Block* block : typed::blocks_in(stmt)) {
      typed::walk_statements(book_, *block, [&](const typed::Stmt& inner) {
        for (const RoutineId callee : typed::routines_run_by(book_, inner))
          found = found || unseen_.contains(book_.routines[callee].span);
      });
    }
    return found;
  }

  void add_observers() {
    for (const typed::Property& property : book_.properties) {
      add({property.condition, &property});
      add({property.goal, &property});
    }
    for (const typed::Outcome& outcome : book_.outcomes) add({outcome.value, &outcome});
    for (const typed::Assumption& assumption : book_.assumptions) add({assumption.condition});
    for (const typed::Example& example : book_.examples) {
      for (const ExprId root : example.asks) add({root, &example});
      for (const ExprId root : example.expects) add({root, &example});
    }
    for (const typed::Mirror& mirror : book_.mirrors) {
      add({mirror.when, &mirror});
      for (const typed::Mirror::Side& side : {mirror.a, mirror.b}) {
        if (const auto* def = std::get_if<DefId>(&side)) enter({.op = Op::def, .value = def->index}, false);
      }
    }
    for (const RulingId id : book_.rulings.ids()) enter({.op = Op::ruling, .value = id.index}, false);
  }

  void add(const Place& place) {
    if (!place.expr) return;
    places_.push_back(place);
    typed::walk_expression(book_, place.expr, [&](const typed::Expr& expr) { enter(expr, place.in_play); });
  }

  void enter(const typed::Expr& call, bool in_play) {
    const bool consults = call.op == Op::def || call.op == Op::ruling || call.op == Op::table;
    if (!consults || !entered_.emplace(call.op, call.value).second) return;
    const bool limits = in_assumptions_.contains({call.op, call.value});
    if (call.op == Op::def) {
      const typed::Def& def = book_.defs[call.id<DefId>()];
      add({def.body, &def, nullptr, nullptr, in_play, limits});
    } else if (call.op == Op::table) {
      add({book_.tables[call.id<TableId>()].meanwhile, &book_.tables[call.id<TableId>()]});
    } else {
      const typed::Ruling& ruling = book_.rulings[call.id<RulingId>()];
      add({ruling.meanwhile, &ruling, nullptr, nullptr, in_play, limits});
      for (const RuleId id : ruling.rules) {
        const typed::Rule& rule = book_.rules[id];
        for (const ExprId root : {rule.when, rule.value})
          add({root, &rule, nullptr, &rule, in_play, limits, unseen_.contains(rule.whole)});
      }
    }
  }

  const Asking& asking_;
  const typed::Book& book_;
  // As their probes give them: the name of a step or an option, and the whole of a rule.
  std::set<Span> unseen_;
  std::set<std::pair<Op, Value>> in_assumptions_;
  std::set<std::pair<Op, Value>> entered_;
  std::vector<Place> places_;
};

}  // namespace

std::vector<Place> places_of(const Asking& asking) { return PlaceFinder(asking).find(); }

void for_each_part(const typed::Expr& expr, const std::function<void(ExprId)>& visit) {
  for (const typed::Binder& binder : expr.binders.list) std::ranges::for_each(binder.domain.items, visit);
  if (expr.binders.where) visit(expr.binders.where);
  std::ranges::for_each(expr.args, visit);
}

bool has_part(const typed::Book& book, ExprId root, const std::function<bool(const typed::Expr&)>& wanted) {
  bool found = false;
  typed::walk_expression(book, root, [&](const typed::Expr& expr) { found = found || wanted(expr); });
  return found;
}

}  // namespace ruleproof::questions
