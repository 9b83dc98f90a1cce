// Z3 is many times faster at logic than at arithmetic. So an operation on two terms that are each one of a few
// constants is worked out for every pair of them, and is again one of a few constants.
#include "solver/smt/steps/arithmetic.h"

#include <map>

#include "model/flow/intervals.h"
#include "solver/smt/steps/options.h"

namespace ruleproof::steps {
namespace {

using flow::Op;
using smt::Term;

Term as_numbers(smt::Terms& terms, Op op, Term a, Term b) {
  const auto unless_by_zero = [&](Term result) { return terms.pick(terms.is(b, 0), smt::never, result); };
  switch (op) {
    case Op::add: return terms.add(a, b);
    case Op::subtract: return terms.subtract(a, b);
    case Op::multiply: return terms.multiply(a, b);
    case Op::div_down: return unless_by_zero(terms.divide_down(a, b));
    case Op::div_up: return unless_by_zero(terms.divide_up(a, b));
    case Op::mod: return unless_by_zero(terms.remainder(a, b));
    case Op::min: return terms.least(a, b);
    case Op::max: return terms.greatest(a, b);
    case Op::equal: return terms.equal(a, b);
    case Op::not_equal: return terms.negation(terms.equal(a, b));
    case Op::less: return terms.less(a, b);
    default: return terms.at_most(a, b);
  }
}

// The values that the term can have, each with its condition.
std::vector<std::pair<Value, Term>> cases_of(smt::Terms& terms, Term term) {
  std::vector<std::pair<Value, Term>> cases;
  const Interval range = terms.range(term);
  for (std::uint64_t i = 0; i < range.size(); ++i) {
    const Value value = range.lo + static_cast<Value>(i);
    if (const Term when = terms.is(term, value); when != smt::never) cases.emplace_back(value, when);
  }
  return cases;
}

}  // namespace

Term calculate(smt::Terms& terms, Op op, Term a, Term b) {
  const auto is_few = [&](Term term) { return terms[term].cased && terms.range(term).size() <= options::cases; };
  const bool compares_with_constant = op >= Op::equal && (terms.is_constant(a) || terms.is_constant(b));
  if (!is_few(a) || !is_few(b) || a == b || compares_with_constant) return as_numbers(terms, op, a, b);
  const std::vector<std::pair<Value, Term>> firsts = cases_of(terms, a);
  const std::vector<std::pair<Value, Term>> seconds = cases_of(terms, b);
  if (firsts.size() * seconds.size() > options::pairs_of_cases) return as_numbers(terms, op, a, b);
  std::map<Value, Term> results;
  for (const auto& [x, is_x] : firsts) {
    std::map<Value, Term> with_x;
    for (const auto& [y, is_y] : seconds) {
      const std::optional<Interval> result = flow::interval_of(op, {x, x}, {y, y});
      if (!result || !result->single()) return as_numbers(terms, op, a, b);
      Term& when = with_x.try_emplace(result->lo, smt::never).first->second;
      when = terms.either(when, is_y);
    }
    for (const auto& [result, given_x] : with_x) {
      Term& when = results.try_emplace(result, smt::never).first->second;
      when = terms.either(when, with_x.size() == 1 ? is_x : terms.both(is_x, given_x));
    }
  }
  Term all;
  for (const auto& [result, when] : results)
    all = all ? terms.pick(when, terms.constant(result), all) : terms.constant(result);
  return all;
}

Term look_up(smt::Terms& terms, std::span<const Value> table, Term offset, Value first) {
  if (table.size() == 1) return terms.constant(table[0]);
  const std::size_t half = table.size() / 2;
  const Value middle = first + static_cast<Value>(half);
  const Term is_low = terms.less(offset, terms.constant(middle));
  const Term low = is_low == smt::never ? smt::never : look_up(terms, table.first(half), offset, first);
  return terms.pick(is_low, low,
                    is_low == smt::always ? smt::never : look_up(terms, table.subspan(half), offset, middle));
}

}  // namespace ruleproof::steps
