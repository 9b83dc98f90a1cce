#include "solver/compare/mirror/judge.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/typing/cells.h"
#include "solver/compare/options.h"

namespace ruleproof::mirror {
namespace {

// Takes the names of a variable's cells by their value. The commonest value, if many hold it, is told once for all.
void describe_cells(const typed::Book& book, const typed::Variable& variable,
                    const std::map<Value, std::vector<std::string>>& cells, std::span<const UnitRef> units,
                    std::vector<std::string>& facts) {
  auto usual = std::max_element(cells.begin(), cells.end(),
                                [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
  if (usual != cells.end() && usual->second.size() < compare::options::cells_told_at_once) usual = cells.end();
  for (auto group = cells.begin(); group != cells.end(); ++group) {
    if (group == usual) continue;
    const std::string value = show_value(book, variable.type, group->first, units);
    for (const std::string& name : group->second) facts.push_back(fmt::format("{} is {}", name, value));
  }
  if (usual == cells.end()) return;
  facts.push_back(fmt::format("every {}{} is {}", cells.size() > 1 ? "other " : "", qualified_name(book, variable),
                              show_value(book, variable.type, usual->first, units)));
}

std::string result_words(const typed::Book& book, const Type& type, const smt::SideState& side,
                         std::span<const UnitRef> units) {
  if (!side.fault) return "gives " + show_value(book, type, side.value, units);
  switch (*side.fault) {
    case Kind::gap: return "has no answer";
    case Kind::contradiction: return "has two answers";
    case Kind::rounding: return "leaves a remainder";
    default: return "goes out of range";
  }
}

}  // namespace

ExprJudge::ExprJudge(const Model& model, const typed::Mirror& mirror, Image& image, Control& control)
    : model_(model),
      mirror_(mirror),
      book_(image.book),
      control_(control),
      structure_(image.book),
      fragments_(model.sources, image.book),
      comparer_(control) {}

void ExprJudge::pair(LocalId a, LocalId b, Interval range) {
  Type type = book_.locals[b].type;
  if (!type.unit) type.unit = book_.locals[a].type.unit;
  const flow::StoreId store = book_.locals[b].is_subset() ? fragments_.add_free_subset(book_.locals[b].members)
                                                          : fragments_.add_free(type, range);
  slot_locals_[fragments_.graph().stores[store].first] = b;
  structure_.pair(a, b);
  for (const LocalId local : {a, b}) {
    fragments_.bind(local, store);
    bound_.insert(local);
  }
}

typed::ExprId ExprJudge::variable(const std::string& name, const Type& type, Interval range) {
  const LocalId local = book_.locals.add({.name = name, .type = type});
  pair(local, local, range);
  return make(typed::Op::local, type, {}, local.index);
}

typed::ExprId ExprJudge::make(typed::Op op, const Type& type, std::vector<typed::ExprId> args, Value value) {
  const Span span = args.empty() ? mirror_.span : book_.exprs[args.back()].span;
  return book_.exprs.add({op, type, span, value, std::move(args)});
}

bool ExprJudge::closed(typed::ExprId id, std::set<LocalId> inner) const {
  if (!id) return true;
  const typed::Expr& expr = book_.exprs[id];
  if (expr.op == typed::Op::local) return bound_.contains(expr.id<LocalId>()) || inner.contains(expr.id<LocalId>());
  std::vector<typed::ExprId> parts = expr.args;
  parts.push_back(expr.binders.where);
  for (const typed::Binder& binder : expr.binders.list) {
    inner.insert(binder.local);
    parts.insert(parts.end(), binder.domain.items.begin(), binder.domain.items.end());
  }
  return std::all_of(parts.begin(), parts.end(), [&](typed::ExprId part) { return closed(part, inner); });
}

std::optional<Interval> ExprJudge::range_of(typed::ExprId expr) {
  if (!closed(expr)) return std::nullopt;
  const flow::ExprId lowered = fragments_.lower(expr);
  return fragments_.graph().exprs[lowered].range;
}

std::optional<DifferingState> ExprJudge::contrast(typed::ExprId a, typed::ExprId b) {
  if (structure_.alike(a, b) || !closed(a) || !closed(b)) return std::nullopt;
  smt::EquivalenceAnswer verdict;
  if (!control_.stopped()) {
    smt::Equivalence question{.first = {.expr = fragments_.lower(a)}, .second = {.expr = fragments_.lower(b)}};
    if (mirror_.when) question.first.conditions = {fragments_.lower(mirror_.when)};
    question.first.graph = question.second.graph = &fragments_.graph();
    verdict = comparer_.compare(question);
    used_z3 = true;
  }
  if (verdict.is == smt::EquivalenceAnswer::Is::unknown && !undecided) undecided = book_.exprs[b].span;
  if (verdict.is != smt::EquivalenceAnswer::Is::different) return std::nullopt;
  const std::vector<UnitRef> units = numbered_units(model_.book, {verdict.first.slots});
  std::vector<std::string> facts = describe(verdict, units);
  for (const AmbiguityId id : consulted(a, b)) {
    const typed::Ambiguity& ambiguity = book_.ambiguities[id];
    const auto reading = static_cast<std::size_t>(verdict.first.readings.at(id.index));
    facts.push_back(reading_words(ambiguity.name, {book_.enums[ambiguity.readings].values[reading]}));
  }
  return DifferingState{listed(facts), result_words(book_, book_.exprs[a].type, verdict.first, units),
                        result_words(book_, book_.exprs[b].type, verdict.second, units)};
}

std::set<AmbiguityId> ExprJudge::consulted(typed::ExprId a, typed::ExprId b) {
  std::set<AmbiguityId> found;
  const std::vector<flow::ExprId> roots{fragments_.lower(a), fragments_.lower(b)};
  flow::walk(fragments_.graph(), roots, [&](const flow::Expr& expr) {
    if (expr.op == flow::Op::reading) found.insert(expr.id<AmbiguityId>());
  });
  return found;
}

std::vector<std::string> ExprJudge::describe(const smt::EquivalenceAnswer& verdict,
                                             std::span<const UnitRef> units) const {
  const std::vector<Value>& slots = verdict.first.slots;
  std::set<std::size_t> read(verdict.first.read.begin(), verdict.first.read.end());
  read.insert(verdict.second.read.begin(), verdict.second.read.end());
  std::vector<std::string> facts;
  for (const auto& [slot, id] : slot_locals_) {
    const typed::Local& local = book_.locals[id];
    for (std::size_t n = 0; local.is_subset() && n < local.members.range.size(); ++n) {
      if (!read.contains(slot + n)) continue;
      const std::string member =
          show_value(book_, local.members, local.members.range.lo + static_cast<Value>(n), units);
      facts.push_back(fmt::format("{} is {}in {}", member, slots[slot + n] != 0 ? "" : "not ", local.name));
    }
    if (read.contains(slot) && !local.is_subset())
      facts.push_back(local.name + " is " + show_value(book_, local.type, slots[slot], units));
  }
  for (std::string& fact : describe_state(book_, slots, read)) facts.push_back(std::move(fact));
  return facts;
}

std::vector<std::string> describe_state(const typed::Book& book, const std::vector<Value>& slots,
                                        const std::set<std::size_t>& read) {
  const std::vector<UnitRef> units = numbered_units(book, {slots});
  std::vector<std::string> facts;
  for (const typed::UnitType& type : book.unit_types) {
    const Value count = slots[type.count_cell];
    if (read.contains(type.count_cell))
      facts.push_back(fmt::format("there {} {} {}", count == 1 ? "is" : "are", count, type.name));
  }
  for (const typed::Variable& variable : book.variables) {
    std::map<Value, std::vector<std::string>> cells;
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const std::size_t slot = variable.first_cell + offset;
      if (read.contains(slot) && cell_exists(book, variable, offset, slots)) {
        cells[slots[slot]].push_back(show_cell(book, variable, offset, units));
      }
    }
    describe_cells(book, variable, cells, units, facts);
  }
  return facts;
}

}  // namespace ruleproof::mirror
