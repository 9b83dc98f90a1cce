#include "model/typing/walk.h"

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

std::vector<const Block*> blocks_in(const Stmt& stmt) {
  std::vector<const Block*> blocks;
  std::visit(Overloaded{[&](const If& what) {
                          blocks = std::vector{&what.then, &what.otherwise};
                        },
                        [&](const Choose& what) {
                          for (const Option& option : what.options) blocks.push_back(&option.body);
                        },
                        [&](const OneOf<For, Repeat, While, AnyOrder> auto& what) { blocks.push_back(&what.body); },
                        [](const OneOf<Assign, Let, Do, Jump, Pick, Roll, Check> auto&) {}},
             stmt.what);
  return blocks;
}

void walk_statements(const Book& book, const Block& block, const std::function<void(const Stmt&)>& visit) {
  for (const StmtId id : block) {
    stop_point();
    visit(book.stmts[id]);
    for (const Block* inner : blocks_in(book.stmts[id])) walk_statements(book, *inner, visit);
  }
}

std::vector<RoutineId> stages_within(const Book& book, RoutineId routine) {
  std::vector<RoutineId> stages;
  std::set<RoutineId> seen;
  std::function<void(const Stmt&)> visit = [&](const Stmt& stmt) {
    const auto* call = std::get_if<Do>(&stmt.what);
    if (call == nullptr || !seen.insert(call->routine).second) return;
    if (is_stage(book.routines[call->routine])) {
      stages.push_back(call->routine);
    } else {
      walk_statements(book, book.routines[call->routine].body, visit);
    }
  };
  walk_statements(book, book.routines[routine].body, visit);
  return stages;
}

}  // namespace ruleproof::typed
