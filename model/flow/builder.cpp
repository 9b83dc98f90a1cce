#include "model/flow/builder.h"

#include "model/base/limits.h"
#include "model/base/map.h"
#include "model/flow/intervals.h"
#include "model/typing/cells.h"

namespace ruleproof::flow {

Builder::Builder(const Sources& sources, const typed::Book& book) : book_(book), mistakes_(sources) {
  for (const typed::Variable& variable : book.variables) {
    Store store{.role = Store::Role::variable,
                .name = qualified_name(book, variable),
                .size = variable.cell_count,
                .range = variable.type.range,
                .type = variable.type};
    for (const Type& index : variable.indexes) store.axes.push_back({index.range.size(), index.unit});
    add_store(std::move(store));
  }
  for (const typed::Enum& places : book.enums) graph.maps.add(places.map);
  // A named set-up may pass the upper count.
  for (const typed::UnitType& type : book.unit_types) {
    const Interval counts{type.count.lo, type.capacity};
    scalar(Store::Role::count, counts, {.kind = TypeKind::integer, .range = counts}, type.name);
  }
}

void Builder::refuse(std::string message) { mistakes_.give_up(place, std::move(message)); }

StoreId Builder::add_store(Store store) {
  store.first = graph.slot_count;
  graph.slot_count += store.size;
  if (graph.slot_count > 4 * limits::nodes && !book_.widened) refuse(beyond_limit(limits::nodes, "lowered nodes"));
  return graph.stores.add(std::move(store));
}

StoreId Builder::scalar(Store::Role role, Interval range, const Type& type, std::string name) {
  return add_store(
      {.role = role, .name = std::move(name), .range = {range.lo, std::max(range.lo, range.hi)}, .type = type});
}

ProbeId Builder::probe(Probe wanted) {
  const auto [found, added] = probes_.emplace(
      std::tuple(wanted.role, wanted.kind, wanted.subject, wanted.detail, wanted.digits.size()), ProbeId());
  if (added) found->second = graph.probes.add(std::move(wanted));
  return found->second;
}

std::optional<Value> Builder::known(ExprId expr) const {
  return graph.exprs[expr].op == Op::constant ? std::optional(graph.exprs[expr].value) : std::nullopt;
}

ExprId Builder::add(Expr expr) {
  for (const ExprId id : expr.args) {
    const Expr& arg = graph.exprs[id];
    expr.notes = expr.notes || arg.notes;
    expr.fails = expr.fails || (arg.fails && expr.op != Op::attempt);
    expr.binds = expr.binds || arg.binds;
  }
  if (expr.op != Op::constant && expr.pure() && expr.range.single()) return constant(expr.range.lo);
  if (graph.exprs.size() >= 4 * limits::nodes) refuse(beyond_limit(limits::nodes, "lowered nodes"));
  return graph.exprs.add(std::move(expr));
}

ExprId Builder::reading(AmbiguityId id) {
  const auto count = static_cast<Value>(book_.enums[book_.ambiguities[id].readings].values.size());
  return add({.op = Op::reading, .value = id.index, .range = {0, count - 1}});
}

ExprId Builder::load(StoreId store, ExprId offset) {
  return add({.op = Op::load,
              .value = store.index,
              .args = offset ? std::vector{offset} : std::vector<ExprId>(),
              .range = graph.stores[store].range});
}

ExprId Builder::lookup(std::vector<Value> array, ExprId offset) {
  const auto [lowest, highest] = std::minmax_element(array.begin(), array.end());
  const Interval values{*lowest, *highest};
  if (values.single()) return sequence({offset}, constant(values.lo));
  if (const std::optional<Value> position = known(offset))
    return constant(array.at(static_cast<std::size_t>(*position)));
  graph.arrays.push_back(std::move(array));
  return add(
      {.op = Op::lookup, .value = static_cast<Value>(graph.arrays.size() - 1), .args = {offset}, .range = values});
}

ExprId Builder::binary(Op op, ExprId a, ExprId b) {
  if ((op == Op::add || op == Op::subtract) && known(b) == 0) return a;
  if (op == Op::add && known(a) == 0) return b;
  if (op == Op::multiply && known(b) == 1) return a;
  const std::optional<Interval> values = interval_of(op, range(a), range(b));
  if (!values) refuse("this could pass the limit of 64 bits: narrow the ranges that go into it");
  // Only a divisor that has already failed its check can be 0.
  if (op >= Op::div_down && op <= Op::mod && range(b) == Interval()) return sequence({a, b}, constant(0));
  return add({.op = op, .args = {a, b}, .range = *values});
}

ExprId Builder::logical_not(ExprId a) {
  if (graph.exprs[a].op == Op::logical_not) return graph.exprs[a].args[0];
  return add({.op = Op::logical_not, .args = {a}, .range = {1 - range(a).hi, 1 - range(a).lo}});
}

ExprId Builder::junction(Op op, const std::vector<ExprId>& terms) {
  // Long chains stay nested, since flattening each link again would take quadratic time.
  constexpr std::size_t widest_flattened = 16;
  const Value decisive = op == Op::logical_or ? 1 : 0;
  Expr result{.op = op, .range = {0, 1}};
  for (const ExprId term : terms) {
    const Expr& expr = graph.exprs[term];
    if (known(term) == 1 - decisive) continue;
    if (expr.op == op && expr.args.size() < widest_flattened) {
      result.args.insert(result.args.end(), expr.args.begin(), expr.args.end());
    } else {
      result.args.push_back(term);
    }
    if (expr.range == Interval{decisive, decisive}) {
      result.range = expr.range;
      break;
    }
  }
  if (result.args.empty()) return constant(1 - decisive);
  return result.args.size() == 1 ? result.args[0] : add(std::move(result));
}

ExprId Builder::conditional(ExprId condition, ExprId then, ExprId otherwise) {
  if (range(condition).single()) return sequence({condition}, range(condition).lo != 0 ? then : otherwise);
  if (known(then) && known(then) == known(otherwise)) return sequence({condition}, then);
  if (known(then) == 1 && known(otherwise) == 0) return condition;
  return add(
      {.op = Op::conditional, .args = {condition, then, otherwise}, .range = hull(range(then), range(otherwise))});
}

ExprId Builder::select(ExprId position, const std::vector<ExprId>& items) {
  if (items.empty()) return constant(0);
  std::vector<Value> values;
  for (const ExprId item : items) {
    if (const std::optional<Value> value = known(item)) values.push_back(*value);
  }
  if (values.size() == items.size()) return lookup(std::move(values), position);
  ExprId result = items.back();
  for (std::size_t i = items.size() - 1; i-- > 0;)
    result = conditional(binary(Op::equal, position, static_cast<Value>(i)), items[i], result);
  return result;
}

ExprId Builder::between(ExprId value, Interval bounds) {
  if (bounds.single()) return binary(Op::equal, value, bounds.lo);
  return all_of({binary(Op::less_equal, constant(bounds.lo), value), binary(Op::less_equal, value, bounds.hi)});
}

ExprId Builder::sequence(const Prelude& prelude, ExprId last) {
  Expr result{.op = Op::sequence, .range = range(last)};
  for (const ExprId step : prelude) {
    if (!graph.exprs[step].pure()) result.args.push_back(step);
  }
  if (result.args.empty()) return last;
  result.args.push_back(last);
  return add(std::move(result));
}

bool Builder::simple(ExprId id) const {
  const Expr& expr = graph.exprs[id];
  return expr.op == Op::constant || expr.op == Op::reading || (expr.op == Op::load && expr.args.empty());
}

ExprId Builder::bind(ExprId value, Interval bounds, Prelude& prelude) {
  const StoreId temporary = scalar(Store::Role::temporary, bounds);
  prelude.push_back(add({.op = Op::bind, .binds = true, .value = temporary.index, .args = {value}}));
  return load(temporary);
}

ExprId Builder::share(ExprId value, Prelude& prelude) {
  while (graph.exprs[value].op == Op::sequence) {
    const std::vector<ExprId>& steps = graph.exprs[value].args;
    prelude.insert(prelude.end(), steps.begin(), steps.end() - 1);
    value = steps.back();
  }
  return simple(value) ? value : bind(value, range(value), prelude);
}

ExprId Builder::narrow(ExprId value, Interval bounds, Prelude& prelude) {
  const Interval both{std::max(range(value).lo, bounds.lo), std::min(range(value).hi, bounds.hi)};
  // With nothing in common the check always fails, and any value will do.
  return both.lo >= both.hi ? constant(std::min(both.lo, bounds.hi)) : bind(value, both, prelude);
}

ExprId Builder::fold(Op op, StoreId cursor, ExprId lo, ExprId hi, ExprId body) {
  const ExprId members = binary(Op::max, binary(Op::add, binary(Op::subtract, hi, lo), 1), 0);
  if (known(body) || known(members) == 0) {
    const ExprId total = binary(Op::multiply, members, known(body).value_or(0));
    return op == Op::sum ? total : binary(Op::less, constant(0), total);
  }
  Interval values{0, range(body).hi};
  if (op == Op::sum) {
    const std::optional<Interval> total = interval_of(Op::multiply, range(members), range(body));
    if (!total) refuse("this sum could pass the limit of 64 bits: narrow the ranges that go into it");
    values = *total;
  }
  return add({.op = op, .value = cursor.index, .args = {lo, hi, body}, .range = values});
}

ExprId Builder::on_map(Op op, EnumId id, ExprId from, ExprId to) {
  const Map& map = *graph.maps[id];
  Interval values = op == Op::adjacent ? Interval{0, 1} : map.distance_range();
  if (range(from).single() && range(to).single()) {
    const Value links = map.distance(range(from).lo, range(to).lo);
    values.lo = values.hi = op == Op::adjacent ? Value{links == 1} : links;
  }
  return add({.op = op, .value = id.index, .args = {from, to}, .range = values});
}

ExprId Builder::search(const Search& what, std::vector<ExprId> args) {
  graph.searches.push_back(what);
  const auto number = static_cast<Value>(graph.searches.size() - 1);
  return add({.op = Op::search, .value = number, .args = std::move(args), .range = {0, 1}});
}

ExprId Builder::call(FunctionId function, std::vector<ExprId> args) {
  const Expr& body = graph.exprs[graph.functions[function].body];
  if (body.op == Op::constant) return sequence(args, constant(body.value));
  return add({.op = Op::call,
              .notes = body.notes,
              .fails = body.fails,
              .value = function.index,
              .args = std::move(args),
              .range = body.range});
}

ExprId Builder::note(ProbeId probe, Span span, ExprId detail, const std::vector<ExprId>& shown) {
  if (!probe) return constant(0);
  std::vector<ExprId> args{detail ? detail : constant(0)};
  args.insert(args.end(), shown.begin(), shown.end());
  return add({.op = Op::note, .notes = true, .value = probe.index, .args = std::move(args), .span = span});
}

ExprId Builder::fail(ProbeId probe) { return add({.op = Op::fail, .fails = true, .value = probe.index}); }

ExprId Builder::attempt(ExprId body, Value fallback) {
  if (!graph.exprs[body].fails) return body;
  return add({.op = Op::attempt, .args = {body, constant(fallback)}, .range = hull(range(body), {fallback, fallback})});
}

ExprId Builder::dice(std::vector<ExprId> args) {
  if (known(args[0]) == 0) return sequence({args.begin() + 1, args.end()}, args[0]);
  return add({.op = Op::dice, .binds = true, .args = std::move(args)});
}

}  // namespace ruleproof::flow
