// Nothing consults a variable, a field, a table or a column of one. Promises, outcomes, assumptions and examples count
// as readers. A variable that is only read to update itself, as a counter is, has none.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/idle/places.h"
#include "questions/idle/value_flow.h"

namespace ruleproof::questions {
namespace {

using typed::Op;

// Whether a statement does nothing but change this variable.
bool only_updates(const Asking& asking, const typed::Stmt& stmt, VariableId id) {
  const auto* branch = std::get_if<typed::If>(&stmt.what);
  if (branch == nullptr) return asking.outline.written_by({.stmt = &stmt}) == id;
  const auto updates = [&](typed::StmtId inner) { return only_updates(asking, asking.book.stmts[inner], id); };
  return std::ranges::all_of(branch->then, updates) && std::ranges::all_of(branch->otherwise, updates);
}

// The check has reported it, or a status chart or `must clear` makes a promise about it.
bool is_watched(const Asking& asking, const typed::Variable& variable) {
  if (variable.must_clear_by) return true;
  if (variable.type.kind == TypeKind::enumeration && asking.book.enums[variable.type.enumeration].is_states)
    return true;
  const std::string name = qualified_name(asking.book, variable);
  return std::ranges::any_of(asking.inquiry.cases, [&](const Case& one) {
    return std::ranges::any_of(one.evidence.sightings, [&](const auto& sighting) {
      const flow::Probe& probe = asking.model.graph.probes[sighting.first.probe];
      return probe.kind == Kind::out_of_range && probe.detail == name;
    });
  });
}

void ask_of_variables(const Asking& asking, std::vector<Finding>& questions) {
  const typed::Book& book = asking.book;
  std::set<VariableId> consulted;
  std::set<VariableId> updated;
  for (const Place& place : places_of(asking)) {
    typed::walk_expression(book, place.expr, [&](const typed::Expr& expr) {
      if (expr.op != Op::variable) return;
      const auto id = expr.id<VariableId>();
      (place.stmt != nullptr && only_updates(asking, *place.stmt, id) ? updated : consulted).insert(id);
    });
  }
  for (const VariableId id : book.variables.ids()) {
    const typed::Variable& variable = book.variables[id];
    const std::vector<typed::StmtId>& writers = asking.outline.writers(id);
    if (consulted.contains(id) || is_watched(asking, variable)) continue;
    // Where a book names no outcome, what its plays count up, or set once, is their result.
    const auto repeats = [&](typed::StmtId writer) {
      return asking.outline.repeats(asking.outline.site(writer).routine);
    };
    const bool is_record = variable.type.kind == TypeKind::integer || std::ranges::none_of(writers, repeats);
    if (book.outcomes.empty() && !writers.empty() && is_record) continue;
    const std::string name = qualified_name(book, variable);
    const std::string how = writers.empty()
                                ? "at set-up"
                                : fmt::format("in `{}`", asking.outline.name_around(asking.outline.site(writers[0])));
    Finding& question = questions.emplace_back(
        question_at(asking.model, Kind::never_read, name, "", variable.span,
                    fmt::format("`{}` is set {}, and no rule, promise or outcome consults it{}", name, how,
                                updated.contains(id) ? ", except to update it" : "")));
    if (!writers.empty()) question.related.push_back(related_at(asking.model, book.stmts[writers[0]].span, "sets it"));
    question.notes.push_back("If it is only a record of the result, name it in an `outcome`.");
  }
}

// Look-ups in constants and starting values count too, so every expression of the book is searched.
void ask_of_table(const Asking& asking, const ValueFlow& flow, TableId id, std::vector<Finding>& questions) {
  const typed::Table& table = asking.book.tables[id];
  std::vector<Held> keys(table.indexes.size());
  bool looked_up = false;
  for (const typed::Expr& expr : asking.book.exprs) {
    if (expr.op != Op::table || expr.id<TableId>() != id) continue;
    looked_up = true;
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i].add(flow.of(expr.args[i]));
  }
  // A book with no play is there to have its tables swept.
  if (!looked_up && !asking.outline.sites().empty()) {
    questions.push_back(question_at(asking.model, Kind::never_read, table.name, "", table.span,
                                    fmt::format("no rule, promise or outcome consults the table `{}`", table.name)));
  }
  for (std::size_t i = 0; i < keys.size() && !table.swept; ++i) {
    // Where the state gives the key, the entries are there for whatever it may hold.
    if (table.indexes[i].kind != TypeKind::enumeration || !keys[i].copied_from.empty() || keys[i].values.empty())
      continue;
    for (Value key = table.indexes[i].range.lo; key <= table.indexes[i].range.hi; ++key) {
      const auto lists_it = [&](const typed::TableRow& row) {
        return row.keys[i] == std::vector<Interval>{{key, key}};
      };
      if (keys[i].can_be(key) || std::ranges::none_of(table.rows, lists_it)) continue;
      const std::string column = show_value(asking.book, table.indexes[i], key);
      questions.push_back(question_at(
          asking.model, Kind::never_read, table.name, column, table.span,
          fmt::format("the table `{}` has entries for `{}`, and nothing looks them up", table.name, column)));
    }
  }
}

}  // namespace

Pending ask_never_read(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    std::vector<Finding> questions;
    ask_of_variables(asking, questions);
    const ValueFlow flow(asking.book);
    for (const TableId id : asking.book.tables.ids()) ask_of_table(asking, flow, id, questions);
    return questions;
  };
}

}  // namespace ruleproof::questions
