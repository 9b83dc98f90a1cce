// A unit can be its own target; or a side harms itself in one use of a step, whose other uses harm the enemy.
#include <fmt/core.h>

#include "questions/asking/trial.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

struct SelfPick {
  const Site* site;
  LocalId actor;
  LocalId target;
  ConjectureId never;
};

// One use of a step: by one side, or from one `do`.
struct StepUse {
  std::string name;
  const Site* site;
  ConjectureId never_own;
  ConjectureId never_enemy;
};

// Rules that compare the two anywhere have thought of their being one.
bool are_compared(const Asking& asking, LocalId a, LocalId b) {
  const auto is_either = [&](ExprId id) {
    const typed::Expr& expr = asking.book.exprs[id];
    return expr.op == Op::local && (expr.id<LocalId>() == a || expr.id<LocalId>() == b);
  };
  return std::ranges::any_of(asking.book.exprs, [&](const typed::Expr& expr) {
    return (expr.op == Op::equal || expr.op == Op::not_equal) && std::ranges::all_of(expr.args, is_either);
  });
}

// The same, where the pick's condition does it in a def or a ruling.
bool compares_units(const Asking& asking, ExprId condition) {
  bool compares = false;
  asking.outline.walk_through(condition, [&](const typed::Expr& expr) {
    const auto is_unit = [&](ExprId id) {
      return asking.book.exprs[id].op == Op::local && asking.book.exprs[id].type.kind == TypeKind::unit;
    };
    compares =
        compares || ((expr.op == Op::equal || expr.op == Op::not_equal) && std::ranges::all_of(expr.args, is_unit));
  });
  return compares;
}

void add_self_picks(const Asking& asking, Conjectures& c, const Site& site, std::vector<SelfPick>& picks) {
  if (compares_units(asking, site.as<typed::Pick>()->binders.where)) return;
  for (const typed::Binder& binder : site.as<typed::Pick>()->binders.list) {
    const Type& type = binder.domain.type;
    const auto actor = std::find_if(site.locals.rbegin(), site.locals.rend(), [&](LocalId id) {
      const typed::Local& local = asking.book.locals[id];
      return local.type.kind == TypeKind::unit && local.type.unit == type.unit;
    });
    if (type.kind != TypeKind::unit || actor == site.locals.rend() || are_compared(asking, *actor, binder.local))
      continue;
    const ExprId differ = c.test(Op::not_equal, {c.local(*actor), c.local(binder.local)});
    picks.push_back({&site, *actor, binder.local, c.of_picked(site.id, differ)});
  }
}

bool same_enum(const Type& a, const Type& b) {
  return a.kind == TypeKind::enumeration && b.kind == a.kind && a.enumeration == b.enumeration;
}

// Whose unit or cell an assignment changes, as a value of the side's type; nothing if that is not clear.
ExprId victim_of(const Asking& asking, Conjectures& c, const Site& site, const Type& side) {
  const typed::Variable& written = asking.book.variables[asking.outline.written_by(site)];
  const std::vector<ExprId>& indexes = asking.book.exprs[site.as<typed::Assign>()->target].args;
  if (!written.owner) return indexes.size() == 1 && same_enum(written.indexes[0], side) ? indexes[0] : ExprId();
  for (const VariableId id : asking.book.unit_types[written.owner].fields) {
    const typed::Variable& field = asking.book.variables[id];
    if (same_enum(field.type, side) && field.indexes.size() == 1 && asking.outline.writers(id).empty())
      return c.cell(id, {indexes[0]});
  }
  return {};
}

std::vector<StepUse> uses_by_each_side(const Asking& asking, Conjectures& c, const Site& site) {
  const std::vector<LocalId>& params = asking.book.routines[site.routine].params;
  if (params.empty() || !asking.outline.written_by(site)) return {};
  const Type& side = asking.book.locals[params[0]].type;
  const ExprId victim = victim_of(asking, c, site, side);
  if (!victim || side.range.size() != 2) return {};
  std::vector<StepUse> uses;
  for (const Value value : {0, 1}) {
    const auto never = [&](Op op) {
      const ExprId actor = c.local(params[0]);
      return c.before(site.id, c.test(Op::implies, {c.is(actor, value), c.test(op, {victim, actor})}));
    };
    uses.push_back({asking.book.enums[side.enumeration].values[value], &site, never(Op::not_equal), never(Op::equal)});
  }
  return uses;
}

// Of a step that is told both who acts and who suffers.
std::vector<StepUse> uses_by_each_call(const Asking& asking, Conjectures& c, RoutineId id) {
  const std::vector<LocalId>& params = asking.book.routines[id].params;
  if (params.size() < 2 || asking.book.routines[id].event ||
      !same_enum(asking.book.locals[params[0]].type, asking.book.locals[params[1]].type))
    return {};
  std::vector<StepUse> uses;
  for (const typed::StmtId call : asking.outline.callers(id)) {
    const Site& site = asking.outline.site(call);
    const std::vector<ExprId>& args = site.as<typed::Do>()->args;
    const auto never = [&](Op op) { return c.before(call, c.test(op, {args[0], args[1]})); };
    uses.push_back(
        {asking.model.sources.quote(asking.book.exprs[args[0]].span), &site, never(Op::not_equal), never(Op::equal)});
  }
  return uses;
}

}  // namespace

Pending ask_acts_on_itself(const Asking& asking, Conjectures& conjectures) {
  std::vector<SelfPick> picks;
  std::vector<std::pair<RoutineId, std::vector<StepUse>>> steps;
  for (const Site& site : asking.outline.sites()) {
    if (site.as<typed::Pick>()) add_self_picks(asking, conjectures, site, picks);
    steps.emplace_back(site.routine, uses_by_each_side(asking, conjectures, site));
  }
  for (const RoutineId id : asking.book.routines.ids())
    steps.emplace_back(id, uses_by_each_call(asking, conjectures, id));
  return [&asking, picks, steps](const Trial& trial) {
    const typed::Book& book = asking.book;
    std::vector<Finding> questions;
    std::set<RoutineId> asked;
    for (const SelfPick& pick : picks) {
      if (!trial.broken(pick.never) || !asked.insert(pick.site->routine).second) continue;
      const std::string& step = asking.outline.name_around(*pick.site);
      const std::string& actor = book.locals[pick.actor].name;
      const std::string& target = book.locals[pick.target].name;
      Finding& question = questions.emplace_back(
          question_at(asking.model, Kind::acts_on_itself, step, "", pick.site->stmt->span,
                      fmt::format("in `{}`, a `{}` can pick itself: `{}` may be `{}`", step,
                                  book.unit_types[book.locals[pick.actor].type.unit].name, target, actor)));
      question.notes.push_back(fmt::format("If it must be another, add `{} != {}` to the choice.", target, actor));
      trial.add_witness(question, pick.never);
    }
    for (const auto& [routine, uses] : steps) {
      const auto only_own = [&](const StepUse& use) {
        return trial.broken(use.never_own) && !trial.broken(use.never_enemy);
      };
      const auto only_enemy = [&](const StepUse& use) {
        return !trial.broken(use.never_own) && trial.broken(use.never_enemy);
      };
      const auto own = std::ranges::find_if(uses, only_own);
      const auto enemy = std::ranges::find_if(uses, only_enemy);
      if (std::ranges::count_if(uses, only_own) != 1 || enemy == uses.end() || !asked.insert(routine).second) continue;
      const std::string& step = book.routines[routine].name;
      Finding& question = questions.emplace_back(
          question_at(asking.model, Kind::acts_on_itself, step, "", own->site->stmt->span,
                      fmt::format("in `{}`, `{}` acts on its own side, whereas `{}` acts on the other", step, own->name,
                                  enemy->name)));
      question.notes.emplace_back("If both should act on the enemy, a side is named where it should be worked out.");
      trial.add_witness(question, own->never_own);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
