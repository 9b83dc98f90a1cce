// "Some member is so" is said of one unknown member, which stands for such a member if there is any. All that need be
// added is that it is so if any other is, and that is stated for a few units at a time.
//
// A sum is an unknown. Take from it the parts of some known units: if the rest is not 0, another unit has a part of
// that sign, and if two rests differ, another unit has parts that differ the same way. If two rests do not add up to
// the number of the other units, one of those has parts that do not add up to 1.
#include <algorithm>

#include "model/flow/intervals.h"
#include "solver/smt/steps/arithmetic.h"
#include "solver/smt/steps/army.h"
#include "solver/smt/steps/options.h"

namespace ruleproof::steps {

bool Army::is_short(const Domain& domain) const {
  if (terms[domain.lo].unbounded_below || terms[domain.hi].unbounded_above) throw NotUnderstood{};
  return Interval{terms.range(domain.lo).lo, terms.range(domain.hi).hi}.size() <= options::written_out;
}

Army::Body Army::nested(const Body& body) {
  return [this, body](Term member) {
    ++depth_;
    const Term value = body(member);
    --depth_;
    return value;
  };
}

Term Army::exists(const Domain& domain, const Body& body) {
  const auto holds_of = [&](Term member) {
    const Term member_is_inside = inside(domain, member);
    return terms.both(member_is_inside, domain.type ? nested(body)(member) : body(member));
  };
  if (is_short(domain)) {
    const Interval all{terms.range(domain.lo).lo, terms.range(domain.hi).hi};
    Term found = never;
    for (std::uint64_t i = 0; i < all.size(); ++i)
      found = terms.either(found, holds_of(terms.constant(all.lo + static_cast<Value>(i))));
    return found;
  }
  const Term member = member_of(domain);
  const Term found = holds_of(member);
  if (domain.type) {
    name(domain.type, member, found);
    if (found != never) quantifiers_.push_back({domain, nested(body), found});
  } else {
    for (const Term end : {domain.lo, domain.hi}) suppose(terms.implies(holds_of(end), found));
  }
  return found;
}

Term Army::sum(const Domain& domain, const Body& body, Span text, const std::vector<flow::StoreId>& reads) {
  const bool written_out = is_short(domain);
  const Interval all{terms.range(domain.lo).lo, terms.range(domain.hi).hi};
  if (written_out) {
    Term total = never;
    for (std::uint64_t i = 0; i < all.size(); ++i) {
      const Term member = terms.constant(all.lo + static_cast<Value>(i));
      const Term part = body(member);
      total = calculate(terms, flow::Op::add, total, terms.pick(inside(domain, member), part, never));
    }
    return total;
  }
  const Term member = member_of(domain);
  const Term part = nested(body)(member);
  if (terms[part].unbounded_below || terms[part].unbounded_above || all.size() > INT64_MAX) throw NotUnderstood{};
  const std::optional<Interval> totals =
      flow::interval_of(flow::Op::multiply, {0, static_cast<Value>(all.size())}, terms.range(part));
  if (!totals) throw NotUnderstood{};
  const Term total = unknown(*totals);
  if (total == never) return total;
  const Term member_is_inside = inside(domain, member);
  const Term positive = terms.less(never, total);
  suppose(terms.implies(positive, terms.both(member_is_inside, terms.less(never, part))));
  const Term negative = terms.less(total, never);
  suppose(terms.implies(negative, terms.both(member_is_inside, terms.less(part, never))));
  if (!domain.type) return total;
  name(domain.type, member, terms.either(positive, negative));
  const Quantifier made{
      .domain = domain, .body = nested(body), .value = total, .is_sum = true, .text = text, .reads = reads};
  // NOLINTNEXTLINE(modernize-loop-convert): relating two may add more.
  for (std::size_t index = 0, count = quantifiers_.size(); index < count; ++index) {
    const Quantifier& other = quantifiers_[index];
    if (other.is_sum && (other.text == text || other.reads == reads) && other.domain == domain && depth_ == 0)
      relate(other, made);
  }
  quantifiers_.push_back(made);
  return total;
}

void Army::name(UnitTypeId type, Term unit, Term when) {
  if (unit == never || when == never) return;
  if (std::ranges::count(lately_named, std::pair(type, unit)) == 0) lately_named.emplace_back(type, unit);
  const auto [known, added] = named_when_.emplace(unit, when);
  if (!added) known->second = terms.either(known->second, when);
  if (std::ranges::count(named_[type.index], unit) == 0) named_[type.index].push_back(unit);
}

// That it is in the domain, and is none of the others.
Term Army::is_new(const Domain& domain, Term member, std::span<const Term> others) {
  Term fresh = inside(domain, member);
  for (const Term other : others) fresh = terms.both(fresh, terms.negation(terms.equal(member, other)));
  return fresh;
}

// The units that have been written are taken out of both, as the parts of the others are most often the same.
void Army::relate(const Quantifier& earlier, const Quantifier& later) {
  const Domain& domain = later.domain;
  std::vector<Term> written;
  Term change = never;
  for (const auto& [store, unit] : std::vector(writes_)) {
    if (subject.graph.stores[store].axes[0].unit != domain.type || std::ranges::count(later.reads, store) == 0 ||
        std::ranges::count(written, unit) > 0)
      continue;
    const Term before = earlier.body(unit);
    const Term own = calculate(terms, flow::Op::subtract, later.body(unit), before);
    change = calculate(terms, flow::Op::add, change, terms.pick(is_new(domain, unit, written), own, never));
    written.push_back(unit);
  }
  const Term other = member_of(domain);
  const Term before = earlier.body(other);
  const Term after = later.body(other);
  const Term fresh = is_new(domain, other, written);
  const Term expected = terms.add(earlier.value, change);
  const Term more = terms.less(expected, later.value);
  suppose(terms.implies(more, terms.both(fresh, calculate(terms, flow::Op::less, before, after))));
  const Term less = terms.less(later.value, expected);
  suppose(terms.implies(less, terms.both(fresh, calculate(terms, flow::Op::less, after, before))));
}

void Army::split(Quantifier& sum) {
  const std::vector<Term>& known = known_[sum.domain.type.index];
  if (!sum.rest) sum.rest = sum.value;
  for (; sum.tried < known.size(); ++sum.tried) {
    const Term part = sum.body(known[sum.tried]);
    sum.rest = terms.subtract(sum.rest, terms.pick(is_new(sum.domain, known[sum.tried], sum.tried), part, never));
  }
  const Term other = member_of(sum.domain);
  const Term part = sum.body(other);
  const Term fresh = is_new(sum.domain, other, known.size());
  const Term positive = terms.less(never, sum.rest);
  suppose(terms.implies(positive, terms.both(fresh, terms.less(never, part))));
  const Term negative = terms.less(sum.rest, never);
  suppose(terms.implies(negative, terms.both(fresh, terms.less(part, never))));
  if (++sum.members_named < options::members_named) name(sum.domain.type, other, terms.either(positive, negative));
}

void Army::compare(const Quantifier& a, const Quantifier& b) {
  const Term other = member_of(a.domain);
  const Term first = a.body(other);
  const Term second = b.body(other);
  const Term fresh = is_new(a.domain, other, a.tried);
  const Term less = terms.less(a.rest, b.rest);
  suppose(terms.implies(less, terms.both(fresh, terms.less(first, second))));
  const Term more = terms.less(b.rest, a.rest);
  suppose(terms.implies(more, terms.both(fresh, terms.less(second, first))));
  Term others = terms.greatest(terms.add(terms.subtract(a.domain.hi, a.domain.lo), always), never);
  for (std::size_t i = 0; i < a.tried; ++i)
    others = terms.subtract(others, is_new(a.domain, known_[a.domain.type.index][i], i));
  const Term another = member_of(a.domain);
  const Term own_first = a.body(another);
  const Term parts = terms.add(own_first, b.body(another));
  const Term is_another = is_new(a.domain, another, a.tried);
  const Term rests = terms.add(a.rest, b.rest);
  const Term too_few = terms.less(rests, others);
  suppose(terms.implies(too_few, terms.both(is_another, terms.less(parts, always))));
  const Term too_many = terms.less(others, rests);
  suppose(terms.implies(too_many, terms.both(is_another, terms.less(always, parts))));
}

// A body can bring new quantifiers. They are nested in it, so this ends.
void Army::try_on(const Roster& units, const smt::Valuation* example) {
  for (std::size_t type = 0; type < units.size(); ++type) {
    for (const Term unit : units[type]) {
      if (std::ranges::count(known_[type], unit) == 0) known_[type].push_back(unit);
    }
  }
  const std::size_t in_example = example == nullptr ? 0 : quantifiers_.size();
  const bool few_sums =
      static_cast<std::size_t>(std::ranges::count(quantifiers_, true, &Quantifier::is_sum)) <= options::sums_compared;
  for (std::size_t index = 0; index < quantifiers_.size(); ++index) {
    Quantifier& one = quantifiers_[index];
    const std::vector<Term>& known = known_[one.domain.type.index];
    if (one.tried == known.size() || (index < in_example && !one.is_sum && example->holds(one.value))) continue;
    if (!one.is_sum) {
      for (; one.tried < known.size(); ++one.tried) {
        const Term holds = one.body(known[one.tried]);
        suppose(terms.implies(terms.both(inside(one.domain, known[one.tried]), holds), one.value));
      }
      continue;
    }
    split(one);
    for (std::size_t earlier = 0; few_sums && index < in_example && earlier < index; ++earlier) {
      const Quantifier& other = quantifiers_[earlier];
      if (other.is_sum && other.text != one.text && other.domain == one.domain && other.tried == one.tried)
        compare(other, one);
    }
  }
}

// One term for each unit that is named in the example.
Roster Army::units_in(const smt::Valuation& example) {
  Roster units(named_.size());
  for (std::size_t type = 0; type < named_.size(); ++type) {
    std::set<Value> seen{0};
    for (const Term unit : named_[type]) {
      if (example.holds(named_when_.at(unit)) && seen.insert(example(unit)).second) units[type].push_back(unit);
    }
  }
  return units;
}

bool Army::rules_out(Term condition, std::uint64_t steps) {
  return oracle_.ask(terms.both(terms.all(facts_), condition), steps).possibility == smt::Possibility::impossible;
}

bool Army::rules_out_in_rounds(Term condition, std::size_t rounds, const std::function<void(const Roster&)>& more) {
  for (std::size_t round = 0; round < rounds; ++round) {
    const Oracle::Answer& answer = oracle_.ask(terms.both(terms.all(facts_), condition), options::steps_of_a_question);
    if (answer.possibility != smt::Possibility::possible) return answer.possibility == smt::Possibility::impossible;
    smt::Valuation example(terms);
    for (const auto& [variable, value] : answer.example) example.set(variable, value);
    const std::size_t facts_before = facts_.size();
    const Roster units = units_in(example);
    try_on(units, &example);
    if (more) more(units);
    if (facts_.size() == facts_before) break;
  }
  return false;
}

}  // namespace ruleproof::steps
