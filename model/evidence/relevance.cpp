// A whole backward slice would keep nearly everything, as in a game every field has a say in whether a step is reached.
// So this one stops after one assignment. Every roll and every real choice is kept, since a reader needs them to play
// the case again; and nothing is dropped, only marked, so a slice that is too narrow costs one click.
#include "model/evidence/relevance.h"

#include <algorithm>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

bool lies_in(Span inner, Span outer) {
  return outer.file && inner.file == outer.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

bool lies_in(const Location& inner, const Location& outer) {
  return inner.file == outer.file && std::pair(outer.line, outer.column) <= std::pair(inner.line, inner.column) &&
         std::pair(inner.line, inner.column) < std::pair(outer.end_line, outer.end_column);
}

std::string variable_of(const std::string& unit_type, const std::string& cell) {
  return (unit_type.empty() ? "" : unit_type + ".") + cell.substr(0, cell.find('['));
}

}  // namespace

std::string variable_changed(const Story& story, const Change& change) {
  const auto position = static_cast<std::size_t>(change.unit);
  const bool field = position >= 1 && position <= story.board.units.size();
  return variable_of(field ? story.board.units[position - 1].type : "", change.name);
}

Relevance::Relevance(const Model& model) : model_(model) {
  const typed::Book& book = model.book;
  for (const typed::Stmt& stmt : book.stmts) {
    if (const auto* let = std::get_if<typed::Let>(&stmt.what)) definitions_[let->local] = let->value;
  }
  for (const typed::Routine& routine : book.routines) {
    if (routine.quiet) quiet_places_.push_back(model.sources.locate(routine.whole));
  }
  for (const typed::Variable& variable : book.variables) {
    if (is_declared_any(variable)) open_variables_.insert(qualified_name(book, variable));
  }
}

Span Relevance::span_at(const Location& location) const {
  for (const FileId id : model_.sources.files.ids()) {
    const SourceFile& file = model_.sources.files[id];
    const auto lines = static_cast<int>(file.line_starts.size());
    if (file.path != location.file || location.line < 1 || location.end_line < location.line ||
        location.end_line > lines)
      continue;
    const auto offset = [&](int line, int column) {
      std::uint32_t at = file.line_starts[static_cast<std::size_t>(line - 1)];
      for (; column > 1 && at < file.text.size(); --column) {
        for (++at; at < file.text.size() && (static_cast<unsigned char>(file.text[at]) & 0xC0U) == 0x80U;) ++at;
      }
      return at;
    };
    return {id, offset(location.line, location.column), offset(location.end_line, location.end_column)};
  }
  return {};
}

std::vector<Span> Relevance::spans_of(const Finding& finding) const {
  std::vector<Span> spans{span_at(finding.location)};
  for (const Related& related : finding.related) spans.push_back(span_at(related.location));
  const typed::Book& book = model_.book;
  const auto add_named = [&](const auto&... lists) {
    const auto add = [&](const typed::Declared& declared) {
      const bool compared = finding.comparison && declared.name == finding.comparison->outcome;
      if (compared || declared.name == finding.subject) spans.push_back(declared.whole);
    };
    (std::for_each(lists.begin(), lists.end(), add), ...);
  };
  add_named(book.properties, book.outcomes, book.rulings, book.examples);
  for (const typed::Variable& variable : book.variables) {
    if (qualified_name(book, variable) == finding.subject) spans.push_back(variable.whole);
  }
  return spans;
}

void Relevance::add_reads(std::vector<typed::ExprId> waiting, std::set<VariableId>& variables,
                          std::set<RulingId>& rulings) const {
  const typed::Book& book = model_.book;
  std::set<typed::ExprId> seen;
  while (!waiting.empty()) {
    const typed::ExprId root = waiting.back();
    waiting.pop_back();
    if (!root || !seen.insert(root).second) continue;
    typed::walk_expression(book, root, [&](const typed::Expr& expr) {
      stop_point();
      if (expr.op == typed::Op::variable) variables.insert(expr.id<VariableId>());
      if (expr.op == typed::Op::def) waiting.push_back(book.defs[expr.id<DefId>()].body);
      if (expr.op == typed::Op::local && definitions_.contains(expr.id<LocalId>()))
        waiting.push_back(definitions_.at(expr.id<LocalId>()));
      if (expr.op != typed::Op::ruling || !rulings.insert(expr.id<RulingId>()).second) return;
      for (const RuleId rule : book.rulings[expr.id<RulingId>()].rules)
        waiting.insert(waiting.end(), {book.rules[rule].when, book.rules[rule].value});
    });
  }
}

const Relevance::Slice& Relevance::slice_of(const Finding& finding) {
  const typed::Book& book = model_.book;
  const std::vector<Span> spans = spans_of(finding);
  if (const auto known = slices_.find(spans); known != slices_.end()) return known->second;
  const auto is_in_it = [&](Span span) {
    return std::ranges::any_of(spans, [&](Span outer) { return lies_in(span, outer); });
  };
  Slice slice;
  std::set<VariableId> read;
  std::vector<typed::ExprId> roots;
  for (const typed::ExprId id : book.exprs.ids()) {
    stop_point();
    const typed::Op op = book.exprs[id].op;
    const bool names =
        op == typed::Op::variable || op == typed::Op::def || op == typed::Op::ruling || op == typed::Op::local;
    if (names && is_in_it(book.exprs[id].span)) roots.push_back(id);
  }
  for (const RulingId id : book.rulings.ids()) {
    if (is_in_it(book.rulings[id].span)) slice.rulings.insert(id);
  }
  for (const VariableId id : book.variables.ids()) {
    if (is_in_it(book.variables[id].span)) read.insert(id);
  }
  add_reads(std::exchange(roots, {}), read, slice.rulings);
  for (const typed::Stmt& stmt : book.stmts) {
    const auto* assign = std::get_if<typed::Assign>(&stmt.what);
    if (assign == nullptr || book.exprs[assign->target].op != typed::Op::variable) continue;
    if (read.contains(book.exprs[assign->target].id<VariableId>())) roots.push_back(assign->value);
  }
  std::set<VariableId> wider;
  add_reads(std::move(roots), wider, slice.rulings);
  for (const VariableId id : book.variables.ids()) {
    const typed::Variable& variable = book.variables[id];
    const bool status = variable.type.enumeration && book.enums[variable.type.enumeration].is_states;
    // A counter that moves on a drawn map must not move unseen.
    const bool place = variable.type.enumeration && book.enums[variable.type.enumeration].map;
    if (read.contains(id)) slice.read.insert(qualified_name(book, variable));
    if (read.contains(id) || (!variable.quiet && (status || place || wider.contains(id) || read.empty())))
      slice.shown.insert(qualified_name(book, variable));
  }
  return slices_.emplace(spans, std::move(slice)).first->second;
}

bool Relevance::is_quiet(const Event& event) const {
  return std::ranges::any_of(quiet_places_, [&](const Location& place) { return lies_in(event.location, place); });
}

bool Relevance::bears_on(const Slice& slice, const Story& story, const Event& event) const {
  const auto changes_one_of = [&](const std::set<std::string>& variables) {
    return std::ranges::any_of(
        event.changes, [&](const Change& change) { return variables.contains(variable_changed(story, change)); });
  };
  switch (event.type) {
    case Event::Type::step: return false;
    case Event::Type::roll:
    case Event::Type::pick: return changes_one_of(slice.read) || (!event.forced && !is_quiet(event));
    case Event::Type::change:
      return event.changes.empty() || changes_one_of(is_quiet(event) ? slice.read : slice.shown);
    case Event::Type::ruling:
      if (event.way) return !is_quiet(event);
      return story.events.size() == 1 || std::ranges::any_of(slice.rulings, [&](RulingId id) {
               const std::string asked = "`" + model_.book.rulings[id].name;
               return event.text.starts_with(asked + "`") || event.text.starts_with(asked + "(");
             });
    // Another defect on the way has a story of its own.
    case Event::Type::finding:
      return &event == &story.events.back() || story.events.back().type != Event::Type::finding;
    default: return true;
  }
}

void Relevance::mark(const Slice& slice, Story& story) const {
  std::set<std::pair<int, std::string>> changed;
  // By depth: the event with which each phase or step that is being run began.
  std::vector<Event*> headings;
  for (Event& event : story.events) {
    stop_point();
    event.relevant = bears_on(slice, story, event);
    headings.resize(event.within.size());
    if (event.type == Event::Type::step && !headings.empty()) headings.back() = &event;
    if (!event.relevant) continue;
    if (!headings.empty() && headings.back() != nullptr && !is_quiet(*headings.back()))
      headings.back()->relevant = true;
    for (const Change& change : event.changes) changed.emplace(change.unit, change.name);
  }
  const auto mark_value = [&](const Counter& unit, NamedValue& cell) {
    const std::string variable = variable_of(unit.type, cell.name);
    // A unit's name has its side and its kind.
    const bool in_its_name =
        unit.number > 0 && (cell.value == unit.side || unit.english.ends_with(" " + cell.plain_value()));
    cell.relevant = changed.contains({unit.number, cell.name}) ||
                    (slice.read.contains(variable) && open_variables_.contains(variable) && !in_its_name);
  };
  for (Counter& unit : story.board.units) {
    for (NamedValue& field : unit.fields) mark_value(unit, field);
  }
  for (NamedValue& variable : story.board.variables) mark_value({}, variable);
}

}  // namespace ruleproof
