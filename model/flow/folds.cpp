// Domains, and the expressions that run over them.
#include <bit>
#include <set>

#include "model/flow/values.h"

namespace ruleproof::flow {
namespace {

// The greatest term is found bit by bit, from the highest: a bit is set if some term is at least what the bits so far
// and this one come to. So no engine needs a third kind of loop.
ExprId greatest_by_bits(Builder& b, StoreId cursor, ExprId lo, ExprId hi, ExprId term) {
  Prelude prelude;
  ExprId best = b.constant(0);
  for (auto bit = std::bit_floor(static_cast<std::uint64_t>(std::max<Value>(b.range(term).hi, 0))); bit > 0; bit /= 2) {
    const ExprId reaches = b.binary(Op::less_equal, b.binary(Op::add, best, static_cast<Value>(bit)), term);
    const ExprId gain = b.binary(Op::multiply, b.fold(Op::exists, cursor, lo, hi, reaches), static_cast<Value>(bit));
    best = b.share(b.binary(Op::add, best, gain), prelude);
  }
  return b.sequence(prelude, b.binary(Op::min, best, std::max<Value>(b.range(term).hi, 0)));
}

}  // namespace

Members Values::every_value(const Type& type) {
  return {b.constant(type.range.lo), type.unit ? b.load(b.count_store(type.unit)) : b.constant(type.range.hi)};
}

StoreId Values::add_subset(const Type& type, const std::string& name) {
  const std::size_t size = std::max<std::size_t>(type.range.size(), 1);
  return b.add_store(
      {.role = Store::Role::local, .name = name, .size = size, .axes = {{size, type.unit}}, .range = {0, 1}});
}

ExprId Values::is_marked(StoreId marks, Interval all, ExprId value) {
  Prelude prelude;
  const ExprId within = all.contains(b.range(value)) ? value : b.narrow(value, all, prelude);
  return b.all_of({b.between(value, all), b.sequence(prelude, b.load(marks, b.binary(Op::subtract, within, all.lo)))});
}

Members Values::members(const typed::Domain& domain, const std::function<ExprId(ExprId)>& keep) {
  if (domain.kind == typed::Domain::Kind::whole) return every_value(domain.type);
  if (domain.kind == typed::Domain::Kind::subset) {
    Members some = every_value(domain.type);
    const ExprId local = lower(domain.items[0]);
    some.admits = [this, marks = b.graph.exprs[local].id<StoreId>(), all = domain.type.range](ExprId value) {
      return is_marked(marks, all, value);
    };
    return some;
  }
  if (domain.kind == typed::Domain::Kind::range) return {keep(lower(domain.items[0])), keep(lower(domain.items[1]))};
  if (domain.kind == typed::Domain::Kind::pile) return kinds_in(domain.items[0]);
  Members result;
  std::set<Value> constants;
  std::vector<ExprId> unknowns;
  for (const typed::ExprId written : domain.items) {
    const ExprId item = keep(lower(written));
    const std::optional<Value> value = b.known(item);
    if (value && !constants.insert(*value).second) continue;
    std::vector<ExprId> differs;
    for (const ExprId earlier : value ? unknowns : result.items)
      differs.push_back(b.binary(Op::not_equal, item, earlier));
    result.guards.push_back(b.all_of(differs));
    result.items.push_back(item);
    if (!value) unknowns.push_back(item);
  }
  return result;
}

std::optional<Members> Values::written_out(const Members& members, std::size_t most) {
  if (!members.lo) return members.items.size() <= most ? std::optional(members) : std::nullopt;
  const std::optional<Value> lo = b.known(members.lo);
  const std::optional<Value> hi = b.known(members.hi);
  if (!lo || !hi || Interval{*lo, *hi}.size() > most) return std::nullopt;
  Members result;
  for (std::uint64_t i = 0; i < Interval{*lo, *hi}.size(); ++i) {
    result.items.push_back(b.constant(*lo + static_cast<Value>(i)));
    result.guards.push_back(b.constant(1));
  }
  return result;
}

ExprId Values::fold(Op op, const Members& members, const Type& type, const std::function<ExprId(ExprId)>& body) {
  // Writing out a short fold lets its binder fold. Nested ones multiply, so their copies are capped as well.
  constexpr std::size_t most_members = 16;
  constexpr std::size_t most_copies = 64;
  // Units stay in loops, so that no expression tells one unit from another by its number.
  const bool stays = type.unit && members.lo;
  if (const auto few = stays ? std::nullopt : written_out(members, std::min(most_members, most_copies / copies_))) {
    const std::size_t outer_copies = copies_;
    copies_ *= std::max<std::size_t>(few->items.size(), 1);
    std::vector<ExprId> terms;
    for (std::size_t i = 0; i < few->items.size(); ++i)
      terms.push_back(b.conditional(few->guards[i], body(few->items[i]), b.constant(0)));
    copies_ = outer_copies;
    if (op == Op::exists && std::all_of(terms.begin(), terms.end(), [&](ExprId term) { return b.quiet(term); }))
      return b.any_of(terms);
    ExprId total = terms.empty() ? b.constant(0) : terms[0];
    for (std::size_t i = 1; i < terms.size(); ++i) total = b.binary(op == Op::sum ? Op::add : Op::max, total, terms[i]);
    return total;
  }
  const ExprId lo = members.lo ? members.lo : b.constant(0);
  const ExprId hi = members.lo ? members.hi : b.constant(static_cast<Value>(members.items.size()) - 1);
  const StoreId cursor = b.scalar(Store::Role::temporary, {b.range(lo).lo, b.range(hi).hi}, members.lo ? type : Type());
  const double outer_repetitions = repetitions_;
  repetitions_ *= static_cast<double>(b.graph.stores[cursor].range.size());
  const ExprId position = b.load(cursor);
  ExprId term;
  if (members.lo) {
    term = body(position);
  } else {
    Prelude prelude;
    const ExprId item = b.share(b.select(position, members.items), prelude);
    const ExprId guard = b.select(position, members.guards);
    term = b.sequence(prelude, b.conditional(guard, body(item), b.constant(0)));
  }
  repetitions_ = outer_repetitions;
  return op == Op::max ? greatest_by_bits(b, cursor, lo, hi, term) : b.fold(op, cursor, lo, hi, term);
}

ExprId Values::fold(Op op, const typed::Binders& binders, const std::function<ExprId()>& body, std::size_t first) {
  if (first == binders.list.size()) {
    if (!binders.where) return body();
    const ExprId where = lower(binders.where);
    return b.conditional(where, body(), b.constant(0));
  }
  const typed::Binder& binder = binders.list[first];
  Prelude prelude;
  const Members domain = members(binder.domain, [&](ExprId value) { return b.share(value, prelude); });
  return b.sequence(prelude, fold(op, domain, binder.domain.type, [&](ExprId member) {
                      const ExprId admitted = domain.admits ? domain.admits(member) : b.constant(1);
                      bind(binder.local, member);
                      return b.conditional(admitted, fold(op, binders, body, first + 1), b.constant(0));
                    }));
}

ExprId Values::fold(Op op, const std::vector<Type>& types,
                    const std::function<ExprId(const std::vector<ExprId>&)>& body) {
  std::vector<ExprId> values;
  const std::function<ExprId()> next = [&] {
    if (values.size() == types.size()) return body(values);
    const Type& type = types[values.size()];
    return fold(op, every_value(type), type, [&](ExprId member) {
      values.push_back(member);
      const ExprId term = next();
      values.pop_back();
      return term;
    });
  };
  return next();
}

// One pass meets the notes and faults of every member, and learns the interval of their values. A second, in silence,
// finds how far the best of them lies from the worst end of that interval.
ExprId Values::extreme(const typed::Expr& expr) {
  std::optional<Interval> values;
  const ExprId any = fold(Op::exists, expr.binders, [&] {
    const ExprId value = lower(expr.args[0]);
    values = hull(values.value_or(b.range(value)), b.range(value));
    return b.sequence({value}, b.constant(1));
  });
  const ExprId cause = b.constant(static_cast<Value>(Overrun::no_member));
  const ExprId checked = b.known(any) == 1 ? any
                                           : b.when(b.logical_not(any),
                                                    fault(Kind::out_of_range, expr.span, {cause, cause, cause, cause}));
  const bool greatest = expr.op == typed::Op::greatest;
  const ExprId lo = b.constant(values.value_or(Interval()).lo);
  const ExprId hi = b.constant(values.value_or(Interval()).hi);
  const auto distance = [&] {
    const ExprId value = lower(expr.args[0]);
    return greatest ? b.binary(Op::subtract, value, lo) : b.binary(Op::subtract, hi, value);
  };
  const ExprId furthest = silently([&] { return fold(Op::max, expr.binders, distance); }, 0);
  return b.sequence({checked}, greatest ? b.binary(Op::add, lo, furthest) : b.binary(Op::subtract, hi, furthest));
}

}  // namespace ruleproof::flow
