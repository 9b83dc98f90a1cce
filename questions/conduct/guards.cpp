#include "questions/conduct/guards.h"

#include <algorithm>

#include "model/typing/walk.h"
#include "questions/asking/supposition.h"

namespace ruleproof::questions {
namespace {

// Steps that hand a unit on, one to the next.
constexpr int most_handings_on = 3;

class Way {
 public:
  Way(const Asking& asking, Supposition& supposed) : book_(asking.book), supposed_(supposed) {}

  // From a statement into the block of it that holds `inner`.
  bool leads_into(const typed::Stmt& outer, typed::StmtId inner) {
    const auto holds_it = [inner](const typed::Block& block) { return std::ranges::count(block, inner) > 0; };
    bool open = true;
    if (const typed::Binders* binders = binders_of(outer)) open = supposed_.may_bind(*binders);
    if (const auto* branch = std::get_if<typed::If>(&outer.what))
      open = holds_it(branch->then) ? supposed_.may_hold(branch->condition) : supposed_.may_fail(branch->condition);
    if (const auto* loop = std::get_if<typed::While>(&outer.what)) open = supposed_.may_hold(loop->condition);
    if (const auto* choice = std::get_if<typed::Choose>(&outer.what))
      open = std::ranges::any_of(choice->options, [&](const typed::Option& option) {
        return holds_it(option.body) && supposed_.may_hold(option.when);
      });
    const auto* order = std::get_if<typed::AnyOrder>(&outer.what);
    if (order != nullptr && order->binders.list.empty()) return open;
    const auto passes = [&](const typed::Block* block) { return !holds_it(*block) || leads_along(*block, inner); };
    return open && std::ranges::all_of(typed::blocks_in(outer), passes);
  }

  // Past the picks and the early exits that stand before it.
  bool leads_along(const typed::Block& block, typed::StmtId inner) {
    if (std::ranges::count(block, inner) == 0) return true;
    return std::all_of(block.begin(), std::ranges::find(block, inner), [this](typed::StmtId id) {
      const auto& what = book_.stmts[id].what;
      if (const auto* pick = std::get_if<typed::Pick>(&what)) return pick->subset || supposed_.may_bind(pick->binders);
      if (const auto* let = std::get_if<typed::Let>(&what)) supposed_.bind({let->local}, {let->value});
      const auto* branch = std::get_if<typed::If>(&what);
      const bool exits = branch != nullptr && !branch->then.empty() &&
                         std::holds_alternative<typed::Jump>(book_.stmts[branch->then.back()].what);
      return !exits || supposed_.may_fail(branch->condition);
    });
  }

 private:
  const typed::Book& book_;
  Supposition& supposed_;
};

Admission admission_within(const Asking& asking, const Site& site, VariableId variable, LocalId unit, Value value,
                           int handings_on) {
  Supposition supposed(asking.book);
  supposed.suppose(variable, unit, value);
  Way way(asking, supposed);
  std::vector<typed::StmtId> path = site.around;
  path.push_back(site.id);
  const RoutineId outermost = asking.outline.site(path[0]).routine;
  const typed::Routine& routine = asking.book.routines[outermost];
  bool open = supposed.may_hold(routine.when) && way.leads_along(routine.body, path[0]);
  for (std::size_t i = 1; i < path.size(); ++i) {
    open = open && way.leads_into(asking.book.stmts[path[i - 1]], path[i]) &&
           way.leads_along(asking.book.routines[asking.outline.site(path[i]).routine].body, path[i]);
  }
  if (const typed::Binders* own = binders_of(*site.stmt)) open = open && supposed.may_bind(*own);
  if (const auto* roll = site.as<typed::Roll>(); roll != nullptr && open) supposed.of(roll->count);
  Admission found{open, can_be(supposed.named(), value), supposed.named() != 0};

  const std::vector<LocalId>& params = routine.params;
  const auto position = static_cast<std::size_t>(std::ranges::find(params, unit) - params.begin());
  const std::vector<typed::StmtId>& calls = asking.outline.callers(outermost);
  if (!open || routine.event || (unit && position == params.size()) || calls.empty() || handings_on == most_handings_on)
    return found;
  found.admitted = false;
  for (const typed::StmtId id : calls) {
    const Site& call = asking.outline.site(id);
    const LocalId given = unit ? unit_in(asking.book, call.as<typed::Do>()->args[position]) : unit;
    const Admission there =
        unit && !given ? Admission() : admission_within(asking, call, variable, given, value, handings_on + 1);
    found = {found.admitted || there.admitted, found.named || there.named, found.consulted || there.consulted};
  }
  return found;
}

}  // namespace

Admission admission_at(const Asking& asking, const Site& site, VariableId variable, LocalId unit, Value value) {
  return admission_within(asking, site, variable, unit, value, 0);
}

LocalId unit_in(const typed::Book& book, typed::ExprId id) {
  const typed::Expr& expr = book.exprs[id];
  return expr.op == typed::Op::local && expr.type.kind == TypeKind::unit ? expr.id<LocalId>() : LocalId();
}

}  // namespace ruleproof::questions
