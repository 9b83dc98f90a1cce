// The values that an expression may have, each with the states in which it may. Cases overlap where a stranger or a
// wide number leaves the value open.
#include "model/flow/intervals.h"
#include "solver/units/abstraction.h"
#include "solver/units/options.h"

namespace ruleproof::units {
namespace {

using flow::Op;

constexpr Interval every_value{-INT64_MAX, INT64_MAX};

}  // namespace

Abstraction::Cases Abstraction::gathered(Cases cases) {
  work_.spend(1 + cases.size() / 8);
  std::erase_if(cases, [](const Case& one) { return one.when == no_state; });
  std::sort(cases.begin(), cases.end());
  Cases merged;
  for (const Case& one : cases) {
    if (merged.empty() || merged.back().values != one.values) merged.push_back({one.values, no_state});
    merged.back().when = sets.either(merged.back().when, one.when);
  }
  if (merged.size() <= options::cases) return merged;
  Case all = merged.front();
  for (const Case& one : merged) all = {hull(all.values, one.values), sets.either(all.when, one.when)};
  return {all};
}

Abstraction::Cases Abstraction::within(Cases cases, Set states) {
  if (states == any_state) return cases;
  for (Case& one : cases) one.when = sets.both(one.when, states);
  std::erase_if(cases, [](const Case& one) { return one.when == no_state; });
  return cases;
}

Abstraction::Cases Abstraction::listed(const Cases& cases) {
  Cases each;
  for (const auto& [values, when] : cases) {
    if (values.size() > options::listed) each.push_back({values, when});
    for (std::uint64_t i = 0; values.size() <= options::listed && i < values.size(); ++i)
      each.push_back({{values.lo + static_cast<Value>(i), values.lo + static_cast<Value>(i)}, when});
  }
  return each;
}

Set Abstraction::may_be(const Cases& cases, Interval values) {
  Set states = no_state;
  for (const Case& one : cases) {
    if (one.values.lo <= values.hi && values.lo <= one.values.hi) states = sets.either(states, one.when);
  }
  return states;
}

Set Abstraction::may_hold(const Cases& cases) {
  return sets.either(may_be(cases, {1, INT64_MAX}), may_be(cases, {INT64_MIN, -1}));
}

Abstraction::Cases Abstraction::combined(Op op, const Cases& a, const Cases& b) {
  work_.spend(a.size() * b.size() / 8);
  Cases all;
  for (const Case& first : a) {
    for (const Case& second : b)
      all.push_back({flow::interval_of(op, first.values, second.values).value_or(every_value),
                     sets.both(first.when, second.when)});
  }
  return gathered(std::move(all));
}

// With no strangers, there are no two to compare.
Abstraction::Cases Abstraction::compared(Op op, const Cases& a, const Cases& b) {
  for (const UnitTypeId type : subject.model.book.unit_types.ids()) {
    const auto is_strange = [&](const Case& one) { return one.values == strangers(type); };
    const auto first = std::ranges::find_if(a, is_strange);
    const auto second = std::ranges::find_if(b, is_strange);
    if (first != a.end() && second != b.end())
      return within(combined(op, a, b), sets.opposite(sets.both(first->when, second->when)));
  }
  return combined(op, a, b);
}

// There are no fewer units than are followed.
Abstraction::Cases Abstraction::held_by(AtomId id) {
  if (const auto found = held_.find(id); found != held_.end()) return found->second;
  const std::vector<Interval> classes = sets.atom(id).classes;
  Cases cases;
  for (std::size_t which = 0; which < classes.size(); ++which) cases.push_back({classes[which], sets.is(id, which)});
  if (const flow::StoreId store = store_of(id); store && graph_.stores[store].role == flow::Store::Role::count) {
    const UnitTypeId type(store.index - subject.model.book.variables.size());
    Cases followed_units{Case()};
    for (std::size_t place = 0; place < followed[type.index]; ++place)
      followed_units = combined(Op::add, followed_units, held_by(presence(type, place)));
    for (Case& one : cases) one.when = sets.both(one.when, may_be(followed_units, {0, one.values.hi}));
  }
  return held_[id] = cases;
}

Abstraction::Cases Abstraction::anything(flow::StoreId id) {
  const flow::Store& store = graph_.stores[id];
  if (!store.type.unit) return {{store.range}};
  Cases cases{{strangers(store.type.unit)}};
  if (store.range.lo == 0) cases.emplace_back();
  for (std::size_t place = 0; place < followed[store.type.unit.index]; ++place) {
    const auto unit = static_cast<Value>(place) + 1;
    cases.push_back({{unit, unit}, present(store.type.unit, place)});
  }
  return cases;
}

Abstraction::Cases Abstraction::load(flow::StoreId store, const Cases& offsets, const Scope& scope) {
  Cases all;
  for (const auto& [at, when] : listed(offsets)) {
    const auto offset = static_cast<std::size_t>(at.lo);
    if (scope.closed && is_about_stranger(store, offset)) continue;
    const std::optional<AtomId> id = at.single() ? cell(store, offset) : std::nullopt;
    for (const Case& one : within(id ? held_by(*id) : anything(store), when)) all.push_back(one);
  }
  return gathered(std::move(all));
}

// Evaluates one more operand in the states that are `going`, and leaves in them those where it has a value.
Abstraction::Cases Abstraction::then(Outcome& so_far, Set& going, flow::ExprId next, Scope& scope) {
  Outcome more = evaluate(next, scope);
  so_far.fails = sets.either(so_far.fails, sets.both(going, more.fails));
  so_far.hits = sets.either(so_far.hits, sets.both(going, more.hits));
  if (scope.closed || scope.avoids || more.fails != no_state) going = sets.both(going, may_be(more.cases, every_value));
  return std::move(more.cases);
}

Abstraction::Outcome Abstraction::evaluate(flow::ExprId id, Scope& scope) {
  const flow::Expr& expr = graph_.exprs[id];
  work_.spend(1);
  switch (expr.op) {
    case Op::logical_and:
    case Op::logical_or: return junction(expr, scope);
    case Op::conditional: return conditional(expr, scope);
    case Op::call: return call(expr, scope);
    case Op::sum:
    case Op::exists: return fold(id, scope);
    case Op::adjacent:
    case Op::distance:
    case Op::search:
      return {{{expr.range}}, expr.fails ? any_state : no_state, subject.notes(id, scope.probe) ? any_state : no_state};
    case Op::fail: return {.fails = any_state};
    case Op::note:
      if (expr.id<flow::ProbeId>() != scope.probe) return {{Case()}};
      return {scope.avoids ? Cases() : Cases{Case()}, no_state, any_state};
    case Op::attempt: {
      Outcome tried = evaluate(expr.args[0], scope);
      tried.cases.push_back({graph_.exprs[expr.args[1]].range, tried.fails});
      return {gathered(std::move(tried.cases)), no_state, tried.hits};
    }
    default: break;
  }
  Outcome outcome;
  Set going = any_state;
  std::vector<Cases> args;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const flow::Expr& arg = graph_.exprs[expr.args[i]];
    const bool is_idle = expr.op == Op::sequence && i + 1 < expr.args.size() && arg.op != Op::bind && !arg.fails &&
                         !subject.notes(expr.args[i], scope.probe);
    if (!is_idle) args.push_back(then(outcome, going, expr.args[i], scope));
  }
  outcome.cases = within(operation(expr, std::move(args), scope), going);
  return outcome;
}

Abstraction::Cases Abstraction::operation(const flow::Expr& expr, std::vector<Cases> args, Scope& scope) {
  if (scope.closed && (expr.op == Op::equal || expr.op == Op::not_equal)) return compared(expr.op, args[0], args[1]);
  if (expr.op >= Op::add && expr.op <= Op::less_equal) return combined(expr.op, args[0], args[1]);
  switch (expr.op) {
    case Op::reading: {
      const Value fixed = subject.readings[expr.id<AmbiguityId>().index];
      if (fixed != Scenario::open) return {{{fixed, fixed}}};
      return held_by(atom(Atom::Kind::reading, expr.id<AmbiguityId>().index, 0));
    }
    case Op::load: {
      const auto store = expr.id<flow::StoreId>();
      if (graph_.stores[store].role != flow::Store::Role::temporary)
        return load(store, args.empty() ? Cases{Case()} : args[0], scope);
      return scope.temporaries.contains(store) ? scope.temporaries.at(store) : Cases{{expr.range}};
    }
    case Op::lookup: {
      const std::vector<Value>& table = graph_.arrays[static_cast<std::size_t>(expr.value)];
      Cases cases = listed(args[0]);
      for (Case& one : cases) {
        const auto at =
            static_cast<std::size_t>(std::clamp<Value>(one.values.lo, 0, static_cast<Value>(table.size()) - 1));
        one.values = one.values.single() ? Interval{table[at], table[at]} : expr.range;
      }
      return gathered(std::move(cases));
    }
    case Op::logical_not: return combined(Op::equal, args[0], {Case()});
    case Op::sequence: return std::move(args.back());
    case Op::bind: scope.temporaries[expr.id<flow::StoreId>()] = std::move(args[0]); return {Case()};
    default: return {{expr.range}};
  }
}

Abstraction::Outcome Abstraction::junction(const flow::Expr& expr, Scope& scope) {
  const Value decisive = expr.op == Op::logical_or ? 1 : 0;
  Outcome outcome;
  Set going = any_state;
  Set decided = no_state;
  for (std::size_t i = 0; i < expr.args.size() && going != no_state; ++i) {
    const Cases cases = then(outcome, going, expr.args[i], scope);
    decided = sets.either(decided, sets.both(going, may_be(cases, {decisive, decisive})));
    going = sets.both(going, may_be(cases, {1 - decisive, 1 - decisive}));
  }
  outcome.cases = gathered({{{decisive, decisive}, decided}, {{1 - decisive, 1 - decisive}, going}});
  return outcome;
}

Abstraction::Outcome Abstraction::conditional(const flow::Expr& expr, Scope& scope) {
  Outcome outcome;
  Set started = any_state;
  const Cases condition = then(outcome, started, expr.args[0], scope);
  Cases all;
  for (const std::size_t branch : {1, 2}) {
    Set going = branch == 1 ? may_hold(condition) : may_not_hold(condition);
    if (going == no_state) continue;
    Cases cases = then(outcome, going, expr.args[branch], scope);
    for (const Case& one : within(std::move(cases), going)) all.push_back(one);
  }
  outcome.cases = gathered(std::move(all));
  return outcome;
}

Abstraction::Outcome Abstraction::call(const flow::Expr& expr, Scope& scope) {
  const flow::Function& function = graph_.functions[expr.id<flow::FunctionId>()];
  Outcome outcome;
  Set going = any_state;
  std::vector<Cases> args;
  args.reserve(expr.args.size());
  for (const flow::ExprId arg : expr.args) args.push_back(then(outcome, going, arg, scope));
  const bool notes = subject.notes(function.body, scope.probe);
  Scope inner{notes ? scope.probe : flow::ProbeId(), scope.closed, notes && scope.avoids, scope.closed_fold};
  const std::tuple key(expr.id<flow::FunctionId>(), inner.probe, inner.closed, inner.avoids, inner.closed_fold, args);
  auto known = calls_.find(key);
  if (known == calls_.end()) {
    for (std::size_t i = 0; i < args.size(); ++i) inner.temporaries[function.params[i]] = std::move(args[i]);
    known = calls_.emplace(key, evaluate(function.body, inner)).first;
  }
  const Outcome& body = known->second;
  outcome.cases = within(body.cases, going);
  outcome.fails = sets.either(outcome.fails, sets.both(going, body.fails));
  outcome.hits = sets.either(outcome.hits, sets.both(going, body.hits));
  return outcome;
}

Abstraction::Member Abstraction::member(Interval values, const Cases& lo, const Cases& hi, UnitTypeId type,
                                        bool closed) {
  if (type && values == strangers(type)) return {values, closed ? no_state : any_state, any_state};
  if (type && values.lo > 0) {
    const Set there = present(type, static_cast<std::size_t>(values.lo) - 1);
    return {values, there, sets.opposite(there)};
  }
  const Set low_enough = may_be(lo, {INT64_MIN, values.hi});
  const Set too_high = values.lo == INT64_MAX ? no_state : may_be(lo, {values.lo + 1, INT64_MAX});
  if (type) return {values, low_enough, too_high};
  const Set inside = sets.both(low_enough, may_be(hi, {values.lo, INT64_MAX}));
  return {values, inside, sets.either(too_high, may_be(hi, {INT64_MIN, values.hi - 1}))};
}

// The members that are not gone through one by one add anything that the whole can come to, or else nothing.
Abstraction::Outcome Abstraction::fold(flow::ExprId id, Scope& scope) {
  const flow::Expr& expr = graph_.exprs[id];
  const auto cursor = expr.id<flow::StoreId>();
  const UnitTypeId type = subject.counted_by(expr.args[1]);
  Outcome outcome;
  Set started = any_state;
  const Cases lo = then(outcome, started, expr.args[0], scope);
  const Cases hi = type ? Cases() : then(outcome, started, expr.args[1], scope);
  Cases members = listed({{graph_.stores[cursor].range}});
  if (type) members = listed({{{graph_.stores[cursor].range.lo, strangers(type).lo - 1}}, {strangers(type)}});
  outcome.cases = {{{0, 0}, started}};
  for (const Case& each : members) {
    const Member one = member(each.values, lo, hi, type, scope.closed || scope.closed_fold == id);
    if (one.inside == no_state) continue;
    scope.temporaries[cursor] = {{one.values}};
    Set going = sets.both(started, one.inside);
    Cases part = then(outcome, going, expr.args[2], scope);
    part = within(std::move(part), going);
    // That nothing can be said of one member must not hide another.
    if (scope.closed) part.push_back({{0, 0}, sets.without(one.inside, may_be(part, every_value))});
    if (!one.values.single()) part = {{expr.op == Op::sum ? hull(expr.range, {0, 0}) : Interval{1, 1}, may_hold(part)}};
    part.push_back({{0, 0}, one.values.single() ? one.outside : any_state});
    outcome.cases = combined(expr.op == Op::sum ? Op::add : Op::max, outcome.cases, gathered(std::move(part)));
  }
  return outcome;
}

}  // namespace ruleproof::units
