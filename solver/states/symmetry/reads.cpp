#include "solver/states/symmetry/turn.h"

namespace ruleproof::symmetry {
namespace {

constexpr std::size_t most_work_per_turn = 100'000;

bool is_checked(const Type& type) {
  return (type.kind == TypeKind::integer && !type.open) || (type.kind == TypeKind::unit && type.range.lo > 0);
}

bool may_not_fit(const typed::Book& book, typed::ExprId value, const Type& type) {
  const Type& given = book.exprs[value].type;
  return is_checked(type) && (given.open || !type.range.contains(given.range));
}

}  // namespace

const Scope* find_local(const Scope* scope, LocalId local) {
  while (scope != nullptr && scope->local != local) scope = scope->outer;
  return scope;
}

bool may_note(const typed::Book& book, const typed::Expr& expr) {
  using typed::Op;
  bool misfit = false;
  if (expr.op == Op::variable) {
    const typed::Variable& variable = book.variables[expr.id<VariableId>()];
    for (std::size_t arg = 0; arg < expr.args.size(); ++arg) {
      misfit = misfit || may_not_fit(book, expr.args[arg], variable.indexes[arg]);
    }
  } else if (expr.op == Op::def) {
    const typed::Def& def = book.defs[expr.id<DefId>()];
    misfit = may_not_fit(book, def.body, def.type);
    for (std::size_t arg = 0; arg < expr.args.size(); ++arg) {
      misfit = misfit || may_not_fit(book, expr.args[arg], book.locals[def.params[arg]].type);
    }
  }
  return misfit || expr.op == Op::table || expr.op == Op::ruling || expr.op == Op::divide || expr.op == Op::div_down ||
         expr.op == Op::div_up || expr.op == Op::mod;
}

const Scope* ReadFinder::declare(Scope scope) { return &turn_.scopes.emplace_back(scope); }

const Scope* ReadFinder::add(const Reader& reader) {
  turn_.readers.push_back(reader);
  const Scope* inner = reader.binders == nullptr ? reader.scope : walk(*reader.binders, reader.scope);
  for (const typed::ExprId expr : reader.exprs) walk(expr, inner);
  return inner;
}

Access::Index ReadFinder::index(typed::ExprId id, const Scope* scope) const {
  const typed::Expr& expr = book_.exprs[id];
  if (expr.op == typed::Op::constant) return {.constant = expr.value};
  const Scope* found = expr.op == typed::Op::local ? find_local(scope, expr.id<LocalId>()) : nullptr;
  if (found == nullptr) return {};
  if (found->kind == Scope::Kind::stands_for) return index(found->expr, found->expr_scope);
  return {.is_cursor = found->kind == Scope::Kind::cursor};
}

Access ReadFinder::access(const typed::Expr& target, const Scope* scope) const {
  if (target.op == typed::Op::local) return {.local = target.id<LocalId>()};
  Access found{.variable = target.id<VariableId>()};
  for (const typed::ExprId arg : target.args) found.indexes.push_back(index(arg, scope));
  return found;
}

const Scope* ReadFinder::walk(const typed::Binders& binders, const Scope* scope) {
  for (const typed::Binder& binder : binders.list) {
    for (const typed::ExprId item : binder.domain.items) walk(item, scope);
    if (binder.local) scope = declare({.local = binder.local, .outer = scope});
  }
  walk(binders.where, scope);
  return scope;
}

const Scope* ReadFinder::pass(const std::vector<LocalId>& params, const typed::Expr& call, const Scope* scope) {
  const Scope* inner = nullptr;
  for (std::size_t arg = 0; arg < params.size(); ++arg) {
    inner = declare({Scope::Kind::stands_for, params[arg], call.args[arg], scope, inner});
  }
  return inner;
}

void ReadFinder::walk(typed::ExprId id, const Scope* scope) {
  if (++turn_.work > most_work_per_turn) turn_.unruly = true;
  if (!id || turn_.unruly) return;
  const typed::Expr& expr = book_.exprs[id];
  if (may_note(book_, expr)) ++noting;
  const Scope* inner = walk(expr.binders, scope);
  for (const typed::ExprId arg : expr.args) walk(arg, inner);
  const bool changeable = expr.op == typed::Op::local && book_.locals[expr.id<LocalId>()].changeable;
  if (changeable || expr.op == typed::Op::variable) {
    ++changing;
    if (changeable && find_local(scope, expr.id<LocalId>()) != nullptr) return;
    turn_.reads.push_back({access(expr, scope), turn_.readers.size() - 1});
  } else if (expr.op == typed::Op::def) {
    const typed::Def& def = book_.defs[expr.id<DefId>()];
    walk(def.body, pass(def.params, expr, scope));
  } else if (expr.op == typed::Op::ruling) {
    const typed::Ruling& ruling = book_.rulings[expr.id<RulingId>()];
    inner = pass(ruling.params, expr, scope);
    walk(ruling.meanwhile, inner);
    for (const RuleId rule : ruling.rules) {
      walk(book_.rules[rule].when, inner);
      walk(book_.rules[rule].value, inner);
    }
  } else if (expr.op == typed::Op::table) {
    walk(book_.tables[expr.id<TableId>()].meanwhile, nullptr);
  }
}

}  // namespace ruleproof::symmetry
