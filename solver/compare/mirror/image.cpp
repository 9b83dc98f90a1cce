#include "solver/compare/mirror/image.h"

namespace ruleproof::mirror {

Image::Image(const typed::Book& original, const typed::Mirror& mirror)
    : book(original),
      mirror_(mirror),
      exprs_(original.exprs.size()),
      locals_(original.locals.size()),
      defs_(original.defs.size()),
      tables_(original.tables.size()),
      rulings_(original.rulings.size()),
      rules_(original.rules.size()) {
  for (const typed::Local& local : original.locals) book.locals.add(local);
  for (typed::Expr expr : original.exprs) {
    expr.value = exchanged_value(expr);
    expr.args = of(expr.args);
    expr.binders = of(expr.binders);
    if (expr.op == typed::Op::variable) expr.type = book.variables[expr.id<VariableId>()].type;
    book.exprs.add(std::move(expr));
  }
  for (typed::Def def : original.defs) {
    def.params = of(def.params);
    def.body = of(def.body);
    book.defs.add(std::move(def));
  }
  for (typed::Table table : original.tables) {
    for (typed::TableRow& row : table.rows) {
      for (std::size_t i = 0; i < row.keys.size(); ++i) row.keys[i] = exchanged(table.indexes[i], row.keys[i]);
      row.value = of(row.value);
    }
    book.tables.add(std::move(table));
  }
  for (typed::Ruling ruling : original.rulings) {
    ruling.params = of(ruling.params);
    ruling.rules = of(ruling.rules);
    book.rulings.add(std::move(ruling));
  }
  for (typed::Rule rule : original.rules) {
    rule.ruling = of(rule.ruling);
    rule.value = of(rule.value);
    rule.when = of(rule.when);
    rule.overrides = of(rule.overrides);
    rule.sets_aside = of(rule.sets_aside);
    book.rules.add(std::move(rule));
  }
  for (typed::Table& table : book.tables) table.meanwhile = {};
  for (typed::Ruling& ruling : book.rulings) ruling.meanwhile = {};
}

VariableId Image::of(VariableId id) const {
  for (const auto& [a, b] : mirror_.variables) {
    if (id == a || id == b) return id == a ? b : a;
  }
  return id;
}

typed::Binders Image::of(typed::Binders binders) const {
  for (typed::Binder& binder : binders.list) {
    binder.local = of(binder.local);
    binder.domain.items = of(binder.domain.items);
  }
  binders.where = of(binders.where);
  return binders;
}

Value Image::exchanged(const Type& type, Value value) const {
  for (const typed::Mirror::ValueSwap& swap : mirror_.values) {
    if (type.kind != TypeKind::enumeration || type.enumeration != swap.enumeration) continue;
    if (value == swap.a || value == swap.b) return value == swap.a ? swap.b : swap.a;
  }
  return value;
}

std::vector<Interval> Image::exchanged(const Type& type, const std::vector<Interval>& keys) const {
  if (type.kind != TypeKind::enumeration) return keys;
  std::vector<Interval> images;
  for (const Interval& part : keys) {
    for (Value key = part.lo; key <= part.hi; ++key) images.push_back({exchanged(type, key), exchanged(type, key)});
  }
  std::sort(images.begin(), images.end());
  return images;
}

Value Image::exchanged_value(const typed::Expr& expr) const {
  switch (expr.op) {
    case typed::Op::constant: return exchanged(expr.type, expr.value);
    case typed::Op::local: return of(expr.id<LocalId>()).index;
    case typed::Op::variable: return of(expr.id<VariableId>()).index;
    case typed::Op::table: return of(expr.id<TableId>()).index;
    case typed::Op::def: return of(expr.id<DefId>()).index;
    case typed::Op::ruling: return of(expr.id<RulingId>()).index;
    default: return expr.value;
  }
}

}  // namespace ruleproof::mirror
