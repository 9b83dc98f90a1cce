// The reader is evaluated before and after the write at once, on values that are mostly unknown. A fold over the units
// is split into the writer and all the others. Where that does not settle it, the search splits on a small value that
// it met: a field of the writer, a plain variable, or a local from outside the loop. Cases that the guards of the write
// rule out need not be settled.
#include "solver/states/symmetry/unseen.h"

#include <map>

namespace ruleproof::symmetry {
namespace {

using typed::Op;

constexpr std::uint64_t most_cases_of_a_value = 32;
constexpr std::size_t most_work_per_write = 200'000;

struct Seen {
  std::optional<Value> before;
  std::optional<Value> after;
  bool same = true;
  enum class Who : std::uint8_t { anyone, writer, another } who = Who::anyone;

  static Seen known(Value value) { return {value, value}; }
  bool is(Value value) const { return before == value && after == value; }
};

// `operation` gives what can be told from the two operands on one side of the write.
template <class Operation>
Seen both_sides(const Seen& a, const Seen& b, Operation operation) {
  Seen seen{operation(a.before, b.before), operation(a.after, b.after)};
  seen.same = (a.same && b.same) || (seen.before && seen.before == seen.after);
  return seen;
}

using Known = std::optional<Value>;

Seen negated(const Seen& a) {
  return both_sides(a, a, [](Known x, Known /*again*/) { return x ? Known(1 - *x) : x; });
}

Seen conjoined(const Seen& a, const Seen& b) {
  return both_sides(a, b, [](Known x, Known y) { return x == 0 || y == 0 ? Known(0) : x && y ? Known(1) : Known(); });
}

Seen compared(Op op, const Seen& a, const Seen& b) {
  return both_sides(a, b, [op](Known x, Known y) -> Known {
    if (!x || !y) return std::nullopt;
    switch (op) {
      case Op::equal: return *x == *y;
      case Op::not_equal: return *x != *y;
      case Op::less: return *x < *y;
      case Op::less_equal: return *x <= *y;
      case Op::greater: return *x > *y;
      case Op::greater_equal: return *x >= *y;
      default: return std::nullopt;
    }
  });
}

class UnseenProof {
 public:
  UnseenProof(const typed::Book& book, const Write& write, const Reader& reader)
      : book_(book), write_(write), reader_(reader), type_(book.variables[write.variable].indexes[0].unit) {}

  bool holds() {
    wanted_.reset();
    if (ruled_out() || settled()) return work_ <= most_work_per_write;
    if (!wanted_ || work_ > most_work_per_write) return false;
    const auto [symbol, range] = *wanted_;
    bool all = true;
    for (std::uint64_t step = 0; all && step < range.size(); ++step) {
      cases_[symbol] = range.lo + static_cast<Value>(step);
      all = holds();
    }
    cases_.erase(symbol);
    return all;
  }

 private:
  using Symbol = std::pair<VariableId, LocalId>;

  bool ruled_out() {
    writing_ = true;
    return std::any_of(write_.guards.begin(), write_.guards.end(), [&](const Guard& guard) {
      guard_ = &guard;
      return see(guard.condition, guard.scope).is(guard.holds ? 0 : 1);
    });
  }

  bool settled() {
    guard_ = nullptr;
    written_ =
        write_.assign->kind == typed::Assign::Kind::set ? see(write_.assign->value, write_.scope).before : Known();
    writing_ = disturbed_ = false;
    const typed::Binders no_binders;
    const bool same = each_member(reader_.binders == nullptr ? no_binders : *reader_.binders, 0, reader_.scope,
                                  [&](const Seen& where, const Scope* /*scope*/) { return where.same && all_same(); });
    return same && !disturbed_;
  }

  bool all_same() {
    return std::all_of(reader_.exprs.begin(), reader_.exprs.end(),
                       [&](typed::ExprId expr) { return see(expr, reader_.scope).same; });
  }

  Seen case_of(Symbol symbol, const Type& type) {
    if (const auto found = cases_.find(symbol); found != cases_.end()) return Seen::known(found->second);
    if (!wanted_ && !type.open && type.kind != TypeKind::unit && type.range.size() <= most_cases_of_a_value) {
      wanted_ = {symbol, type.range};
    }
    return {};
  }

  Seen see(typed::ExprId id, const Scope* scope) {
    if (!id) return Seen::known(1);
    if (++work_ > most_work_per_write) return {.same = false};
    const typed::Expr& expr = book_.exprs[id];
    switch (expr.op) {
      case Op::constant: return Seen::known(expr.value);
      case Op::local: return see_local(expr.id<LocalId>(), scope);
      case Op::logical_not: return negated(see(expr.args[0], scope));
      case Op::logical_and:
      case Op::logical_or:
      case Op::implies: return see_connective(expr, scope);
      case Op::conditional: return see_conditional(expr, scope);
      case Op::member: return see_member(expr, scope);
      case Op::count:
      case Op::all:
      case Op::some:
      case Op::sum: return see_fold(expr, scope);
      default: return see_strict(expr, scope);
    }
  }

  // For an expression that the write may keep from being evaluated.
  Seen see_under(const Seen& condition, typed::ExprId id, const Scope* scope) {
    const std::size_t noting = noting_;
    const Seen seen = see(id, scope);
    if (!condition.same && noting_ != noting) disturbed_ = true;
    return seen;
  }

  Seen see_local(LocalId local, const Scope* scope) {
    const auto bound =
        std::find_if(bound_.rbegin(), bound_.rend(), [&](const auto& one) { return one.first == local; });
    if (bound != bound_.rend()) return bound->second;
    const Scope* found = find_local(scope, local);
    if (found == nullptr) return case_of({{}, local}, book_.locals[local].type);
    if (found->kind == Scope::Kind::stands_for) return see(found->expr, found->expr_scope);
    if (found->kind == Scope::Kind::unknown) return {};
    return {.who = writing_ ? Seen::Who::writer : Seen::Who::another};
  }

  Seen see_connective(const typed::Expr& expr, const Scope* scope) {
    const bool is_and = expr.op == Op::logical_and;
    Seen go_on = see(expr.args[0], scope);
    if (expr.op == Op::logical_or) go_on = negated(go_on);
    for (std::size_t arg = 1; arg < expr.args.size() && !go_on.is(0); ++arg) {
      const Seen next = see_under(go_on, expr.args[arg], scope);
      go_on = conjoined(go_on, is_and ? next : negated(next));
    }
    return is_and ? go_on : negated(go_on);
  }

  Seen see_conditional(const typed::Expr& expr, const Scope* scope) {
    const Seen condition = see(expr.args[0], scope);
    if (condition.is(0) || condition.is(1)) return see(expr.args[condition.is(1) ? 1 : 2], scope);
    const Seen then = see_under(condition, expr.args[1], scope);
    const Seen otherwise = see_under(condition, expr.args[2], scope);
    return {.same = condition.same && then.same && otherwise.same};
  }

  Seen see_member(const typed::Expr& expr, const Scope* scope) {
    const Seen value = see(expr.args[0], scope);
    const typed::Domain& domain = expr.binders.list[0].domain;
    if (domain.kind == typed::Domain::Kind::whole) return {.same = value.same};
    if (domain.kind == typed::Domain::Kind::range) {
      const Seen above = compared(Op::greater_equal, value, see(domain.items[0], scope));
      return conjoined(above, compared(Op::less_equal, value, see(domain.items[1], scope)));
    }
    Seen absent = Seen::known(1);
    for (const typed::ExprId item : domain.items) {
      absent = conjoined(absent, compared(Op::not_equal, value, see(item, scope)));
    }
    return negated(absent);
  }

  Seen see_fold(const typed::Expr& expr, const Scope* scope) {
    if (writing_) return {};
    return {.same = each_member(expr.binders, 0, scope, [&](const Seen& where, const Scope* inner) {
              if (expr.op == Op::count) return where.same;
              const Seen body = see_under(where, expr.args[0], inner);
              if (expr.op == Op::sum) return body.is(0) || (where.same && body.same);
              return conjoined(where, expr.op == Op::all ? negated(body) : body).same;
            })};
  }

  // Whether each member adds the same before and after. It looks at all of them, for the sake of what they note.
  bool each_member(const typed::Binders& binders, std::size_t position, const Scope* scope,
                   const std::function<bool(const Seen&, const Scope*)>& adds_the_same) {
    if (position == binders.list.size()) {
      const Seen where = see(binders.where, scope);
      return where.is(0) || adds_the_same(where, scope);
    }
    const typed::Binder& binder = binders.list[position];
    for (const typed::ExprId item : binder.domain.items) {
      if (!see(item, scope).same) disturbed_ = true;
    }
    const bool splits = binder.domain.type.unit == type_ && work_ <= most_work_per_write;
    bound_.emplace_back(binder.local, Seen{.who = splits ? Seen::Who::writer : Seen::Who::anyone});
    bool same = each_member(binders, position + 1, scope, adds_the_same);
    if (splits) {
      bound_.back().second.who = Seen::Who::another;
      same = each_member(binders, position + 1, scope, adds_the_same) && same;
    }
    bound_.pop_back();
    return same;
  }

  Seen see_strict(const typed::Expr& expr, const Scope* scope) {
    std::vector<Seen> args;
    bool same = true;
    for (const typed::ExprId arg : expr.args) {
      args.push_back(see(arg, scope));
      same = same && args.back().same;
    }
    Seen seen{.same = same};
    if (expr.op == Op::variable && same) seen = see_variable(expr.id<VariableId>(), args);
    if (expr.op == Op::def || expr.op == Op::ruling) seen = see_call(expr, args);
    if (expr.op == Op::table) seen.same = see(book_.tables[expr.id<TableId>()].meanwhile, nullptr).same && same;
    if (expr.op >= Op::equal && expr.op <= Op::greater_equal) seen = compared(expr.op, args[0], args[1]);
    if (may_note(book_, expr)) {
      ++noting_;
      if (!same || (!seen.same && expr.op != Op::variable)) disturbed_ = true;
    }
    return seen;
  }

  Seen see_variable(VariableId id, const std::vector<Seen>& indexes) {
    const Type& type = book_.variables[id].type;
    if (indexes.empty()) return case_of({id, {}}, type);
    const bool changes = id == write_.variable && !writing_;
    if (indexes.size() > 1 || indexes[0].who != Seen::Who::writer) {
      return {.same = !changes || indexes[0].who == Seen::Who::another};
    }
    if (guard_ != nullptr && (guard_->all_stale || guard_->stale.contains(id))) return {};
    const Seen held = case_of({id, {}}, type);
    return changes ? Seen{held.before, written_, written_ && written_ == held.before} : held;
  }

  Seen see_call(const typed::Expr& expr, const std::vector<Seen>& args) {
    const bool is_def = expr.op == Op::def;
    const auto& params = is_def ? book_.defs[expr.id<DefId>()].params : book_.rulings[expr.id<RulingId>()].params;
    for (std::size_t arg = 0; arg < args.size(); ++arg) bound_.emplace_back(params[arg], args[arg]);
    const Seen seen = is_def ? see(book_.defs[expr.id<DefId>()].body, nullptr)
                             : Seen{.same = answers_the_same(book_.rulings[expr.id<RulingId>()])};
    bound_.resize(bound_.size() - args.size());
    return seen;
  }

  bool answers_the_same(const typed::Ruling& ruling) {
    return see(ruling.meanwhile, nullptr).same && std::all_of(ruling.rules.begin(), ruling.rules.end(), [&](RuleId id) {
             const Seen applies = see(book_.rules[id].when, nullptr);
             return applies.is(0) || (applies.same && see(book_.rules[id].value, nullptr).same);
           });
  }

  const typed::Book& book_;
  const Write& write_;
  const Reader& reader_;
  UnitTypeId type_;
  std::map<Symbol, Value> cases_;
  std::optional<std::pair<Symbol, Interval>> wanted_;
  std::vector<std::pair<LocalId, Seen>> bound_;
  // Whether it is the writer's turn that is being looked at, and then which guard, if any.
  bool writing_ = false;
  const Guard* guard_ = nullptr;
  Known written_;
  // Whether the write may change what the reader notes.
  bool disturbed_ = false;
  std::size_t noting_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

bool is_unseen(const typed::Book& book, const Write& write, const Reader& reader) {
  return write.indexes.size() == 1 && write.indexes[0].is_cursor && UnseenProof(book, write, reader).holds();
}

}  // namespace ruleproof::symmetry
