#include "solver/states/symmetry/turn.h"

namespace ruleproof::symmetry {
namespace {

using typed::Op;

bool same_expression(const typed::Book& book, typed::ExprId first, typed::ExprId second) {
  const typed::Expr& a = book.exprs[first];
  const typed::Expr& b = book.exprs[second];
  return a.op == b.op && a.value == b.value && a.binders.list.empty() && b.binders.list.empty() &&
         std::equal(a.args.begin(), a.args.end(), b.args.begin(), b.args.end(),
                    [&](typed::ExprId x, typed::ExprId y) { return same_expression(book, x, y); });
}

bool never_negative(const Model& model, typed::ExprId id, int depth = 0) {
  constexpr int deepest = 8;
  if (!id) return true;
  if (depth > deepest) return false;
  const typed::Book& book = model.book;
  const typed::Expr& expr = book.exprs[id];
  const auto test = [&](typed::ExprId part) { return never_negative(model, part, depth + 1); };
  const auto declared = [](const Type& type) { return !type.open && type.range.lo >= 0; };
  switch (expr.op) {
    case Op::constant: return expr.value >= 0;
    case Op::local: return model.graph.local_ranges[expr.id<LocalId>()].lo >= 0;
    case Op::variable: return declared(book.variables[expr.id<VariableId>()].type);
    case Op::def: return declared(book.defs[expr.id<DefId>()].type) || test(book.defs[expr.id<DefId>()].body);
    case Op::table: {
      const typed::Table& table = book.tables[expr.id<TableId>()];
      return test(table.meanwhile) &&
             std::all_of(table.rows.begin(), table.rows.end(), [&](const auto& row) { return test(row.value); });
    }
    case Op::ruling: {
      const typed::Ruling& ruling = book.rulings[expr.id<RulingId>()];
      const auto answers_so = [&](RuleId rule) { return test(book.rules[rule].value); };
      return declared(ruling.type) ||
             (test(ruling.meanwhile) && std::all_of(ruling.rules.begin(), ruling.rules.end(), answers_so));
    }
    case Op::abs:
    case Op::count: return true;
    case Op::max: return std::any_of(expr.args.begin(), expr.args.end(), test);
    case Op::conditional: return test(expr.args[1]) && test(expr.args[2]);
    case Op::add:
    case Op::multiply:
    case Op::divide:
    case Op::div_down:
    case Op::div_up:
    case Op::min:
    case Op::sum: return std::all_of(expr.args.begin(), expr.args.end(), test);
    default: return false;
  }
}

// An assignment as one of the kinds that commute, with what it reads besides its own target.
struct Update {
  Write::Kind kind = Write::Kind::other;
  typed::ExprId operand;
  std::optional<Value> bound;
};

Update as_step(const Model& model, typed::ExprId amount, bool adds) {
  if (!never_negative(model, amount)) return {};
  return {adds ? Write::Kind::raise : Write::Kind::lower, amount};
}

Update as_update(const Model& model, typed::ExprId target, typed::ExprId value) {
  const typed::Book& book = model.book;
  const typed::Expr& expr = book.exprs[value];
  if (expr.op == Op::constant) return {Write::Kind::constant, value, expr.value};
  const bool is_extreme = expr.op == Op::min || expr.op == Op::max;
  if (expr.args.size() != 2 || !(is_extreme || expr.op == Op::add || expr.op == Op::subtract)) return {};
  for (std::size_t side = 0; side < (expr.op == Op::subtract ? 1U : 2U); ++side) {
    const typed::ExprId other = expr.args[1 - side];
    if (same_expression(book, target, expr.args[side])) {
      if (!is_extreme) return as_step(model, other, expr.op == Op::add);
      return {expr.op == Op::max ? Write::Kind::at_least : Write::Kind::at_most, other};
    }
    if (!is_extreme || book.exprs[other].op != Op::constant) continue;
    const Update capped = as_update(model, target, expr.args[side]);
    if (!capped.bound && capped.kind == (expr.op == Op::min ? Write::Kind::raise : Write::Kind::lower)) {
      return {capped.kind, capped.operand, book.exprs[other].value};
    }
  }
  return {};
}

class TurnWalker {
 public:
  TurnWalker(const Model& model, Turn& turn) : model_(model), book_(model.book), turn_(turn), finder_(book_, turn) {}

  void walk(const typed::For& loop, std::size_t binder) {
    scope_ = finder_.declare({.kind = Scope::Kind::cursor, .local = loop.binders.list[binder].local});
    for (std::size_t later = binder + 1; later < loop.binders.list.size(); ++later) {
      finder_.add({.exprs = loop.binders.list[later].domain.items, .scope = scope_});
      scope_ = finder_.declare({.local = loop.binders.list[later].local, .outer = scope_});
    }
    read(loop.binders.where);
    guarded(loop.binders.where, true, loop.body);
  }

  void operator()(const typed::Assign& assign) {
    const typed::Expr& target = book_.exprs[assign.target];
    if (target.op == Op::local && find_local(scope_, target.id<LocalId>()) != nullptr) return read(assign.value);
    const Update update = assign.kind == typed::Assign::Kind::set
                              ? as_update(model_, assign.target, assign.value)
                              : as_step(model_, assign.value, assign.kind == typed::Assign::Kind::add);
    finder_.add({.exprs = target.args, .scope = scope_});
    read(update.kind == Write::Kind::other ? assign.value : update.operand);
    turn_.writes.push_back(
        {finder_.access(target, scope_), update.kind, update.bound, &assign, scope_, guards_, steps_});
    for (Guard& guard : guards_) guard.stale.insert(turn_.writes.back().variable);
  }

  void operator()(const typed::Let& let) { scope_ = bind(let.local, let.value, scope_); }

  void operator()(const typed::If& branch) {
    read(branch.condition);
    const std::vector<Guard> before = guards_;
    guarded(branch.condition, true, branch.then);
    const std::vector<Guard> after_then = std::exchange(guards_, before);
    guarded(branch.condition, false, branch.otherwise);
    for (std::size_t index = 0; index < guards_.size(); ++index) {
      guards_[index].stale.insert(after_then[index].stale.begin(), after_then[index].stale.end());
      guards_[index].all_stale = guards_[index].all_stale || after_then[index].all_stale;
    }
  }

  void operator()(const typed::For& loop) { repeated(loop.body, finder_.add({&loop.binders, {}, scope_})); }

  void operator()(const typed::Repeat& loop) {
    read(loop.times);
    repeated(loop.body, scope_);
  }

  void operator()(const typed::While& loop) {
    turn_.may_stick = true;
    read(loop.condition);
    repeated(loop.body, scope_);
  }

  void operator()(const typed::Do& call) {
    const typed::Routine& routine = book_.routines[call.routine];
    const Scope* inner = scope_;
    for (std::size_t arg = 0; arg < call.args.size(); ++arg) inner = bind(routine.params[arg], call.args[arg], inner);
    const bool is_step = routine.kind != typed::Routine::Kind::procedure;
    if (is_step) {
      turn_.steps.emplace_back(call.routine, inner);
      steps_.push_back(call.routine);
    }
    ++routines_;
    block(routine.body, inner);
    --routines_;
    if (is_step) steps_.pop_back();
  }

  void operator()(const typed::Jump& jump) {
    const bool stays = (jump.kind == typed::Jump::Kind::break_loop && loops_ > 0) ||
                       (jump.kind == typed::Jump::Kind::return_from && routines_ > 0);
    if (!stays) turn_.unruly = true;
  }

  void operator()(const typed::Pick& pick) {
    if (pick.random) {
      turn_.rolls = true;
    } else {
      chooser(pick.chooser);
    }
    // `no-chooser` looks at everything about the units on offer.
    for (const typed::Binder& binder : pick.binders.list) {
      const bool by_nobody = !pick.random && pick.chooser.kind == typed::Chooser::Kind::nobody;
      if (by_nobody && binder.domain.type.kind == TypeKind::unit) turn_.unruly = true;
    }
    scope_ = finder_.add({&pick.binders, {}, scope_});
  }

  void operator()(const typed::Choose& choose) {
    chooser(choose.chooser);
    for (const typed::Option& option : choose.options) {
      read(option.when);
      guarded(option.when, true, option.body);
    }
  }

  // `order-matters` looks at the whole state.
  void operator()(const typed::AnyOrder& order) {
    if (order.chooser.kind == typed::Chooser::Kind::nobody) turn_.unruly = true;
    chooser(order.chooser);
    repeated(order.body, finder_.add({&order.binders, {}, scope_}));
  }

  void operator()(const typed::Roll& roll) {
    turn_.rolls = true;
    finder_.add({&roll.binders, {roll.count, roll.threshold}, scope_});
    scope_ = finder_.declare({.local = roll.local, .outer = scope_});
  }

  void operator()(const typed::Check& check) { turn_.checks.emplace_back(check.property, scope_); }

 private:
  void read(typed::ExprId expr) { finder_.add({.exprs = {expr}, .scope = scope_}); }

  // A constant can stand for its expression only if that would give the same at any later time.
  const Scope* bind(LocalId local, typed::ExprId value, const Scope* outer) {
    const std::size_t changing = finder_.changing;
    read(value);
    const bool lasts = finder_.changing == changing && !book_.locals[local].changeable;
    return finder_.declare({lasts ? Scope::Kind::stands_for : Scope::Kind::unknown, local, value, scope_, outer});
  }

  void chooser(const typed::Chooser& who) {
    (who.kind == typed::Chooser::Kind::outside ? turn_.outside_chooses : turn_.player_chooses) = true;
    read(who.who);
  }

  void block(const typed::Block& body, const Scope* inner) {
    const Scope* outer = std::exchange(scope_, inner);
    for (const typed::StmtId statement : body) {
      if (!turn_.unruly) std::visit(*this, book_.stmts[statement].what);
    }
    scope_ = outer;
  }

  void guarded(typed::ExprId condition, bool holds, const typed::Block& body) {
    if (condition) guards_.push_back({condition, holds, scope_});
    block(body, scope_);
    if (condition) guards_.pop_back();
  }

  void repeated(const typed::Block& body, const Scope* inner) {
    for (Guard& guard : guards_) guard.all_stale = true;
    ++loops_;
    block(body, inner);
    --loops_;
  }

  const Model& model_;
  const typed::Book& book_;
  Turn& turn_;
  ReadFinder finder_;
  const Scope* scope_ = nullptr;
  std::vector<Guard> guards_;
  std::vector<RoutineId> steps_;
  int loops_ = 0;
  int routines_ = 0;
};

}  // namespace

Turn turn_of(const Model& model, const typed::For& loop, std::size_t binder) {
  Turn turn;
  TurnWalker(model, turn).walk(loop, binder);
  return turn;
}

}  // namespace ruleproof::symmetry
