#include "questions/idle/value_flow.h"

#include <utility>

#include "platform/stop.h"
#include "questions/idle/places.h"

namespace ruleproof::questions {

using typed::ExprId;
using typed::Op;

bool Held::add(const Held& other) {
  const std::size_t before = values.size() + copied_from.size();
  values.insert(other.values.begin(), other.values.end());
  copied_from.insert(other.copied_from.begin(), other.copied_from.end());
  const bool opened = other.anything && !std::exchange(anything, true);
  return opened || values.size() + copied_from.size() > before;
}

ValueFlow::ValueFlow(const typed::Book& book)
    : book_(book),
      variables_(book.variables.size()),
      locals_(book.locals.size()),
      defs_(book.defs.size()),
      rulings_(book.rulings.size()),
      tables_(book.tables.size()) {
  start();
  do {
    grew_ = false;
    for (const typed::Expr& expr : book.exprs) pass_on(expr);
    for (const typed::Stmt& stmt : book.stmts) pass_on(stmt);
    for (const DefId id : book.defs.ids()) give(defs_[id.index], book.defs[id].body);
    for (const typed::Rule& rule : book.rules) give(rulings_[rule.ruling.index], rule.value);
    for (const RulingId id : book.rulings.ids()) give(rulings_[id.index], book.rulings[id].meanwhile);
    for (const TableId id : book.tables.ids()) {
      give(tables_[id.index], book.tables[id].meanwhile);
      for (const typed::TableRow& row : book.tables[id].rows) give(tables_[id.index], row.value);
    }
  } while (grew_);
}

void ValueFlow::start() {
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    Held& held = variables_[id.index];
    held = {.anything = !variable.initial || variable.is_pile, .copied_from = {id}};
    if (!variable.initial) continue;
    held.values.insert(*variable.initial);
    held.values.insert(variable.starts.begin(), variable.starts.end());
    const auto add_cells = [&](const typed::NamedSetup& named) {
      for (std::size_t i = 0; i < variable.cell_count; ++i)
        held.values.insert(named.setup.cells[variable.first_cell + i]);
    };
    for (const typed::NamedSetup& setup : book_.setups) add_cells(setup);
    for (const typed::Example& example : book_.examples) add_cells(example);
  }
  const auto open = [this](const std::vector<LocalId>& params) {
    for (const LocalId param : params) locals_[param.index].anything = true;
  };
  for (const typed::Property& property : book_.properties) open(property.params);
  for (const typed::Ruling& ruling : book_.rulings) {
    if (ruling.swept) open(ruling.params);
  }
}

void ValueFlow::give(Held& holder, ExprId value) {
  stop_point();
  if (value && holder.add(of(value))) grew_ = true;
}

void ValueFlow::bind(const typed::Binders& binders) {
  for (const typed::Binder& binder : binders.list) {
    if (binder.local && locals_[binder.local.index].add(of(binder.domain))) grew_ = true;
  }
}

void ValueFlow::bind(const std::vector<LocalId>& params, const std::vector<ExprId>& args) {
  for (std::size_t i = 0; i < args.size(); ++i) give(locals_[params[i].index], args[i]);
}

void ValueFlow::pass_on(const typed::Expr& expr) {
  bind(expr.binders);
  if (expr.op == Op::def) bind(book_.defs[expr.id<DefId>()].params, expr.args);
  if (expr.op == Op::ruling) bind(book_.rulings[expr.id<RulingId>()].params, expr.args);
}

void ValueFlow::pass_on(const typed::Stmt& stmt) {
  if (const typed::Binders* binders = binders_of(stmt)) bind(*binders);
  if (const auto* let = std::get_if<typed::Let>(&stmt.what)) give(locals_[let->local.index], let->value);
  if (const auto* call = std::get_if<typed::Do>(&stmt.what)) bind(book_.routines[call->routine].params, call->args);
  if (const auto* announce = std::get_if<typed::Announce>(&stmt.what)) {
    for (const RoutineId trigger : book_.events[announce->event].triggers)
      bind(book_.routines[trigger].params, announce->args);
  }
  if (const auto* roll = std::get_if<typed::Roll>(&stmt.what))
    grew_ = locals_[roll->local.index].add({.anything = true}) || grew_;
  if (const auto* assign = std::get_if<typed::Assign>(&stmt.what)) {
    const typed::Expr& target = book_.exprs[assign->target];
    Held& holder = (target.op == Op::variable ? variables_ : locals_)[static_cast<std::size_t>(target.value)];
    grew_ = holder.add(assign->kind == typed::Assign::Kind::set ? of(assign->value) : Held{.anything = true}) || grew_;
  }
}

Held ValueFlow::of(const typed::Domain& domain) const {
  Held held;
  if (domain.kind == typed::Domain::Kind::list) {
    for (const ExprId item : domain.items) held.add(of(item));
  } else if (domain.type.kind == TypeKind::enumeration) {
    for (std::size_t i = 0; i < book_.enums[domain.type.enumeration].values.size(); ++i)
      held.values.insert(static_cast<Value>(i));
  } else {
    held.anything = true;
  }
  return held;
}

Held ValueFlow::of(ExprId id) const {
  const typed::Expr& expr = book_.exprs[id];
  const auto index = static_cast<std::size_t>(expr.value);
  switch (expr.op) {
    case Op::constant: return {.values = {expr.value}};
    case Op::local: return locals_[index];
    case Op::variable: return variables_[index];
    case Op::def: return defs_[index];
    case Op::ruling: return rulings_[index];
    case Op::table: return tables_[index];
    case Op::old: return of(expr.args[0]);
    case Op::conditional: {
      Held held = of(expr.args[1]);
      held.add(of(expr.args[2]));
      return held;
    }
    default: return {.anything = true};
  }
}

std::vector<ValueTest> ValueFlow::tests_in(const typed::Expr& expr) const {
  if (expr.op == Op::member) return {{of(expr.args[0]), of(expr.binders.list[0].domain), expr.args[0]}};
  if (!is_equality(expr.op)) return {};
  return {{of(expr.args[0]), of(expr.args[1]), expr.args[0]}, {of(expr.args[1]), of(expr.args[0]), expr.args[1]}};
}

}  // namespace ruleproof::questions
