// Nothing here lists throws. Dice that all count are added one at a time. Where some are kept, the values of a die are
// taken from the best to the worst, with the chance of each way in which fewer dice than are kept have shown a better
// one, and of their score. The dice that show the next value either leave room still, or fill it, and then all others
// are worse and change nothing. Nothing is subtracted, so no precision is lost.
#include "solver/odds/ruled_dice.h"

#include <algorithm>
#include <map>

#include "model/flow/dice_rules.h"

namespace ruleproof::odds {
namespace {

// The chance of each value of one die.
template <class Number>
std::map<Value, Number> one_die(const flow::DiceRules& rules, const DiceGroup& group) {
  const Number side = Number(1) / Number(rules.faces.size());
  const auto again = std::ranges::count_if(rules.faces, [&](Value face) { return is_rerolled(rules, group, face); });
  const Value top = rules.faces.back();
  std::map<Value, Number> chances;
  for (const Value face : rules.faces)
    chances[face] += side * (side * again + (is_rerolled(rules, group, face) ? 0 : 1));
  if (rules.cap == 0) return chances;
  Number going_on = chances.extract(top).mapped();
  if (rules.cap < top) {
    for (auto above = chances.upper_bound(rules.cap); above != chances.end(); above = chances.erase(above))
      going_on += above->second;
  }
  for (Value sum = top; sum < rules.cap; sum += top) {
    const Number each = going_on * side;
    going_on = 0;
    for (const Value face : rules.faces) (face == top ? going_on : chances[std::min(sum + face, rules.cap)]) += each;
    keep_above_zero(going_on);
  }
  chances[rules.cap] += going_on;
  return chances;
}

template <class Number>
class ScoreCounter {
 public:
  // By score, where the least that a die can add counts as 0.
  using Chances = std::vector<Number>;

  ScoreCounter(const Pool& pool, Meter& meter)
      : pool_(pool), least_(pool.hitting ? 0 : pool.rules->range().lo), meter_(meter) {}

  Chances of_totals() {
    const std::size_t kept = counted_dice(pool_);
    const Chances all = kept == dice_count(pool_) ? of_all() : of_kept(kept);
    const Totals possible = totals(pool_);
    Chances chances;
    for (std::uint64_t position = 0, count = possible.size(); position < count; ++position) {
      chances.push_back(all[static_cast<std::size_t>(possible[position] - least_ * static_cast<Value>(kept))]);
      if constexpr (!is_exact<Number>) chances.back() = std::max(chances.back(), least_chance);
    }
    return chances;
  }

 private:
  std::size_t score(const DiceGroup& group, Value value) const {
    return static_cast<std::size_t>(pool_.hitting ? ThrownDie{.group = &group, .value = value}.hits() : value - least_);
  }

  void add_shifted(Chances& to, const Chances& from, std::size_t shift, const Number& factor) {
    if (from.empty()) return;
    to.resize(std::max(to.size(), from.size() + shift));
    for (std::size_t score = 0; score < from.size(); ++score) {
      if (from[score] != 0) to[score + shift] += from[score] * factor;
    }
    const std::size_t words = to.size() * length(to[from.size() - 1 + shift]);
    meter_.spend(words);
    if (!meter_.fits(words)) meter_.out_of_memory();
  }

  Chances of_all() {
    Chances sums{Number(1)};
    for (const DiceGroup& group : pool_.groups) {
      std::map<std::size_t, Number> scores;
      for (const auto& [value, chance] : one_die<Number>(*pool_.rules, group)) scores[score(group, value)] += chance;
      for (Value die = 0; die < group.count; ++die) {
        Chances next;
        for (const auto& [score, chance] : scores) add_shifted(next, sums, score, chance);
        sums = std::move(next);
      }
    }
    return sums;
  }

  static Chances powers(const Number& base, std::size_t most) {
    Chances all{Number(1)};
    while (all.size() <= most) all.push_back(all.back() * base);
    return all;
  }

  Chances of_kept(std::size_t kept) {
    if (kept == 0) return {Number(1)};
    const DiceGroup& group = pool_.groups[0];
    const std::size_t dice = dice_count(pool_);
    const std::map<Value, Number> die = one_die<Number>(*pool_.rules, group);
    std::vector<std::pair<Value, Number>> values(die.begin(), die.end());
    if (pool_.rules->keep == flow::DiceWords::Keep::highest) std::ranges::reverse(values);
    Chances worse(values.size());
    for (std::size_t i = values.size() - 1; i > 0; --i) worse[i - 1] = worse[i] + values[i].second;

    // By the number of dice that have shown a better value.
    std::vector<Chances> open(kept);
    open[0] = {Number(1)};
    Chances full;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t each = score(group, values[i].first);
      const Chances equal = powers(values[i].second, dice);
      const Chances below = powers(worse[i], dice);
      for (std::size_t better = kept; better-- > 0;) {
        const std::size_t rest = dice - better;
        Number ways = 1;
        Number fills = 0;
        for (std::size_t these = 1; these <= rest && !open[better].empty(); ++these) {
          ways = ways * Number(rest - these + 1) / Number(these);
          if (better + these < kept) {
            add_shifted(open[better + these], open[better], these * each, ways * equal[these]);
          } else {
            fills += ways * equal[these] * below[rest - these];
            meter_.spend(length(fills));
          }
        }
        add_shifted(full, open[better], (kept - better) * each, fills);
      }
    }
    return full;
  }

  const Pool& pool_;
  Value least_;
  Meter& meter_;
};

}  // namespace

template <class Number>
std::vector<Number> chances_by_rules(const Pool& pool, Meter& meter) {
  return ScoreCounter<Number>(pool, meter).of_totals();
}

template std::vector<Real> chances_by_rules(const Pool&, Meter&);
template std::vector<Fraction> chances_by_rules(const Pool&, Meter&);

}  // namespace ruleproof::odds
