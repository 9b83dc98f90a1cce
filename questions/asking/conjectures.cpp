#include "questions/asking/conjectures.h"

#include <algorithm>

#include "model/typing/walk.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;

const Type truth_type{.kind = TypeKind::boolean, .range = {0, 1}};

}  // namespace

ExprId Conjectures::constant(const Type& type, Value value) {
  return book_.exprs.add({.op = typed::Op::constant, .type = type, .value = value});
}

ExprId Conjectures::truth(bool value) { return constant(truth_type, value ? 1 : 0); }

ExprId Conjectures::local(LocalId local) {
  return book_.exprs.add({.op = typed::Op::local, .type = book_.locals[local].type, .value = local.index});
}

ExprId Conjectures::cell(VariableId variable, std::vector<ExprId> indexes) {
  return book_.exprs.add({typed::Op::variable, book_.variables[variable].type, {}, variable.index, std::move(indexes)});
}

ExprId Conjectures::test(typed::Op op, std::vector<ExprId> args, typed::Binders binders) {
  return book_.exprs.add({op, truth_type, {}, 0, std::move(args), std::move(binders)});
}

ExprId Conjectures::number(typed::Op op, std::vector<ExprId> args, typed::Binders binders) {
  return book_.exprs.add({op, {.kind = TypeKind::integer, .open = true}, {}, 0, std::move(args), std::move(binders)});
}

ExprId Conjectures::old(ExprId expr) {
  return book_.exprs.add({.op = typed::Op::old, .type = book_.exprs[expr].type, .args = {expr}});
}

ExprId Conjectures::is(ExprId expr, Value value) {
  const Type type = book_.exprs[expr].type;
  return test(typed::Op::equal, {expr, constant(type, value)});
}

ExprId Conjectures::substituted(ExprId expr, LocalId local, ExprId replacement) {
  if (!expr) return expr;
  typed::Expr copy = book_.exprs[expr];
  if (copy.op == typed::Op::local) return copy.id<LocalId>() == local ? replacement : expr;
  const auto replace = [&](ExprId& part) { part = substituted(part, local, replacement); };
  std::ranges::for_each(copy.args, replace);
  for (typed::Binder& binder : copy.binders.list) std::ranges::for_each(binder.domain.items, replace);
  replace(copy.binders.where);
  return book_.exprs.add(std::move(copy));
}

std::pair<typed::Binders, ExprId> Conjectures::each_cell(VariableId variable) {
  typed::Binders binders;
  std::vector<ExprId> indexes;
  for (const Type& type : book_.variables[variable].indexes) {
    typed::Domain domain{.type = type};
    if (type.kind == TypeKind::integer)
      domain = {typed::Domain::Kind::range, type, {constant(type, type.range.lo), constant(type, type.range.hi)}};
    binders.list.push_back({book_.locals.add({.name = "index", .type = type}), std::move(domain)});
    indexes.push_back(local(binders.list.back().local));
  }
  return {std::move(binders), cell(variable, std::move(indexes))};
}

// No name in a book has a `?`.
typed::Declared Conjectures::hidden_name(Span span) const {
  return {"?" + std::to_string(list_.size()), "", span, span};
}

ConjectureId Conjectures::add_property(typed::Property property, Span span, Want want) {
  static_cast<typed::Declared&>(property) = hidden_name(span);
  return list_.add({"violation:" + book_.properties[book_.properties.add(std::move(property))].name, want});
}

ConjectureId Conjectures::add_check(typed::Block& checks, Span span, ExprId condition, Want want) {
  checks.push_back(book_.stmts.add({span, typed::Check{PropertyId(book_.properties.size())}}));
  typed::Property property;
  property.kind = typed::Property::Kind::check;
  property.condition = condition;
  return add_property(std::move(property), span, want);
}

ConjectureId Conjectures::before(typed::StmtId stmt, ExprId condition, Want want) {
  return add_check(before_[stmt], book_.stmts[stmt].span, condition, want);
}

ConjectureId Conjectures::after(typed::StmtId stmt, ExprId condition, Want want) {
  return add_check(after_[stmt], book_.stmts[stmt].span, condition, want);
}

ConjectureId Conjectures::of_picked(typed::StmtId stmt, ExprId condition) {
  const typed::Pick pick = std::get<typed::Pick>(book_.stmts[stmt].what);
  if (!pick.subset) return after(stmt, condition);
  const typed::Domain chosen{typed::Domain::Kind::subset, book_.locals[pick.subset].members, {local(pick.subset)}};
  return after(stmt, test(typed::Op::all, {condition}, {{{pick.binders.list[0].local, chosen}}}));
}

ConjectureId Conjectures::always(typed::Property::Moment moment, RoutineId stage, ExprId condition, Want want) {
  typed::Property property;
  property.moment = moment;
  property.routine = stage;
  property.condition = condition;
  return add_property(std::move(property), stage ? book_.routines[stage].span : Span(), want);
}

// An expression has no place for a check. So where the condition fails, a ruling is asked that has no rules: its gap is
// noted, and its `meanwhile` lets the run go on.
ConjectureId Conjectures::within(ExprId expr, ExprId condition, Want want) {
  const typed::Expr original = book_.exprs[expr];
  const RulingId alarm = book_.rulings.add({hidden_name(original.span), {}, truth_type, truth(true)});
  const ExprId asked = book_.exprs.add({typed::Op::ruling, truth_type, original.span, alarm.index});
  const ExprId moved = book_.exprs.add(original);
  const ExprId watched = test(typed::Op::logical_or, {condition, asked});
  // A number or a condition is not written twice, or each conjecture on it or around it would double its size.
  typed::Expr wrapped{typed::Op::conditional, original.type, original.span, 0, {watched, moved, moved}};
  if (original.type.kind == TypeKind::boolean) {
    wrapped.op = typed::Op::logical_and;
    wrapped.args = {watched, moved};
  } else if (original.type.kind == TypeKind::integer) {
    const ExprId zero = constant(original.type, 0);
    wrapped.op = typed::Op::add;
    wrapped.args = {number(typed::Op::conditional, {watched, zero, zero}), moved};
  }
  book_.exprs[expr] = std::move(wrapped);
  return list_.add({"gap:" + book_.rulings[alarm].name, want});
}

ExprId Conjectures::kept_before(typed::StmtId stmt, ExprId expr) {
  const LocalId kept = book_.locals.add({.name = "?", .type = book_.exprs[expr].type});
  insert_before(stmt, {book_.stmts[stmt].span, typed::Let{kept, expr}});
  return local(kept);
}

void Conjectures::insert_before(typed::StmtId stmt, typed::Stmt inserted) {
  before_[stmt].push_back(book_.stmts.add(std::move(inserted)));
}

void Conjectures::insert_after(typed::StmtId stmt, typed::Stmt inserted) {
  after_[stmt].push_back(book_.stmts.add(std::move(inserted)));
}

typed::Book Conjectures::finished() const {
  typed::Book book = book_;
  const auto insert_checks = [this](typed::Block& block) {
    typed::Block longer;
    const auto add = [&longer](const auto& checks, typed::StmtId stmt) {
      if (const auto found = checks.find(stmt); found != checks.end())
        longer.insert(longer.end(), found->second.begin(), found->second.end());
    };
    for (const typed::StmtId stmt : block) {
      add(before_, stmt);
      longer.push_back(stmt);
      add(after_, stmt);
    }
    block = std::move(longer);
  };
  for (const RoutineId id : book.routines.ids()) insert_checks(book.routines[id].body);
  for (const typed::Stmt& stmt : book.stmts) {
    // The items of an `any order` are a list of steps, and no sequence.
    const auto* order = std::get_if<typed::AnyOrder>(&stmt.what);
    if (order != nullptr && order->binders.list.empty()) continue;
    for (const typed::Block* block : typed::blocks_in(stmt)) insert_checks(const_cast<typed::Block&>(*block));
  }
  return book;
}

}  // namespace ruleproof::questions
