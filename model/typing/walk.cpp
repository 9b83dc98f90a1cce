#include "model/typing/walk.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "model/base/one_of.h"
#include "platform/stop.h"

namespace ruleproof::typed {

void walk_expression(const Book& book, ExprId id, const std::function<void(const Expr&)>& visit) {
  if (!id) return;
  const Expr& expr = book.exprs[id];
  visit(expr);
  for (const Binder& binder : expr.binders.list) {
    for (const ExprId item : binder.domain.items) walk_expression(book, item, visit);
  }
  walk_expression(book, expr.binders.where, visit);
  for (const ExprId arg : expr.args) walk_expression(book, arg, visit);
}

std::vector<ExprId> clauses_of(const Book& book, ExprId id) {
  std::vector<ExprId> clauses;
  for (std::vector<ExprId> due{id}; !due.empty();) {
    const ExprId next = due.back();
    due.pop_back();
    const Expr& expr = book.exprs[next];
    if (expr.op == Op::logical_and || expr.op == Op::logical_or) {
      due.insert(due.end(), expr.args.rbegin(), expr.args.rend());
    } else {
      clauses.push_back(next);
    }
  }
  return clauses;
}

std::vector<ExprId> compared_in(const Book& book, ExprId id) {
  const Expr& expr = book.exprs[id];
  if (expr.op == Op::logical_not) return compared_in(book, expr.args[0]);
  if (expr.op != Op::member && (expr.op < Op::equal || expr.op > Op::greater_equal)) return {};
  std::vector<ExprId> sides = expr.args;
  std::erase_if(sides, [&](ExprId side) {
    const Expr& written = book.exprs[side];
    return (written.op == Op::negate ? book.exprs[written.args[0]] : written).op == Op::constant;
  });
  return sides;
}

std::vector<const Block*> blocks_in(const Stmt& stmt) {
  std::vector<const Block*> blocks;
  std::visit(Overloaded{[&](const If& what) {
                          blocks = std::vector{&what.then, &what.otherwise};
                        },
                        [&](const Choose& what) {
                          for (const Option& option : what.options) blocks.push_back(&option.body);
                        },
                        [&](const OneOf<For, Repeat, While, AnyOrder> auto& what) { blocks.push_back(&what.body); },
                        [](const OneOf<Assign, Let, Do, Jump, Pick, Roll, Check, Move, Announce> auto&) {}},
             stmt.what);
  return blocks;
}

std::vector<ExprId> expressions_in(const Book& book, const Stmt& stmt) {
  using Exprs = std::vector<ExprId>;
  const auto with = [](const Binders& binders, Exprs all) {
    for (const Binder& binder : binders.list)
      all.insert(all.end(), binder.domain.items.begin(), binder.domain.items.end());
    all.push_back(binders.where);
    return all;
  };
  const auto of_options = [](const Choose& what) {
    Exprs all{what.chooser.who};
    for (const Option& option : what.options) all.push_back(option.when);
    return all;
  };
  return std::visit(
      Overloaded{
          [](const Assign& what) {
            return Exprs{what.target, what.value};
          },
          [](const Let& what) { return Exprs{what.value}; },
          [](const OneOf<If, While> auto& what) { return Exprs{what.condition}; },
          [&](const For& what) { return with(what.binders, {}); }, [](const Repeat& what) { return Exprs{what.times}; },
          [](const Do& what) { return what.args; }, [](const Jump&) { return Exprs(); },
          [&](const OneOf<Pick, AnyOrder> auto& what) { return with(what.binders, {what.chooser.who}); }, of_options,
          [&](const Roll& what) {
            return with(what.binders, {what.count, what.reroll_threshold, what.rerolls, what.chooser.who,
                                       what.written_cap, what.kept, what.threshold});
          },
          [](const Move& what) {
            return Exprs{what.card, what.from, what.to};
          },
          [](const Announce& what) {
            Exprs all = what.args;
            all.push_back(what.chooser.who);
            return all;
          },
          [&](const Check& what) { return Exprs{book.properties[what.property].condition}; }},
      stmt.what);
}

void walk_statements(const Book& book, const Block& block, const std::function<void(const Stmt&)>& visit) {
  for (const StmtId id : block) {
    stop_point();
    visit(book.stmts[id]);
    for (const Block* inner : blocks_in(book.stmts[id])) walk_statements(book, *inner, visit);
  }
}

std::vector<RoutineId> routines_run_by(const Book& book, const Stmt& stmt) {
  if (const auto* call = std::get_if<Do>(&stmt.what)) return {call->routine};
  const auto* announce = std::get_if<Announce>(&stmt.what);
  return announce != nullptr ? book.events[announce->event].triggers : std::vector<RoutineId>();
}

std::vector<RoutineId> stages_within(const Book& book, RoutineId routine) {
  std::vector<RoutineId> stages;
  std::set<RoutineId> seen;
  std::function<void(const Stmt&)> visit = [&](const Stmt& stmt) {
    for (const RoutineId callee : routines_run_by(book, stmt)) {
      if (!seen.insert(callee).second) continue;
      if (is_stage(book.routines[callee])) {
        stages.push_back(callee);
      } else {
        walk_statements(book, book.routines[callee].body, visit);
      }
    }
  };
  walk_statements(book, book.routines[routine].body, visit);
  return stages;
}

bool asks_a_player(const Stmt& stmt) {
  if (const auto* pick = std::get_if<Pick>(&stmt.what)) return !pick->random;
  if (const auto* roll = std::get_if<Roll>(&stmt.what)) return static_cast<bool>(roll->rerolls);
  return std::holds_alternative<Choose>(stmt.what) || std::holds_alternative<AnyOrder>(stmt.what) ||
         std::holds_alternative<Announce>(stmt.what);
}

bool mentions_binders(const Book& book, ExprId id, const Binders& binders) {
  bool found = false;
  walk_expression(book, id, [&](const Expr& expr) {
    found = found || (expr.op == Op::local && std::ranges::count(binders.list, expr.id<LocalId>(), &Binder::local) > 0);
  });
  return found;
}

std::vector<Value> faces_of(const Book& book, const Roll& roll) {
  if (roll.die) return book.dice[roll.die].faces;
  std::vector<Value> faces(static_cast<std::size_t>(roll.sides));
  std::iota(faces.begin(), faces.end(), 1);
  return faces;
}

}  // namespace ruleproof::typed
