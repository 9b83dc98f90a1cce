#include "solver/smt/invariants.h"

#include <algorithm>
#include <numeric>

#include "solver/smt/options.h"

namespace ruleproof::smt {

Invariants::Invariants(Terms& terms, TermSolver& solver, const Guesses& guesses) : terms_(terms), solver_(solver) {
  for (const InvariantGuess& guess : guesses.conditions) candidates_.push_back(suppose(guess));
  for (const Balance& balance : guesses.balances) {
    std::vector<Sum> sums;
    for (std::size_t index = 0; index < balance.slots.size(); ++index) {
      std::vector<Value> weights(balance.slots.size());
      weights[index] = 1;
      sums.push_back(suppose(balance, std::move(weights)));
    }
    balances_.emplace_back(balance, std::move(sums));
  }
}

Invariants::Candidate Invariants::suppose(const InvariantGuess& guess) {
  const Term on = terms_.flag();
  solver_.require(terms_.implies(terms_.both(guess.summary->flag, on), guess.at_head));
  const Term on_entry = terms_.both(guess.summary->entry.guard, terms_.negation(guess.on_entry));
  const Term after_pass = terms_.both(guess.summary->back.guard, terms_.negation(guess.after_pass));
  return {on, terms_.either(on_entry, after_pass)};
}

Invariants::Sum Invariants::suppose(const Balance& balance, std::vector<Value> weights) {
  const Summary& summary = *balance.summary;
  const Term first = weighted_sum(terms_, summary.entry.slots, balance.slots, weights);
  const Term at_head = weighted_sum(terms_, summary.head.slots, balance.slots, weights);
  const Term change = terms_.subtract(weighted_sum(terms_, summary.back.slots, balance.slots, weights), first);
  return {std::move(weights), change, suppose({&summary, always, terms_.equal(at_head, first), terms_.is(change, 0)})};
}

// One step of Gaussian elimination: a sum that the example changes is used up to cancel the change in the others.
bool Invariants::mend(const Balance& balance, std::vector<Sum>& sums) {
  const Valuation& example = solver_.example();
  const auto changed = std::stable_partition(sums.begin(), sums.end(),
                                             [&](const Sum& sum) { return !example.holds(sum.candidate.broken); });
  const std::vector<Sum> broken(changed, sums.end());
  sums.erase(changed, sums.end());
  for (std::size_t other = 1; other < broken.size(); ++other) {
    const Value pivot = example(broken[0].change);
    const Value change = example(broken[other].change);
    if (!options::small_changes.contains(pivot) || !options::small_changes.contains(change)) continue;
    std::vector<Value> weights;
    Value divisor = 0;
    for (std::size_t index = 0; index < balance.slots.size(); ++index) {
      weights.push_back(pivot * broken[other].weights[index] - change * broken[0].weights[index]);
      divisor = std::gcd(divisor, weights.back());
    }
    for (Value& weight : weights) weight /= std::max<Value>(divisor, 1);
    if (std::all_of(weights.begin(), weights.end(),
                    [](Value weight) { return options::small_weights.contains(weight); })) {
      sums.push_back(suppose(balance, std::move(weights)));
    }
  }
  return !broken.empty();
}

std::vector<Term> Invariants::establish(const std::vector<Term>& given, std::uint64_t steps) {
  std::vector<Candidate> left = candidates_;
  for (auto balances = balances_;;) {
    std::vector<Term> switches;
    std::vector<Term> breaks;
    const auto add = [&](const Candidate& candidate) {
      switches.push_back(candidate.on);
      breaks.push_back(candidate.broken);
    };
    for (const Candidate& candidate : left) add(candidate);
    for (const auto& balance : balances) {
      for (const Sum& sum : balance.second) add(sum.candidate);
    }
    std::vector<Term> conditions = switches;
    conditions.insert(conditions.end(), given.begin(), given.end());
    conditions.push_back(terms_.any(breaks));
    const Possibility outcome = solver_.check(conditions, steps);
    if (outcome != Possibility::possible) return outcome == Possibility::impossible ? switches : std::vector<Term>();
    bool fewer = std::erase_if(left, [&](const Candidate& one) { return solver_.example().holds(one.broken); }) > 0;
    for (auto& [balance, sums] : balances) fewer = mend(balance, sums) || fewer;
    if (!fewer) return {};
  }
}

Term weighted_sum(Terms& terms, const Slots& state, const std::vector<std::size_t>& slots,
                  const std::vector<Value>& weights) {
  Term sum = never;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    sum = terms.add(sum, terms.multiply(state[slots[index]], terms.constant(weights[index])));
  }
  return sum;
}

}  // namespace ruleproof::smt
