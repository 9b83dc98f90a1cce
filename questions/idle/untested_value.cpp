// Play gives a variable some value, and rules test for its siblings by name but never for it: a mission that can be
// flown and that no step carries out. A value needs no test of its own where it is the starting value, where an `else`
// serves it, or where the variable picks an entry of a table, is measured on a map or is an outcome.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/idle/places.h"
#include "questions/idle/value_flow.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

class TestedValues {
 public:
  explicit TestedValues(const Asking& asking) : asking_(asking), book_(asking.book), flow_(book_) {
    for (const Place& place : places_of(asking)) look_at(place);
    for (const typed::Outcome& outcome : book_.outcomes) serve_all(outcome.value);
  }

  void ask_of(VariableId id, std::vector<Finding>& questions) {
    const typed::Variable& variable = book_.variables[id];
    if (variable.type.kind != TypeKind::enumeration || !variable.initial || !variable.starts.empty() ||
        served_.contains(id))
      return;
    std::vector<std::string> siblings;
    for (const Value value : tested_[id]) siblings.push_back("`" + show_value(book_, variable.type, value) + "`");
    std::map<Value, const Site*> untested;
    bool comes_back = false;
    for (const typed::StmtId writer : asking_.outline.writers(id)) {
      const Site& site = asking_.outline.site(writer);
      for (const Value value : flow_.of(site.as<typed::Assign>()->value).values) {
        comes_back = comes_back || value == *variable.initial;
        if (value != *variable.initial && !named_[variable.type.enumeration].contains(value) &&
            !is_final(variable, value))
          untested.emplace(value, &site);
      }
    }
    // To leave the starting value for good is an effect by itself, if rules test for that value.
    if (tested_[id].contains(*variable.initial) && !comes_back) return;
    if (siblings.size() < 2 || untested.size() > siblings.size()) return;
    const std::string name = qualified_name(book_, variable);
    for (const auto& [value, site] : untested) {
      const std::string shown = show_value(book_, variable.type, value);
      questions.push_back(question_at(asking_.model, Kind::never_read, name, shown, site->stmt->span,
                                      fmt::format("rules test `{}` for {}, and never for `{}`, which `{}` sets", name,
                                                  listed(siblings), shown, asking_.outline.name_around(*site))));
    }
  }

 private:
  bool is_final(const typed::Variable& variable, Value value) const {
    const typed::Enum& chart = book_.enums[variable.type.enumeration];
    return chart.is_states && std::ranges::count(chart.edges, value, &typed::Edge::from) == 0;
  }

  void look_at(const Place& place) {
    typed::walk_expression(book_, place.expr, [&](const typed::Expr& expr) {
      for (const ValueTest& test : flow_.tests_in(expr)) note(test, place.in_play);
      if (expr.op == Op::table || expr.op == Op::variable || (expr.op >= Op::adjacent && expr.op <= Op::path)) {
        for (const ExprId index : expr.args) serve_all(index);
      }
      if (!place.in_play) return;
      if (expr.op == Op::not_equal) serve_the_rest(expr);
      if (expr.op == Op::logical_not) serve_the_rest(book_.exprs[expr.args[0]]);
      if (expr.op == Op::conditional && is_a_case(book_.exprs[expr.args[2]])) serve_the_rest_in(expr.args[0]);
    });
    // What no rule of a ruling names falls to its general rule, or is a gap.
    if (place.rule != nullptr) serve_the_rest_in(place.expr);
    if (place.stmt == nullptr) return;
    const auto* branch = std::get_if<typed::If>(&place.stmt->what);
    if (branch != nullptr && has_else(*branch)) serve_the_rest_in(place.expr);
    const auto* assign = std::get_if<typed::Assign>(&place.stmt->what);
    const bool passes_on = assign != nullptr ? assign->value == place.expr
                                             : std::holds_alternative<typed::Let>(place.stmt->what) ||
                                                   std::holds_alternative<typed::Do>(place.stmt->what);
    if (!passes_on) serve_all(place.expr);
  }

  void note(const ValueTest& test, bool in_play) {
    const Type& type = book_.exprs[test.tested].type;
    if (type.kind != TypeKind::enumeration || book_.exprs[test.tested].op == Op::constant) return;
    if (test.against.anything || !test.against.copied_from.empty()) return serve_all(test.tested);
    named_[type.enumeration].insert(test.against.values.begin(), test.against.values.end());
    for (const VariableId id : in_play ? test.subject.copied_from : std::set<VariableId>())
      tested_[id].insert(test.against.values.begin(), test.against.values.end());
  }

  // `else 0` and `else false` give nothing, and an `else if` is looked at by itself.
  static bool is_a_case(const typed::Expr& otherwise) {
    const bool nothing =
        otherwise.op == Op::constant && otherwise.value == 0 && otherwise.type.kind != TypeKind::enumeration;
    return !nothing && otherwise.op != Op::conditional;
  }

  bool has_else(const typed::If& branch) const {
    if (!branch.then.empty() && std::holds_alternative<typed::Jump>(book_.stmts[branch.then.back()].what)) return true;
    if (branch.otherwise.size() != 1) return !branch.otherwise.empty();
    const auto* next = std::get_if<typed::If>(&book_.stmts[branch.otherwise[0]].what);
    return next == nullptr ||
           !has_part(book_, next->condition, [this](const typed::Expr& expr) { return !flow_.tests_in(expr).empty(); });
  }

  void serve_all(ExprId expr) { served_.merge(flow_.of(expr).copied_from); }

  // To be other than the starting value is what all the values have in common, and serves none of them.
  void serve_the_rest(const typed::Expr& condition) {
    for (const ValueTest& test : flow_.tests_in(condition)) {
      for (const VariableId id : test.subject.copied_from) {
        const std::optional<Value> start = book_.variables[id].initial;
        if (!start || test.against.values != std::set{*start}) served_.insert(id);
      }
    }
  }

  void serve_the_rest_in(ExprId condition) {
    asking_.outline.walk_through(condition, [this](const typed::Expr& expr) { serve_the_rest(expr); });
  }

  const Asking& asking_;
  const typed::Book& book_;
  const ValueFlow flow_;
  // What any test names, and what those of play name for each variable.
  std::map<EnumId, std::set<Value>> named_;
  std::map<VariableId, std::set<Value>> tested_;
  std::set<VariableId> served_;
};

}  // namespace

Pending ask_untested_value(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    std::vector<Finding> questions;
    TestedValues values(asking);
    for (const VariableId id : asking.book.variables.ids()) values.ask_of(id, questions);
    return questions;
  };
}

}  // namespace ruleproof::questions
