#include "model/typing/walk.h"

#include <set>

namespace ruleproof::typed {

void walk_statements(const Book& book, const Block& block, const std::function<void(const Stmt&)>& visit) {
  for (const StmtId id : block) {
    visit(book.stmts[id]);
    std::visit(Overloaded{[&](const If& what) {
                            walk_statements(book, what.then, visit);
                            walk_statements(book, what.otherwise, visit);
                          },
                          [&](const Choose& what) {
                            for (const Option& option : what.options) walk_statements(book, option.body, visit);
                          },
                          [&](const auto& what) {
                            if constexpr (requires { what.body; }) walk_statements(book, what.body, visit);
                          }},
               book.stmts[id].what);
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
