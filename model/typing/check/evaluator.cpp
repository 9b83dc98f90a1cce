// Works out the expressions whose values are needed before any run: in types, constants, tables and set-ups.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "model/base/flood.h"
#include "model/base/limits.h"
#include "model/typing/cards.h"
#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"
#include "model/typing/maps.h"

namespace ruleproof::typed::checking {
namespace {

struct NotConstant {
  Span span;
  // Empty if an earlier mistake is the cause.
  std::string reason;
  bool reading = false;
};

// For `+`, `-`, `*` and `sum`.
Value in_64_bits(const Expr& expr, Value a, Value b) {
  Value result = 0;
  const bool overflow = expr.op == Op::multiply   ? __builtin_mul_overflow(a, b, &result)
                        : expr.op == Op::subtract ? __builtin_sub_overflow(a, b, &result)
                                                  : __builtin_add_overflow(a, b, &result);
  if (overflow || result == no_value) throw NotConstant{expr.span, "this passes the limit of 64 bits"};
  return result;
}

Value divided(const Expr& expr, Value a, Value b) {
  if (b == 0) throw NotConstant{expr.span, "this divides by zero"};
  if (expr.op == Op::divide && a % b != 0)
    throw NotConstant{expr.span, fmt::format("{} / {} leaves a remainder: use `div_down` or `div_up`", a, b)};
  return expr.op == Op::mod ? modulo(a, b) : expr.op == Op::div_up ? div_up(a, b) : div_down(a, b);
}

class Evaluator {
 public:
  Evaluator(Context& c, const Setup* setup) : c_(c), book_(c.book), setup_(setup) {}

  Value value(ExprId id) {
    // A copy, since checking a def's body on the way adds expressions.
    const Expr expr = book_.exprs[id];
    step(expr.span);
    if (++depth_ > 2 * limits::chain_depth)
      throw NotConstant{expr.span, beyond_limit(limits::chain_depth, "levels of nesting")};
    const Value result = content(expr);
    --depth_;
    return result;
  }

 private:
  void step(Span span) {
    // Constants are worked out at every load, so they may take a second or two in all.
    constexpr std::uint64_t most = 10'000'000;
    if (++c_.evaluation_steps > most) c_.mistakes.give_up(span, beyond_limit(most, "steps in working out constants"));
  }

  Value content(const Expr& expr) {
    if (expr.type.kind == TypeKind::unknown) throw NotConstant{};
    const std::vector<ExprId>& args = expr.args;
    switch (expr.op) {
      case Op::constant: return expr.value;
      case Op::reading:
        throw NotConstant{expr.span,
                          expr.type.kind == TypeKind::boolean
                              ? "this must be the same with and without an optional rule: test the rule in a step"
                              : "this must be the same under every reading",
                          true};
      case Op::local:
        if (!locals_.contains(expr.id<LocalId>()))
          throw NotConstant{expr.span, "this must be a constant, so it cannot use a local"};
        return locals_[expr.id<LocalId>()];
      case Op::variable: return cell(expr);
      case Op::table: return table(expr);
      case Op::def: return call(expr);
      case Op::ruling: throw NotConstant{expr.span, "this must be known before play, so it cannot ask a ruling"};
      case Op::old: throw NotConstant{expr.span, "this must be a constant, so it cannot use `old`"};
      case Op::negate: return -value(args[0]);
      case Op::abs: return std::abs(value(args[0]));
      case Op::logical_not: return value(args[0]) == 0;
      case Op::logical_and: return value(args[0]) != 0 && value(args[1]) != 0;
      case Op::logical_or: return value(args[0]) != 0 || value(args[1]) != 0;
      case Op::implies: return value(args[0]) == 0 || value(args[1]) != 0;
      case Op::conditional: return value(args[value(args[0]) != 0 ? 1 : 2]);
      case Op::member: {
        const Value member = value(args[0]);
        const std::vector<Interval> parts = members(expr.binders.list[0].domain, expr.span);
        return std::any_of(parts.begin(), parts.end(), [&](Interval part) { return part.contains(member); });
      }
      case Op::count:
      case Op::all:
      case Op::some:
      case Op::sum: {
        Value total = expr.op == Op::all ? 1 : 0;
        fold(expr, 0, total);
        return total;
      }
      case Op::least:
      case Op::greatest: {
        Value best = no_value;
        fold(expr, 0, best);
        if (best == no_value) throw NotConstant{expr.span, "this has no value, as there is nothing to compare"};
        return best;
      }
      case Op::adjacent:
      case Op::distance:
      case Op::column:
      case Op::row: return on_map(expr);
      case Op::path: return path(expr);
      case Op::add:
      case Op::subtract:
      case Op::multiply: return combine(expr, [&](Value a, Value b) { return in_64_bits(expr, a, b); });
      case Op::divide:
      case Op::div_down:
      case Op::div_up:
      case Op::mod: return combine(expr, [&](Value a, Value b) { return divided(expr, a, b); });
      case Op::min: return combine(expr, [](Value a, Value b) { return std::min(a, b); });
      case Op::max: return combine(expr, [](Value a, Value b) { return std::max(a, b); });
      case Op::equal: return combine(expr, std::equal_to());
      case Op::not_equal: return combine(expr, std::not_equal_to());
      case Op::less: return combine(expr, std::less());
      case Op::less_equal: return combine(expr, std::less_equal());
      case Op::greater: return combine(expr, std::greater());
      case Op::greater_equal: return combine(expr, std::greater_equal());
    }
    throw NotConstant{};
  }

  // From left to right.
  template <class Operation>
  Value combine(const Expr& expr, const Operation& operation) {
    Value result = value(expr.args[0]);
    for (std::size_t i = 1; i < expr.args.size(); ++i) result = operation(result, value(expr.args[i]));
    return result;
  }

  Value within(ExprId id, const Type& type) {
    const Value result = value(id);
    if (type.kind == TypeKind::unknown) throw NotConstant{};
    if (type.open || type.range.contains(result)) return result;
    throw NotConstant{book_.exprs[id].span,
                      fmt::format("{} is outside `{}`", show_value(book_, type, result), show_type(book_, type))};
  }

  Value cell(const Expr& expr) {
    const Variable& variable = book_.variables[expr.id<VariableId>()];
    if (setup_ == nullptr)
      throw NotConstant{expr.span, fmt::format("this must be a constant, so it cannot read `{}`", variable.name)};
    std::vector<Value> indexes;
    for (std::size_t i = 0; i < expr.args.size(); ++i) indexes.push_back(within(expr.args[i], variable.indexes[i]));
    return setup_->cells[variable.first_cell + cell_offset(variable, indexes)];
  }

  Value table(const Expr& expr) {
    std::vector<Value> keys;
    keys.reserve(expr.args.size());
    for (const ExprId arg : expr.args) keys.push_back(value(arg));
    std::set<Value> found;
    const Table& table = book_.tables[expr.id<TableId>()];
    for (const TableRow& row : table.rows) {
      step(expr.span);
      bool matches = true;
      for (std::size_t i = 0; i < keys.size() && matches; ++i) {
        matches =
            std::any_of(row.keys[i].begin(), row.keys[i].end(), [&](Interval part) { return part.contains(keys[i]); });
      }
      if (matches) found.insert(value(row.value));
    }
    if (found.size() == 1) return *found.begin();
    throw NotConstant{expr.span,
                      fmt::format("`{}` has {} here", table.name, found.empty() ? "no value" : "several values")};
  }

  Value call(const Expr& expr) {
    resolve_def_body(c_, expr.id<DefId>());
    const Def def = book_.defs[expr.id<DefId>()];
    if (!def.body || !running_.insert(expr.id<DefId>()).second) {
      throw NotConstant{expr.span, fmt::format("`{}` is defined in terms of itself", def.name)};
    }
    if (def.params.size() != expr.args.size()) throw NotConstant{};
    running_.erase(expr.id<DefId>());
    std::vector<Value> args;
    for (std::size_t i = 0; i < def.params.size(); ++i)
      args.push_back(within(expr.args[i], Type(book_.locals[def.params[i]].type)));
    for (std::size_t i = 0; i < def.params.size(); ++i) locals_[def.params[i]] = args[i];
    running_.insert(expr.id<DefId>());
    const Value result = within(def.body, def.type);
    running_.erase(expr.id<DefId>());
    return result;
  }

  Value on_map(const Expr& expr) {
    const Type type = book_.exprs[expr.args[0]].type;
    const Map& map = *map_of(book_, type);
    const Value a = place(expr.args[0], type);
    if (expr.args.size() == 1) return expr.op == Op::column ? map.column(a) : map.row(a);
    const Value b = place(expr.args[1], type);
    if (expr.op == Op::adjacent) return map.adjacent(a, b);
    if (map.distance(a, b) != Map::no_way) return map.distance(a, b);
    throw NotConstant{
        expr.span, fmt::format("no way leads from {} to {}", show_value(book_, type, a), show_value(book_, type, b))};
  }

  // After a mistake it may be of another type.
  Value place(ExprId id, const Type& type) {
    if (book_.exprs[id].type.enumeration != type.enumeration) throw NotConstant{};
    const Value result = value(id);
    if (!type.range.contains(result)) throw NotConstant{};
    return result;
  }

  Value path(const Expr& expr) {
    const PathParts parts(expr);
    const Map& map = *map_of(book_, parts.place);
    const Value from = place(parts.from, parts.place);
    const Value to = place(parts.to, parts.place);
    Flood flood;
    flood.start(map, from, parts.limit ? value(parts.limit) : 0, parts.least());
    flood.spread(from == to ? to : Flood::nowhere, [&](std::size_t link) -> std::optional<Value> {
      step(expr.span);
      if (parts.left) locals_[parts.left] = map.links()[link].from;
      locals_[parts.entered] = map.links()[link].to;
      if (parts.where && value(parts.where) == 0) return -1;
      const Value cost = parts.cost ? value(parts.cost) : parts.least();
      if (cost >= 0) return cost;
      throw NotConstant{book_.exprs[parts.cost].span,
                        fmt::format("this comes to {}, and a cost cannot be negative", cost)};
    });
    return flood.has_reached(to);
  }

  std::vector<Interval> members(const Domain& domain, Span span) {
    if (domain.type.kind == TypeKind::unknown) throw NotConstant{};
    if (domain.kind == Domain::Kind::subset)
      throw NotConstant{span, "this must be a constant, so it cannot use a local"};
    if (domain.kind == Domain::Kind::range) return {{value(domain.items[0]), value(domain.items[1])}};
    if (domain.kind == Domain::Kind::whole) {
      if (!domain.type.unit) return {domain.type.range};
      if (setup_ == nullptr) throw NotConstant{span, "this must be a constant, so it cannot depend on the units"};
      return {{1, setup_->cells[book_.unit_types[domain.type.unit].count_cell]}};
    }
    if (domain.kind == Domain::Kind::pile) return kinds_in(domain);
    std::set<Value> items;
    for (const ExprId item : domain.items) items.insert(value(item));
    std::vector<Interval> parts;
    parts.reserve(items.size());
    for (const Value item : items) parts.push_back({item, item});
    return parts;
  }

  std::vector<Interval> kinds_in(const Domain& pile) {
    std::vector<Interval> kinds;
    for (Value kind = 0; kind <= pile.type.range.hi; ++kind) {
      locals_[kind_binder(book_, pile.items[0]).local] = kind;
      if (cell(kind_cell(book_, pile.items[0])) > 0) kinds.push_back({kind, kind});
    }
    return kinds;
  }

  void fold(const Expr& expr, std::size_t binder, Value& total) {
    if (binder < expr.binders.list.size()) {
      for (const Interval part : members(expr.binders.list[binder].domain, expr.span)) {
        for (std::uint64_t offset = 0; offset < part.size(); ++offset) {
          step(expr.span);
          locals_[expr.binders.list[binder].local] = part.lo + static_cast<Value>(offset);
          fold(expr, binder + 1, total);
        }
      }
    } else if (!expr.binders.where || value(expr.binders.where) != 0) {
      const Value term = expr.op == Op::count ? 1 : value(expr.args[0]);
      total = total == no_value                                ? term
              : expr.op == Op::all || expr.op == Op::least     ? std::min(total, term)
              : expr.op == Op::some || expr.op == Op::greatest ? std::max(total, term)
                                                               : in_64_bits(expr, total, term);
    }
  }

  Context& c_;
  const Book& book_;
  const Setup* setup_;
  std::map<LocalId, Value> locals_;
  std::set<DefId> running_;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<Value> evaluate(Context& c, ExprId expr, const Setup* setup) {
  try {
    return Evaluator(c, setup).value(expr);
  } catch (const NotConstant& failure) {
    if (!failure.reason.empty()) c.mistakes.add(failure.span, failure.reason);
    return std::nullopt;
  }
}

std::optional<Value> evaluate_if_constant(Context& c, ExprId expr) {
  try {
    return Evaluator(c, nullptr).value(expr);
  } catch (const NotConstant&) {
    return std::nullopt;
  }
}

bool needs_reading(Context& c, ExprId expr) {
  try {
    Evaluator(c, nullptr).value(expr);
    return false;
  } catch (const NotConstant& failure) {
    return failure.reading;
  }
}

std::optional<Value> constant_of(Context& c, syntax::ExprId id, const Type& type, const Setup* setup) {
  const ExprId expr = expect(c, id, type);
  if (type.kind == TypeKind::unknown || !compatible(c.book.exprs[expr].type, type)) return std::nullopt;
  const std::optional<Value> value = evaluate(c, expr, setup);
  if (!value || type.open || type.range.contains(*value)) return value;
  c.mistakes.add(c.book.exprs[expr].span,
                 fmt::format("{} is outside `{}`", show_value(c.book, type, *value), show_type(c.book, type)));
  return std::nullopt;
}

}  // namespace ruleproof::typed::checking
