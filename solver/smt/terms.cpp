// Each rewriting is an identity of whole numbers, or follows from the bounds of its operands.
#include "solver/smt/terms.h"

#include <algorithm>

#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

constexpr Interval truth_range{0, 1};
constexpr TermBounds truth_extent{0, 1};
constexpr Wide unbounded = TermBounds::unbounded;

Value clamped(Wide value) { return static_cast<Value>(std::clamp<Wide>(value, -INT64_MAX, INT64_MAX)); }

// A lower bound that is too high for 64 bits is lowered, and one that is too low is dropped. So the other way round.
void set_extent(TermNode& node, TermBounds values) {
  node.range = {clamped(values.lo), clamped(values.hi)};
  node.unbounded_below = values.lo <= -unbounded;
  node.unbounded_above = values.hi >= unbounded;
}

TermBounds sum_extent(TermBounds a, TermBounds b) {
  return {std::min(a.lo, b.lo) == -unbounded ? -unbounded : a.lo + b.lo,
          std::max(a.hi, b.hi) == unbounded ? unbounded : a.hi + b.hi};
}

// A missing bound times anything but 0 is again beyond 64 bits, so it needs no case of its own.
TermBounds product_extent(TermBounds a, TermBounds b) {
  const auto [lo, hi] = std::minmax({a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi});
  return {lo, hi};
}

// For a positive divisor.
TermBounds quotient_extent(TermBounds a, TermBounds b) {
  return {a.lo == -unbounded ? a.lo : std::min(wide_quotient(a.lo, b.lo), wide_quotient(a.lo, b.hi)),
          a.hi == unbounded ? a.hi : std::max(wide_quotient(a.hi, b.lo), wide_quotient(a.hi, b.hi))};
}

}  // namespace

std::size_t Terms::KeyHash::operator()(const Key& key) const {
  auto hash = static_cast<std::uint64_t>(key.op);
  for (const Term arg : key.args) hash = (hash ^ arg.index) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32U);
}

Terms::Terms(Work& work) : work_(work) {
  for (const Value value : {0, 1}) nodes_.add({.boolean = true, .cased = true, .range = {value, value}});
}

Term Terms::store(const TermNode& node) {
  work_.spend(1);
  if (nodes_.size() * options::bytes_per_term > work_.control().task_memory()) {
    work_.control().memory_reached = true;
    throw Exhausted{};
  }
  return nodes_.add(node);
}

TermBounds Terms::extent(Term term) const {
  const TermNode& node = nodes_[term];
  return {node.unbounded_below ? -unbounded : node.range.lo, node.unbounded_above ? unbounded : node.range.hi};
}

Term Terms::make(Op op, std::array<Term, 3> args, TermBounds values) {
  if (values.bounded() && values.lo == values.hi) return constant(clamped(values.lo));
  if (const auto found = known_.find({op, args}); found != known_.end()) return found->second;
  TermNode node{.op = op, .args = args};
  set_extent(node, values);
  node.boolean = op == Op::pick ? nodes_[args[1]].boolean && nodes_[args[2]].boolean : op >= Op::at_most;
  node.cased = node.boolean || (op == Op::pick && nodes_[args[1]].cased && nodes_[args[2]].cased);
  const Term term = store(node);
  known_.emplace(Key{op, args}, term);
  return term;
}

// The bounds must hold the term's value whatever the variables are.
Term Terms::tightened(Term term, TermBounds values) {
  const TermBounds now{std::max(extent(term).lo, values.lo), std::min(extent(term).hi, values.hi)};
  if (now.lo == now.hi) return constant(clamped(now.lo));
  if (now.lo < now.hi) set_extent(nodes_[term], now);
  return term;
}

Term Terms::constant(Value value) {
  if (truth_range.contains(value)) return value == 0 ? never : always;
  if (const auto found = constants_.find(value); found != constants_.end()) return found->second;
  const Term term = store({.cased = true, .range = {value, value}});
  constants_.emplace(value, term);
  return term;
}

Term Terms::variable(Interval range) {
  if (range.hi <= range.lo) return constant(range.lo);
  const bool boolean = range == truth_range;
  return store({.op = Op::variable, .boolean = boolean, .cased = boolean, .range = range});
}

Term Terms::one_of(Interval range) {
  if (range.size() > options::most_flags || range.size() < 2 || range == truth_range) return variable(range);
  Term term = constant(range.hi);
  for (Value value = range.hi - 1; value >= range.lo; --value) term = pick(flag(), term, constant(value));
  return term;
}

bool Terms::few_values(Term term) const { return extent(term).bounded() && range(term).size() <= options::most_cases; }

template <class Case>
Term Terms::by_cases(Term term, const Case& value_for) {
  const Interval values = range(term);
  Term result = value_for(constant(values.hi));
  for (Value value = values.hi - 1; value >= values.lo; --value) {
    const Term chosen = is(term, value);
    result = pick(chosen, value_for(constant(value)), result);
  }
  return result;
}

// A constant stands last in a sum or product, and two of them are gathered into one if that fits.
Term Terms::add(Term a, Term b) {
  if (is_constant(a) || (!is_constant(b) && b < a)) std::swap(a, b);
  if (b == never) return a;
  const TermNode first = nodes_[a];
  if (is_constant(b) && first.op == Op::add && is_constant(first.args[1]) &&
      sum_extent(extent(first.args[1]), extent(b)).bounded()) {
    return add(first.args[0], add(first.args[1], b));
  }
  return make(Op::add, {a, b}, sum_extent(extent(a), extent(b)));
}

Term Terms::subtract(Term a, Term b) { return a == b ? never : add(a, multiply(b, constant(-1))); }

Term Terms::multiply(Term a, Term b) {
  if (range(a).size() < range(b).size()) std::swap(a, b);
  if (b == always) return a;
  if (!is_constant(b) && few_values(b)) return by_cases(b, [&](Term factor) { return multiply(a, factor); });
  return make(Op::multiply, {a, b}, product_extent(extent(a), extent(b)));
}

// Z3 divides so that the remainder is never negative, which is rounding down only for a positive divisor, and lets
// division by zero give anything. So it is only ever given positive divisors.
Term Terms::divide_down(Term a, Term b) {
  if (b == never) return never;
  if (b == always) return a;
  if (!is_constant(b) && few_values(b)) return by_cases(b, [&](Term divisor) { return divide_down(a, divisor); });
  if (range(b).lo > 0) return make(Op::divide, {a, b}, quotient_extent(extent(a), extent(b)));
  const Term mirrored = divide_down(subtract(never, a), greatest(subtract(never, b), always));
  if (range(b).hi <= 0) return mirrored;
  const Term positive = less(never, b);
  return pick(positive, divide_down(a, greatest(b, always)), mirrored);
}

Term Terms::divide_up(Term a, Term b) { return subtract(never, divide_down(subtract(never, a), b)); }

Term Terms::remainder(Term a, Term b) {
  if (b == never) return never;
  if (!is_constant(b) && few_values(b)) return by_cases(b, [&](Term divisor) { return remainder(a, divisor); });
  const Term rest = subtract(a, multiply(divide_down(a, b), b));
  const TermBounds divisors = extent(b);
  if (!divisors.bounded() || range(b).contains(0)) return rest;
  return tightened(rest, divisors.lo > 0 ? TermBounds{0, divisors.hi - 1} : TermBounds{divisors.lo + 1, 0});
}

Term Terms::least(Term a, Term b) {
  return tightened(pick(at_most(a, b), a, b), {-unbounded, std::min(extent(a).hi, extent(b).hi)});
}

Term Terms::greatest(Term a, Term b) {
  return tightened(pick(at_most(a, b), b, a), {std::max(extent(a).lo, extent(b).lo), unbounded});
}

Term Terms::equal(Term a, Term b) {
  if (a == b) return always;
  const Interval shared{std::max(range(a).lo, range(b).lo), std::min(range(a).hi, range(b).hi)};
  if (shared.hi < shared.lo) return never;
  if (is_constant(a) || (!is_constant(b) && b < a)) std::swap(a, b);
  if (is_constant(b)) return compare_with_constant(Op::equal, a, range(b).lo);
  if (nodes_[a].boolean && nodes_[b].boolean) return pick(a, b, negation(b));
  if (!nodes_[a].cased || !nodes_[b].cased || shared.size() > options::most_flags)
    return make(Op::equal, {a, b}, truth_extent);
  Term result = never;
  for (std::uint64_t step = 0; step < shared.size(); ++step) {
    const Value value = shared.lo + static_cast<Value>(step);
    const Term first = is(a, value);
    result = either(result, both(first, is(b, value)));
  }
  return result;
}

Term Terms::at_most(Term a, Term b) {
  if (a == b || extent(a).hi <= extent(b).lo) return always;
  if (extent(a).lo > extent(b).hi) return never;
  if (is_constant(b)) return compare_with_constant(Op::at_most, a, range(b).lo);
  if (is_constant(a) && range(a).lo > -INT64_MAX)
    return negation(compare_with_constant(Op::at_most, b, range(a).lo - 1));
  return make(Op::at_most, {a, b}, truth_extent);
}

// Comparisons move inside a `pick` of constants, so that enums become plain logic. The range does not settle this one.
Term Terms::compare_with_constant(Op op, Term term, Value value) {
  const TermNode node = nodes_[term];
  if (node.boolean) return value == 1 ? term : negation(term);
  if (op == Op::equal && value == extent(term).lo) return at_most(term, constant(value));
  if (op == Op::equal && value == extent(term).hi) return at_most(constant(value), term);
  const Term bound = constant(value);
  const Key key{op, {term, bound}};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  const auto compare = [&](Term a, Term b) { return op == Op::equal ? equal(a, b) : at_most(a, b); };
  Term result;
  if (node.op == Op::pick && (nodes_[node.args[1]].cased || nodes_[node.args[2]].cased)) {
    const Term then = compare(node.args[1], bound);
    result = pick(node.args[0], then, compare(node.args[2], bound));
  } else if (node.op == Op::add && is_constant(node.args[1])) {
    result = compare(node.args[0], subtract(bound, node.args[1]));
  } else if (node.op == Op::add && op == Op::at_most) {
    result = sum_at_most(node, value);
  }
  if (!result) return make(op, key.args, truth_extent);
  known_.emplace(key, result);
  return result;
}

// "None of them" and "not all of them" need no counting. Gives no term for other bounds.
Term Terms::sum_at_most(const TermNode& sum, Value value) {
  const Term a = sum.args[0];
  const Term b = sum.args[1];
  if (!extent(a).bounded() || !extent(b).bounded()) return {};
  if (Wide{range(a).lo} + range(b).lo == value) {
    const Term first = is(a, range(a).lo);
    return both(first, is(b, range(b).lo));
  }
  if (Wide{range(a).hi} + range(b).hi - 1 != value) return {};
  const Term first = is(a, range(a).hi);
  return negation(both(first, is(b, range(b).hi)));
}

Term Terms::truth(Term term) { return nodes_[term].boolean ? term : negation(is(term, 0)); }

bool Terms::opposite(Term a, Term b) const {
  if (a < b) std::swap(a, b);
  return nodes_[a].op == Op::negation && nodes_[a].args[0] == b;
}

Term Terms::negation(Term a) {
  a = truth(a);
  if (is_constant(a)) return a == never ? always : never;
  return nodes_[a].op == Op::negation ? nodes_[a].args[0] : make(Op::negation, {a}, truth_extent);
}

// The operands keep their order, so that the condition of a path is a chain which starts with that of its beginning.
Term Terms::both(Term a, Term b) {
  a = truth(a);
  b = truth(b);
  if (a == never || b == never || opposite(a, b)) return never;
  if (a == always) return b;
  if (b == always || a == b) return a;
  if (nodes_[a].op == Op::both) {
    for (const Term part : {nodes_[a].args[0], nodes_[a].args[1]}) {
      if (part == b) return a;
      if (opposite(part, b)) return never;
    }
  }
  return make(Op::both, {a, b}, truth_extent);
}

Term Terms::all(std::span<const Term> terms) {
  if (terms.size() < 2) return terms.empty() ? always : truth(terms[0]);
  const Term first = all(terms.first(terms.size() / 2));
  return both(first, all(terms.subspan(terms.size() / 2)));
}

Term Terms::any(std::span<const Term> terms) {
  if (terms.size() < 2) return terms.empty() ? never : truth(terms[0]);
  const Term first = any(terms.first(terms.size() / 2));
  return either(first, any(terms.subspan(terms.size() / 2)));
}

Term Terms::pick(Term condition, Term then, Term otherwise) {
  condition = truth(condition);
  if (condition == always || then == otherwise) return then;
  if (condition == never) return otherwise;
  if (nodes_[condition].op == Op::negation) return pick(nodes_[condition].args[0], otherwise, then);
  if (nodes_[then].boolean && nodes_[otherwise].boolean) return pick_truth(condition, then, otherwise);
  return make(Op::pick, {condition, then, otherwise},
              {std::min(extent(then).lo, extent(otherwise).lo), std::max(extent(then).hi, extent(otherwise).hi)});
}

Term Terms::pick_truth(Term condition, Term then, Term otherwise) {
  if (then == always || then == condition) return either(condition, otherwise);
  if (then == never) return both(negation(condition), otherwise);
  if (otherwise == always) return implies(condition, then);
  if (otherwise == never || otherwise == condition) return both(condition, then);
  return make(Op::pick, {condition, then, otherwise}, truth_extent);
}

// Takes conditions off the ends of the two chains until they meet. The newer term cannot be part of the older one.
Terms::Joined Terms::join(Term first, Term second) {
  if (first == never || second == never) return {either(first, second), first == never ? never : always};
  std::array<Term, 2> chains{first, second};
  std::array<Term, 2> rests{always, always};
  while (chains[0] != chains[1]) {
    work_.spend(1);
    const std::size_t newer = chains[0] < chains[1] ? 1 : 0;
    const TermNode node = nodes_[chains[newer]];
    rests[newer] = both(rests[newer], node.op == Op::both ? node.args[1] : chains[newer]);
    chains[newer] = node.op == Op::both ? node.args[0] : always;
  }
  return {both(chains[0], either(rests[0], rests[1])), rests[0]};
}

}  // namespace ruleproof::smt
