#include "questions/idle/never_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/idle/value_flow.h"

namespace ruleproof::questions {
namespace {

using typed::Op;

// The name of what gives the tested expression its value, if that is one thing.
std::string source_of(const typed::Book& book, const ValueFlow& flow, const ValueTest& test) {
  const typed::Expr& tested = book.exprs[test.tested];
  if (tested.op == Op::variable) return qualified_name(book, book.variables[tested.id<VariableId>()]);
  if (tested.op == Op::ruling) return book.rulings[tested.id<RulingId>()].name;
  if (tested.op == Op::table) return book.tables[tested.id<TableId>()].name;
  const std::set<VariableId>& copied = test.subject.copied_from;
  const bool is_copy = copied.size() == 1 && flow.of(*copied.begin()).values == test.subject.values;
  return is_copy ? qualified_name(book, book.variables[*copied.begin()]) : "";
}

// The values that a test spells out. A set may serve several variables, so one of its members counts only if none
// can hold it.
std::vector<Value> values_named(const typed::Book& book, const ValueFlow& flow, const typed::Expr& expr,
                                const ValueTest& test) {
  const Type& type = book.exprs[test.tested].type;
  const auto is_held = [&](Value value) {
    for (const VariableId id : book.variables.ids()) {
      if (book.variables[id].type.enumeration == type.enumeration && flow.of(id).can_be(value)) return true;
    }
    return false;
  };
  const bool of_set = expr.op == Op::member;
  std::vector<Value> values;
  if (type.kind == TypeKind::unit || type.kind == TypeKind::boolean) return values;
  for (const typed::ExprId id : of_set ? expr.binders.list[0].domain.items : expr.args) {
    const typed::Expr& item = book.exprs[id];
    if (item.op == Op::constant && (!of_set || (type.kind == TypeKind::enumeration && !is_held(item.value))))
      values.push_back(item.value);
  }
  return values;
}

// The check reports an edge of a status chart that is never taken.
bool is_charted(const typed::Book& book, const Type& type, Value value) {
  return type.kind == TypeKind::enumeration &&
         std::ranges::count(book.enums[type.enumeration].edges, value, &typed::Edge::to) > 0;
}

}  // namespace

std::vector<UnmetTest> unmet_tests(const typed::Book& book, const std::vector<Place>& places) {
  const ValueFlow flow(book);
  const auto name_if_fixed = [&](const typed::Expr& expr) {
    if (expr.op != Op::variable) return std::string();
    const Held& held = flow.of(expr.id<VariableId>());
    return held.anything || held.values.size() > 1 ? "" : qualified_name(book, book.variables[expr.id<VariableId>()]);
  };
  std::vector<UnmetTest> unmet;
  for (const Place& place : places) {
    if (!place.in_play) continue;
    typed::walk_expression(book, place.expr, [&](const typed::Expr& expr) {
      if (const std::string name = name_if_fixed(expr); !name.empty() && expr.type.kind == TypeKind::boolean)
        unmet.push_back({&place, &expr, name, flow.of(expr.id<VariableId>()).can_be(1) ? "false" : "true"});
      for (std::size_t side = 0; side < 2 && is_ordering(expr.op); ++side) {
        const std::string name = name_if_fixed(book.exprs[expr.args[side]]);
        if (!name.empty() && book.exprs[expr.args[1 - side]].op == Op::constant)
          unmet.push_back({&place, &expr, name, ""});
      }
      for (const ValueTest& test : flow.tests_in(expr)) {
        const Type& type = book.exprs[test.tested].type;
        const std::string name = source_of(book, flow, test);
        if (name.empty() || test.subject.anything) continue;
        for (const Value value : values_named(book, flow, expr, test)) {
          if (!test.subject.can_be(value) && !is_charted(book, type, value))
            unmet.push_back({&place, &expr, name, show_value(book, type, value)});
        }
      }
    });
  }
  return unmet;
}

Pending ask_never_set(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    const std::vector<Place> places = places_of(asking);
    std::map<std::pair<std::string, std::string>, std::vector<UnmetTest>> by_value;
    for (const UnmetTest& test : unmet_tests(asking.book, places)) by_value[{test.subject, test.value}].push_back(test);
    std::vector<Finding> questions;
    for (const auto& [key, tests] : by_value) {
      if (std::ranges::any_of(tests, [](const UnmetTest& test) { return test.place->unseen; })) continue;
      const UnmetTest& first = tests.front();
      const std::string fact = first.value.empty()
                                   ? "no set-up and no rule ever changes it"
                                   : fmt::format("no set-up and no rule ever makes it `{}`", first.value);
      Finding& question = questions.emplace_back(
          question_at(asking.model, Kind::never_set, first.subject, first.value, first.test->span,
                      fmt::format("`{}` tests `{}`, and {}", first.place->owner->name, first.subject, fact)));
      for (std::size_t i = 1; i < tests.size(); ++i)
        question.related.push_back(related_at(asking.model, tests[i].test->span, "tests it too"));
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
