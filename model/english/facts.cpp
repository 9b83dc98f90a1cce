#include "model/english/facts.h"

#include <algorithm>

#include "model/typing/cells.h"
#include "model/typing/maps.h"
#include "platform/stop.h"

namespace ruleproof::english {
namespace {

using typed::Op;

// A sentence is not worth more work than this.
constexpr std::size_t most_steps = 20'000;
constexpr std::size_t most_depth = 200;

std::optional<Value> arithmetic(Op op, Value a, Value b) {
  Value result = 0;
  switch (op) {
    case Op::add: return __builtin_add_overflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Op::subtract: return __builtin_sub_overflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Op::multiply: return __builtin_mul_overflow(a, b, &result) ? std::nullopt : std::optional(result);
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::less: return a < b;
    case Op::less_equal: return a <= b;
    case Op::greater: return a > b;
    case Op::greater_equal: return a >= b;
    default: break;
  }
  if (b == 0) return std::nullopt;
  if (op == Op::div_down || (op == Op::divide && modulo(a, b) == 0)) return div_down(a, b);
  if (op == Op::div_up) return div_up(a, b);
  return op == Op::mod ? std::optional(modulo(a, b)) : std::nullopt;
}

std::optional<Value> on_map(Op op, const Map& map, const std::vector<Value>& places) {
  if (op == Op::column || op == Op::row) return op == Op::column ? map.column(places[0]) : map.row(places[0]);
  const Value links = map.distance(places[0], places[1]);
  if (op == Op::adjacent) return links == 1;
  return links == Map::no_way ? std::nullopt : std::optional(links);
}

bool has_keys(const typed::TableRow& row, const std::vector<Value>& args) {
  for (std::size_t at = 0; at < args.size(); ++at) {
    if (std::ranges::none_of(row.keys[at], [&](Interval key) { return key.contains(args[at]); })) return false;
  }
  return true;
}

}  // namespace

std::optional<Value> Facts::value_of(typed::ExprId id) {
  steps_ = 0;
  return evaluate(id);
}

std::optional<std::map<LocalId, Value>> Facts::member_with(const typed::Binders& binders, typed::ExprId condition,
                                                           bool truth) {
  std::optional<std::map<LocalId, Value>> found;
  steps_ = 0;
  each(binders, 0, [&] {
    if (condition && evaluate(condition) != static_cast<Value>(truth)) return true;
    found.emplace();
    for (const typed::Binder& binder : binders.list) (*found)[binder.local] = locals.at(binder.local);
    return false;
  });
  return found;
}

Facts::Maybe Facts::evaluate(typed::ExprId id) {
  stop_point();
  if (++steps_ > most_steps || depth_ > most_depth) return std::nullopt;
  ++depth_;
  const Maybe result = operation(book_.exprs[id]);
  --depth_;
  return result == no_value ? std::nullopt : result;
}

Facts::Maybe Facts::operation(const typed::Expr& expr) {
  switch (expr.op) {
    case Op::constant: return expr.value;
    case Op::reading: {
      const auto index = static_cast<std::size_t>(expr.value);
      return index < readings.size() && readings[index] >= 0 ? Maybe(readings[index]) : std::nullopt;
    }
    case Op::local: return locals.contains(expr.id<LocalId>()) ? Maybe(locals.at(expr.id<LocalId>())) : std::nullopt;
    case Op::logical_not:
    case Op::logical_and:
    case Op::logical_or:
    case Op::implies:
    case Op::conditional: return logic(expr);
    case Op::old:
    case Op::ruling: return std::nullopt;
    default: break;
  }
  if (!expr.binders.list.empty()) return gathered(expr);
  std::vector<Value> args;
  for (const typed::ExprId arg : expr.args) {
    const Maybe value = evaluate(arg);
    if (!value) return std::nullopt;
    args.push_back(*value);
  }
  if (expr.op == Op::variable || expr.op == Op::table || expr.op == Op::def) return looked_up(expr, args);
  if (expr.op >= Op::adjacent && expr.op <= Op::row)
    return on_map(expr.op, *typed::map_of(book_, book_.exprs[expr.args[0]].type), args);
  if (expr.op == Op::negate || expr.op == Op::abs) return expr.op == Op::abs && args[0] > 0 ? args[0] : -args[0];
  Maybe result = args.size() < 2 ? std::nullopt : Maybe(args[0]);
  for (std::size_t at = 1; at < args.size() && result; ++at) result = arithmetic(expr.op, *result, args[at]);
  return result;
}

Facts::Maybe Facts::logic(const typed::Expr& expr) {
  const Maybe first = evaluate(expr.args[0]);
  if (!first) return std::nullopt;
  switch (expr.op) {
    case Op::logical_not: return *first == 0;
    case Op::logical_and: return *first == 0 ? first : evaluate(expr.args[1]);
    case Op::logical_or: return *first != 0 ? first : evaluate(expr.args[1]);
    case Op::implies: return *first == 0 ? Maybe(1) : evaluate(expr.args[1]);
    default: return evaluate(expr.args[*first != 0 ? 1 : 2]);
  }
}

Facts::Maybe Facts::looked_up(const typed::Expr& expr, const std::vector<Value>& args) {
  if (expr.op == Op::def) {
    const typed::Def& def = book_.defs[expr.id<DefId>()];
    std::map<LocalId, Value> own;
    for (std::size_t at = 0; at < args.size(); ++at) own[def.params[at]] = args[at];
    std::swap(own, locals);
    const Maybe result = evaluate(def.body);
    std::swap(own, locals);
    return result;
  }
  if (expr.op == Op::table) {
    Maybe result;
    for (const typed::TableRow& row : book_.tables[expr.id<TableId>()].rows) {
      if (++steps_ > most_steps) return std::nullopt;
      if (!has_keys(row, args)) continue;
      const Maybe value = evaluate(row.value);
      if (!value || (result && result != value)) return std::nullopt;
      result = value;
    }
    return result;
  }
  const typed::Variable& variable = book_.variables[expr.id<VariableId>()];
  if (cells.empty() || args.size() != variable.indexes.size()) return std::nullopt;
  for (std::size_t at = 0; at < args.size(); ++at) {
    if (!variable.indexes[at].range.contains(args[at])) return std::nullopt;
  }
  return cells[variable.first_cell + cell_offset(variable, args)];
}

Facts::Maybe Facts::gathered(const typed::Expr& expr) {
  if (expr.op == Op::member) {
    const Maybe value = evaluate(expr.args[0]);
    const std::optional<std::vector<Value>> all = members(expr.binders.list[0].domain);
    return value && all ? Maybe(std::ranges::count(*all, *value) > 0) : std::nullopt;
  }
  const bool adds = expr.op == Op::count || expr.op == Op::sum;
  if (!adds && expr.op != Op::all && expr.op != Op::some) return std::nullopt;
  Maybe result = expr.op == Op::all;
  const bool whole = each(expr.binders, 0, [&] {
    const Maybe value = expr.args.empty() ? Maybe(1) : evaluate(expr.args[0]);
    const Op join = adds ? Op::add : expr.op == Op::all ? Op::min : Op::max;
    result = value && result ? arithmetic(join, *result, *value) : std::nullopt;
    return result.has_value();
  });
  return whole ? result : std::nullopt;
}

std::optional<std::vector<Value>> Facts::members(const typed::Domain& domain) {
  using Kind = typed::Domain::Kind;
  if (domain.kind != Kind::whole && domain.kind != Kind::range && domain.kind != Kind::list) return std::nullopt;
  std::vector<Value> values;
  for (const typed::ExprId item : domain.items) {
    const Maybe value = evaluate(item);
    if (!value) return std::nullopt;
    if (domain.kind == Kind::range || std::ranges::count(values, *value) == 0) values.push_back(*value);
  }
  if (domain.kind == Kind::list) return values;
  Interval range = domain.kind == Kind::range ? Interval{values[0], values[1]} : domain.type.range;
  if (domain.type.unit && cells.empty()) return std::nullopt;
  if (domain.type.unit) range = {1, cells[book_.unit_types[domain.type.unit].count_cell]};
  if (range.size() > most_steps || (steps_ += range.size()) > most_steps) return std::nullopt;
  values.clear();
  for (std::uint64_t step = 0; step < range.size(); ++step) values.push_back(range.lo + static_cast<Value>(step));
  return values;
}

bool Facts::each(const typed::Binders& binders, std::size_t first, const std::function<bool()>& visit) {
  if (first == binders.list.size()) {
    const Maybe meets = binders.where ? evaluate(binders.where) : Maybe(1);
    return meets && (*meets == 0 || visit());
  }
  const typed::Binder& binder = binders.list[first];
  const std::optional<std::vector<Value>> values = members(binder.domain);
  if (!values) return false;
  const bool whole = std::ranges::all_of(*values, [&](Value value) {
    locals[binder.local] = value;
    return each(binders, first + 1, visit);
  });
  locals.erase(binder.local);
  return whole;
}

}  // namespace ruleproof::english
