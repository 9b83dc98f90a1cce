// Each expression gives a value, the condition under which it fails, and that under which it reaches the probe of the
// scope. An operation that is not listed here is not guessed at.
#include "model/flow/queries.h"
#include "solver/smt/steps/arithmetic.h"
#include "solver/smt/steps/meaning.h"
#include "solver/smt/steps/options.h"

namespace ruleproof::steps {

using flow::Op;

const std::vector<flow::StoreId>& Footprints::read_by(flow::ExprId expr) {
  if (const auto found = stores_.find(expr); found != stores_.end()) return found->second;
  std::set<flow::StoreId> read;
  flow::walk(graph_, {&expr, 1}, [&](const flow::Expr& part) {
    if (part.op == Op::load && graph_.stores[part.id<flow::StoreId>()].role != flow::Store::Role::temporary)
      read.insert(part.id<flow::StoreId>());
  });
  return stores_[expr] = {read.begin(), read.end()};
}

Term Meaning::value(flow::ExprId expr, const Army::State& state) {
  Scope scope{state};
  return evaluate(expr, scope).value;
}

// Evaluates one more operand, if nothing has failed and `only_if` holds.
Term Meaning::then(Result& so_far, Term only_if, flow::ExprId next, Scope& scope) {
  const Result more = evaluate(next, scope);
  if (more.hits != never) {
    const Term reached = terms_.both(terms_.negation(so_far.fails), only_if);
    so_far.hits = terms_.either(so_far.hits, terms_.both(reached, more.hits));
  }
  so_far.fails = terms_.either(so_far.fails, terms_.both(only_if, more.fails));
  return more.value;
}

Meaning::Result Meaning::evaluate(flow::ExprId id, Scope& scope) {
  const flow::Expr& expr = graph_.exprs[id];
  army_.spend();
  Result result;
  switch (expr.op) {
    case Op::logical_and:
    case Op::logical_or: return junction(expr, scope);
    case Op::sequence: return sequence(expr, scope);
    case Op::call: return call(expr, scope);
    case Op::sum:
    case Op::exists: return fold(id, scope);
    case Op::adjacent:
    case Op::distance:
    case Op::search: return on_a_map(id, scope);
    case Op::fail: return {.fails = always};
    case Op::conditional: {
      const Term is_false = terms_.negation(then(result, always, expr.args[0], scope));
      const Term is_true = terms_.negation(is_false);
      const Term first = is_true == never ? never : then(result, is_true, expr.args[1], scope);
      const Term second = is_false == never ? never : then(result, is_false, expr.args[2], scope);
      result.value = terms_.pick(is_true, first, second);
      return result;
    }
    case Op::attempt: {
      const Result tried = evaluate(expr.args[0], scope);
      return {terms_.pick(tried.fails, evaluate(expr.args[1], scope).value, tried.value), never, tried.hits};
    }
    case Op::note:
      if (!graph_.exprs[expr.args[0]].pure()) then(result, always, expr.args[0], scope);
      if (expr.id<flow::ProbeId>() == scope.probe)
        result.hits = terms_.either(result.hits, terms_.negation(result.fails));
      return result;
    default: break;
  }
  std::vector<Term> args;
  args.reserve(expr.args.size());
  for (const flow::ExprId arg : expr.args) args.push_back(then(result, always, arg, scope));
  result.value = operation(expr, args, scope);
  return result;
}

Term Meaning::operation(const flow::Expr& expr, const std::vector<Term>& args, Scope& scope) {
  if (expr.op >= Op::add && expr.op <= Op::less_equal) return calculate(terms_, expr.op, args[0], args[1]);
  switch (expr.op) {
    case Op::constant: return terms_.constant(expr.value);
    case Op::reading: return army_.reading(expr.id<AmbiguityId>());
    case Op::load: {
      const auto id = expr.id<flow::StoreId>();
      const flow::Store& store = graph_.stores[id];
      if (store.role == flow::Store::Role::temporary) {
        if (!scope.temporaries.contains(id)) throw NotUnderstood{};
        return scope.temporaries.at(id);
      }
      const Term held = army_.read(scope.state, id, args.empty() ? never : args[0]);
      if (store.type.unit) army_.name(store.type.unit, held);
      return held;
    }
    case Op::lookup: return look_up(terms_, graph_.arrays[static_cast<std::size_t>(expr.value)], args[0]);
    case Op::logical_not: return terms_.negation(args[0]);
    case Op::bind: scope.temporaries[expr.id<flow::StoreId>()] = args[0]; return never;
    case Op::dice: return never;
    default: throw NotUnderstood{};
  }
}

// Nothing is known of a map but that the same question has the same answer. It may meet any fault that it has in it.
Meaning::Result Meaning::on_a_map(flow::ExprId id, const Scope& scope) {
  const flow::Expr& expr = graph_.exprs[id];
  const auto [found, added] = folds_.try_emplace(sight_of(id, scope));
  Result& result = found->second.result;
  if (!added) return result;
  result.value = army_.unknown(expr.range);
  if (expr.fails) result.fails = army_.unknown({0, 1});
  if (!scope.surely && army_.subject.notes(id, scope.probe)) result.hits = army_.unknown({0, 1});
  return result;
}

// The expression, and all that it can see.
std::vector<std::uint32_t> Meaning::sight_of(flow::ExprId id, const Scope& scope) {
  const bool notes = army_.subject.notes(id, scope.probe);
  std::vector<std::uint32_t> key{id.index, notes ? scope.probe.index : flow::ProbeId::absent, notes && scope.surely};
  for (const flow::StoreId store : footprints_.read_by(id)) key.push_back(army_.array_of(scope.state, store));
  for (const auto& [store, value] : scope.temporaries) key.insert(key.end(), {store.index, value.index});
  return key;
}

Meaning::Result Meaning::junction(const flow::Expr& expr, Scope& scope) {
  Result result;
  Term goes_on = always;
  for (const flow::ExprId arg : expr.args) {
    const Term value = then(result, goes_on, arg, scope);
    goes_on = terms_.both(goes_on, expr.op == Op::logical_and ? value : terms_.negation(value));
    if (goes_on == never) break;
  }
  result.value = expr.op == Op::logical_and ? goes_on : terms_.negation(goes_on);
  return result;
}

// A temporary is read only in the sequence that binds it, or in one that has taken over that sequence's steps.
bool Meaning::matters(flow::ExprId id, const Scope& scope) const {
  const flow::Expr& expr = graph_.exprs[id];
  return expr.op == Op::bind || expr.fails || army_.subject.notes(id, scope.probe);
}

Meaning::Result Meaning::sequence(const flow::Expr& expr, Scope& scope) {
  Result result;
  for (std::size_t i = 0; i + 1 < expr.args.size(); ++i) {
    if (matters(expr.args[i], scope)) then(result, always, expr.args[i], scope);
  }
  result.value = then(result, always, expr.args.back(), scope);
  return result;
}

Meaning::Result Meaning::call(const flow::Expr& expr, Scope& scope) {
  const flow::Function& function = graph_.functions[expr.id<flow::FunctionId>()];
  Result result;
  std::map<flow::StoreId, Term> params;
  for (std::size_t i = 0; i < expr.args.size(); ++i)
    params[function.params[i]] = then(result, always, expr.args[i], scope);
  scope.temporaries.swap(params);
  result.value = then(result, always, function.body, scope);
  scope.temporaries.swap(params);
  return result;
}

// The same fold of the same values is the same unknown.
Meaning::Result Meaning::fold(flow::ExprId id, Scope& scope) {
  const flow::Expr& expr = graph_.exprs[id];
  Result result;
  const Term lo = then(result, always, expr.args[0], scope);
  const Term hi = then(result, always, expr.args[1], scope);
  std::vector<std::uint32_t> key = sight_of(id, scope);
  auto found = folds_.find(key);
  if (found == folds_.end()) {
    auto earlier = std::exchange(army_.lately_named, {});
    const Result made = new_fold(expr, {lo, hi, army_.subject.counted_by(expr.args[1])}, scope);
    found = folds_.emplace(std::move(key), Fold{made, std::exchange(army_.lately_named, std::move(earlier))}).first;
  }
  army_.lately_named.insert(army_.lately_named.end(), found->second.units.begin(), found->second.units.end());
  const Result& members = found->second.result;
  result.value = members.value;
  result.hits = terms_.either(result.hits, terms_.both(terms_.negation(result.fails), members.hits));
  result.fails = terms_.either(result.fails, members.fails);
  return result;
}

// A member is taken to reach the probe even if an earlier one has failed, unless it must do so surely.
Meaning::Result Meaning::new_fold(const flow::Expr& expr, const Army::Domain& domain, const Scope& scope) {
  const auto turns = std::make_shared<std::map<Term, Result>>();
  const auto turn = [this, &expr, scope, turns](Term member) {
    if (const auto found = turns->find(member); found != turns->end()) return found->second;
    Scope inner = scope;
    inner.temporaries[expr.id<flow::StoreId>()] = member;
    const Result made = evaluate(expr.args[2], inner);
    return turns->emplace(member, made).first->second;
  };
  const auto part = [&](Term Result::*which) { return [turn, which](Term member) { return turn(member).*which; }; };
  Result result;
  if (graph_.exprs[expr.args[2]].fails) result.fails = army_.exists(domain, part(&Result::fails));
  if (army_.subject.notes(expr.args[2], scope.probe)) result.hits = army_.exists(domain, part(&Result::hits));
  if (scope.surely) result.hits = terms_.both(result.hits, terms_.negation(result.fails));
  if (expr.range.single()) {
    result.value = terms_.constant(expr.range.lo);
  } else if (expr.op == Op::sum) {
    result.value = army_.sum(domain, part(&Result::value), expr.span, footprints_.read_by(expr.args[2]));
  } else {
    result.value = army_.exists(domain, part(&Result::value));
  }
  return result;
}

}  // namespace ruleproof::steps
