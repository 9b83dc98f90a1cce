// Two turns commute if neither leaves the loop, and any cell that one changes and the other touches is one that both
// only add to, only take from, only raise or only lower to a bound, or only set to one constant. Cells are known to be
// apart if the same index of both belongs to its turn: it is the member itself, or a unit with the member in a field
// that no turn changes. Whether a run faults is then the same in every order, as a sum of one sign leaves its range
// only if its total does.
#include "solver/compare/mirror/turns.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "model/typing/cards.h"

namespace ruleproof::mirror {
namespace {

using typed::Op;

// How an index belongs to its turn.
struct Owned {
  bool owned = false;
  // Absent for the member itself.
  VariableId field;
  auto operator<=>(const Owned&) const = default;
};

struct Access {
  // One of the two.
  VariableId variable;
  LocalId local;
  std::vector<Owned> indexes;
  enum class Mode : std::uint8_t { read, write, add, take, raise, lower, set_constant } mode = Mode::read;
  Value constant = 0;
  auto operator<=>(const Access&) const = default;
};

class TurnReader {
 public:
  TurnReader(const typed::Book& book, const std::function<std::optional<Interval>(typed::ExprId)>& range_of)
      : book_(book), range_of_(range_of) {}

  Turns relate(const typed::For& loop, std::size_t binder) {
    owners_[loop.binders.list[binder].local] = {.owned = true};
    const auto member = loop.binders.list.begin() + static_cast<std::ptrdiff_t>(binder);
    inner_.insert(member->local);
    bind({{member + 1, loop.binders.list.end()}, loop.binders.where});
    block(loop.body);
    for (const Access& access : accesses_) {
      if (access.mode != Access::Mode::read) changed_.insert(access.variable);
    }
    for (const Access& a : accesses_) {
      if (a.mode == Access::Mode::read) continue;
      if (!std::all_of(accesses_.begin(), accesses_.end(), [&](const Access& b) { return commute(a, b); }))
        return Turns::perhaps_dependent;
    }
    if (leaves_) return Turns::perhaps_dependent;
    return several_choosers_ || (chooser_ && rolls_) ? Turns::seen_by_choosers : Turns::independent;
  }

 private:
  bool commute(const Access& change, const Access& other) const {
    if (change.variable != other.variable || change.local != other.local) return true;
    for (std::size_t axis = 0; axis < change.indexes.size(); ++axis) {
      const Owned& index = change.indexes[axis];
      if (index.owned && index == other.indexes[axis] && !(index.field && changed_.contains(index.field))) return true;
    }
    return change.mode != Access::Mode::write && change.mode == other.mode && change.constant == other.constant;
  }

  // By value, since bounding an expression may add others to the book.
  typed::Expr expr(typed::ExprId id) const { return book_.exprs[id]; }

  Owned owner_of(typed::ExprId id) const {
    const typed::Expr& index = book_.exprs[id];
    const auto found = index.op == Op::local ? owners_.find(index.id<LocalId>()) : owners_.end();
    return found == owners_.end() ? Owned() : found->second;
  }

  std::vector<Owned> read_all(const std::vector<typed::ExprId>& args) {
    std::vector<Owned> owners;
    for (const typed::ExprId arg : args) {
      read(arg);
      owners.push_back(owner_of(arg));
    }
    return owners;
  }

  void touch(const typed::Expr& place, Access::Mode mode, Value constant = 0) {
    if (place.op == Op::variable) {
      accesses_.insert({place.id<VariableId>(), {}, read_all(place.args), mode, constant});
    } else if (!inner_.contains(place.id<LocalId>())) {
      accesses_.insert({{}, place.id<LocalId>(), {}, mode, constant});
    }
  }

  // Whether this is the first call with arguments that are owned in this way.
  bool enter(Op op, Value callee, const std::vector<LocalId>& params, const std::vector<typed::ExprId>& args) {
    const std::vector<Owned> owners = read_all(args);
    for (std::size_t index = 0; index < params.size(); ++index) {
      owners_[params[index]] = owners[index];
      inner_.insert(params[index]);
    }
    return entered_.insert({op, callee, owners}).second;
  }

  void read(typed::ExprId id) {
    if (!id) return;
    const typed::Expr whole = expr(id);
    if (whole.op == Op::variable || whole.op == Op::local) return touch(whole, Access::Mode::read);
    const auto outside = owners_;
    if (whole.op == Op::def) {
      const typed::Def& def = book_.defs[whole.id<DefId>()];
      if (enter(whole.op, whole.value, def.params, whole.args)) read(def.body);
    } else if (whole.op == Op::ruling) {
      const typed::Ruling& ruling = book_.rulings[whole.id<RulingId>()];
      if (enter(whole.op, whole.value, ruling.params, whole.args)) {
        read(ruling.meanwhile);
        for (const RuleId rule : ruling.rules) read(book_.rules[rule].when);
        for (const RuleId rule : ruling.rules) read(book_.rules[rule].value);
      }
    } else {
      if (whole.op == Op::table) read(book_.tables[whole.id<TableId>()].meanwhile);
      // The `where` of a path does not hold for its ends and its limit.
      if (whole.op == Op::path) {
        for (const typed::Binder& binder : whole.binders.list) inner_.insert(binder.local);
        read(whole.binders.where);
      } else {
        bind(whole.binders);
      }
      for (const typed::ExprId arg : whole.args) read(arg);
    }
    owners_ = outside;
  }

  bool cannot_fault(typed::ExprId id) const {
    const typed::Expr& whole = book_.exprs[id];
    const auto is_sure_index = [&](typed::ExprId arg) {
      const typed::Expr& index = book_.exprs[arg];
      return index.op == Op::local && index.type.kind != TypeKind::integer &&
             !(index.type.unit && index.type.range.lo == 0);
    };
    if (whole.op == Op::variable) return std::all_of(whole.args.begin(), whole.args.end(), is_sure_index);
    const bool plain = whole.op <= Op::local || (whole.op >= Op::equal && whole.op <= Op::implies);
    return plain && std::all_of(whole.args.begin(), whole.args.end(), [&](auto arg) { return cannot_fault(arg); });
  }

  // Finds the units that belong to this turn wherever the condition holds.
  void learn(typed::ExprId condition) {
    const typed::Expr& whole = book_.exprs[condition];
    if (whole.op != Op::logical_and && whole.op != Op::equal) return;
    for (std::size_t side = 0; side < 2; ++side) {
      const typed::Expr& field = book_.exprs[whole.args[side]];
      if (whole.op == Op::logical_and) {
        learn(whole.args[side]);
      } else if (field.op == Op::variable && field.args.size() == 1 && owner_of(whole.args[1 - side]) == Owned{true}) {
        const typed::Expr& unit = book_.exprs[field.args[0]];
        if (unit.op == Op::local && !book_.locals[unit.id<LocalId>()].changeable && !owner_of(field.args[0]).owned)
          owners_[unit.id<LocalId>()] = {true, field.id<VariableId>()};
      }
    }
  }

  // Reads a condition that holds in what follows. For another turn's unit it is false whatever else it reads, and so
  // that does not count unless it could fault.
  void assume(typed::ExprId condition) {
    if (!condition) return;
    if (cannot_fault(condition)) {
      learn(condition);
    } else if (const typed::Expr whole = expr(condition); whole.op == Op::logical_and) {
      assume(whole.args[0]);
      return assume(whole.args[1]);
    }
    read(condition);
    learn(condition);
  }

  void bind(const typed::Binders& binders) {
    for (const typed::Binder& binder : binders.list) {
      read_all(binder.domain.items);
      inner_.insert(binder.local);
    }
    assume(binders.where);
  }

  void block(const typed::Block& statements, typed::ExprId condition = {}, const typed::Binders& binders = {}) {
    const auto outside = owners_;
    assume(condition);
    bind(binders);
    for (const typed::StmtId id : statements) std::visit([&](const auto& what) { take(what); }, book_.stmts[id].what);
    owners_ = outside;
  }

  void loop(const typed::Block& body, const typed::Binders& binders = {}) {
    ++loops_;
    block(body, {}, binders);
    --loops_;
  }

  bool is_same_place(typed::ExprId a, typed::ExprId b) const {
    const typed::Expr& x = book_.exprs[a];
    const typed::Expr& y = book_.exprs[b];
    return x.op == y.op && x.value == y.value && x.binders.list.empty() &&
           std::equal(x.args.begin(), x.args.end(), y.args.begin(), y.args.end(),
                      [&](auto one, auto other) { return is_same_place(one, other); });
  }

  Access::Mode mode_of(Op op, typed::ExprId operand) const {
    if (op == Op::max || op == Op::min) return op == Op::max ? Access::Mode::raise : Access::Mode::lower;
    const std::optional<Interval> range = open_calls_ == 0 ? range_of_(operand) : std::nullopt;
    if (!range || (range->lo < 0 && range->hi > 0)) return Access::Mode::write;
    return (op == Op::add) == (range->lo >= 0) ? Access::Mode::add : Access::Mode::take;
  }

  void take(const typed::Assign& what) {
    const typed::Expr value = expr(what.value);
    const auto update = [&](Op op, typed::ExprId operand) {
      read(operand);
      touch(expr(what.target), mode_of(op, operand));
    };
    if (what.kind != typed::Assign::Kind::set)
      return update(what.kind == typed::Assign::Kind::add ? Op::add : Op::subtract, what.value);
    if (value.op == Op::constant) return touch(expr(what.target), Access::Mode::set_constant, value.value);
    const bool commutes = value.op == Op::add || value.op == Op::min || value.op == Op::max;
    if (value.args.size() == 2 && (commutes || value.op == Op::subtract)) {
      if (is_same_place(what.target, value.args[0])) return update(value.op, value.args[1]);
      if (commutes && is_same_place(what.target, value.args[1])) return update(value.op, value.args[0]);
    }
    read(what.value);
    touch(expr(what.target), Access::Mode::write);
  }
  void take(const typed::Let& what) {
    read(what.value);
    inner_.insert(what.local);
    if (!book_.locals[what.local].changeable) owners_[what.local] = owner_of(what.value);
  }
  void take(const typed::If& what) {
    if (!what.otherwise.empty()) read(what.condition);
    block(what.then, what.condition);
    block(what.otherwise);
  }
  void take(const typed::For& what) { loop(what.body, what.binders); }
  void take(const typed::Repeat& what) {
    read(what.times);
    loop(what.body);
  }
  void take(const typed::While& what) {
    read(what.condition);
    loop(what.body);
  }
  void take(const typed::Do& what) {
    const typed::Routine& routine = book_.routines[what.routine];
    // The bounds of an `int` parameter are those of just one call.
    const bool open = std::any_of(routine.params.begin(), routine.params.end(),
                                  [&](LocalId param) { return book_.locals[param].type.open; });
    if (!enter(Op::constant, what.routine.index, routine.params, what.args) && !what.in_place) return;
    ++calls_;
    open_calls_ += open ? 1 : 0;
    block(routine.body);
    open_calls_ -= open ? 1 : 0;
    --calls_;
  }
  void take(const typed::Jump& what) {
    using Jump = typed::Jump::Kind;
    leaves_ |= what.kind == Jump::break_loop ? loops_ == 0 : what.kind != Jump::return_from || calls_ == 0;
  }
  void take(const typed::Pick& what) {
    if (what.random) {
      rolls_ = true;
    } else {
      take(what.chooser);
    }
    if (what.subset) inner_.insert(what.subset);
    bind(what.binders);
  }
  void take(const typed::Choose& what) {
    take(what.chooser);
    for (const typed::Option& option : what.options) block(option.body, option.when);
  }
  void take(const typed::AnyOrder& what) {
    take(what.chooser);
    block(what.body, {}, what.binders);
  }
  void take(const typed::Roll& what) {
    rolls_ = true;
    inner_.insert(what.local);
    const auto outside = owners_;
    bind(what.binders);
    for (const typed::ExprId part : {what.count, what.reroll_threshold, what.threshold}) read(part);
    owners_ = outside;
    for (const typed::ExprId part : {what.rerolls, what.kept}) read(part);
    take(what.chooser);
  }
  void take(const typed::Move& what) {
    read(what.card);
    for (const typed::ExprId pile : {what.from, what.to}) {
      typed::Expr cell = typed::kind_cell(book_, pile);
      if (what.card) cell.args.back() = what.card;
      touch(cell, Access::Mode::write);
    }
  }
  // What the triggers do is not looked into.
  void take(const typed::Announce& /*what*/) { leaves_ = true; }
  void take(const typed::Check& what) { read(book_.properties[what.property].condition); }
  void take(const typed::Chooser& what) {
    if (what.kind != typed::Chooser::Kind::named) return;
    read(what.who);
    const typed::Expr who = expr(what.who);
    const bool fixed = who.op == Op::constant || (who.op == Op::local && !inner_.contains(who.id<LocalId>())) ||
                       (who.op == Op::variable && who.args.empty());
    several_choosers_ |= !fixed || (chooser_ && !is_same_place(chooser_, what.who));
    chooser_ = what.who;
  }

  const typed::Book& book_;
  const std::function<std::optional<Interval>(typed::ExprId)>& range_of_;
  std::map<LocalId, Owned> owners_;
  // The locals of which each turn has its own.
  std::set<LocalId> inner_;
  std::set<std::tuple<Op, Value, std::vector<Owned>>> entered_;
  std::set<Access> accesses_;
  std::set<VariableId> changed_;
  // Around the present statement, within the turn.
  int loops_ = 0;
  int calls_ = 0;
  int open_calls_ = 0;
  bool leaves_ = false;
  bool rolls_ = false;
  typed::ExprId chooser_;
  bool several_choosers_ = false;
};

bool is_inside(Span inner, Span outer) {
  return inner.file == outer.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

bool is_loop(const typed::Stmt& stmt) {
  return std::holds_alternative<typed::For>(stmt.what) || std::holds_alternative<typed::While>(stmt.what) ||
         std::holds_alternative<typed::Repeat>(stmt.what);
}

}  // namespace

Turns relate_turns(const typed::Book& book, const typed::For& loop, std::size_t binder,
                   const std::function<std::optional<Interval>(typed::ExprId)>& range_of) {
  return TurnReader(book, range_of).relate(loop, binder);
}

std::set<LocalId> outer_locals(const typed::Book& book, const typed::Routine& routine) {
  std::set<LocalId> locals;
  for (const typed::Expr& expr : book.exprs) {
    if (expr.op != Op::local || !is_inside(expr.span, routine.whole)) continue;
    if (!is_inside(book.locals[expr.id<LocalId>()].span, routine.whole)) locals.insert(expr.id<LocalId>());
  }
  return locals;
}

bool stands_alone(const typed::Book& book, const typed::Routine& routine) {
  const auto jumps_out = [&](const typed::Stmt& stmt) {
    const auto* jump = std::get_if<typed::Jump>(&stmt.what);
    if (jump == nullptr || !is_inside(stmt.span, routine.whole)) return false;
    if (jump->target)
      return is_inside(routine.whole, book.stmts[jump->target].span) ||
             !is_inside(book.stmts[jump->target].span, routine.whole);
    return jump->kind == typed::Jump::Kind::break_loop &&
           std::none_of(book.stmts.begin(), book.stmts.end(), [&](const typed::Stmt& loop) {
             return is_loop(loop) && is_inside(stmt.span, loop.span) && is_inside(loop.span, routine.whole);
           });
  };
  const std::set<LocalId> outer = outer_locals(book, routine);
  return std::none_of(book.stmts.begin(), book.stmts.end(), jumps_out) &&
         std::none_of(outer.begin(), outer.end(),
                      [&](LocalId local) { return book.locals[local].changeable || book.locals[local].is_subset(); });
}

}  // namespace ruleproof::mirror
