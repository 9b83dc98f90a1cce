// Sums and hits of plain dice count the ways to throw each total, one die at a time, and divide at the end.
#include "solver/odds/weights.h"

#include <numeric>

#include "solver/odds/ruled_dice.h"

namespace ruleproof::odds {
namespace {

template <class Number>
void add_hitting_die(std::vector<Number>& ways, Value hits, Value misses) {
  ways.emplace_back(0);
  for (std::size_t total = ways.size() - 1; total > 0; --total) {
    ways[total] = ways[total] * misses + ways[total - 1] * hits;
  }
  ways[0] *= misses;
}

// A window slides over the rising half alone, where what leaves it is the least of what it holds and so cancels
// nothing. The other half is the mirror image.
template <class Number>
void add_summed_die(std::vector<Number>& ways, std::size_t sides) {
  std::vector<Number> next(ways.size() + sides - 1);
  Number window = 0;
  for (std::size_t total = 0; 2 * total < next.size(); ++total) {
    if (total < ways.size()) window += ways[total];
    if (total >= sides) window -= ways[total - sides];
    next[total] = next[next.size() - 1 - total] = window;
  }
  ways = std::move(next);
}

template <class Number>
std::vector<Number> chances(const Dice& dice, Meter& meter) {
  if (dice.rules != nullptr)
    return chances_by_rules<Number>({dice.groups, dice.sides, dice.hitting, dice.rules, dice.kept}, meter);
  std::vector<Number> ways(1, Number(1));
  Number throws = 1;
  if (!dice.cards.empty()) {
    ways.assign(dice.cards.begin(), dice.cards.end());
    throws = std::accumulate(dice.cards.begin(), dice.cards.end(), Value{0});
  }
  for (const DiceGroup& group : dice.groups) {
    for (Value die = 0; die < group.count; ++die) {
      if (dice.hitting) {
        add_hitting_die(ways, group.highest_hit, dice.sides - group.highest_hit);
      } else {
        add_summed_die(ways, static_cast<std::size_t>(dice.sides));
      }
      throws *= dice.sides;
      meter.spend(ways.size());
      if (!meter.fits(ways.size() * length(throws))) meter.out_of_memory();
    }
  }
  for (Number& chance : ways) {
    chance /= throws;
    keep_above_zero(chance);
    meter.spend(length(chance));
  }
  return ways;
}

}  // namespace

template <class Number>
Weights<Number> weigh(const DecisionGraph& graph, Meter& meter) {
  Weights<Number> weights;
  weights.reserve(graph.dice().size());
  for (const Dice& dice : graph.dice()) weights.push_back(chances<Number>(dice, meter));
  return weights;
}

template Weights<Real> weigh(const DecisionGraph&, Meter&);
template Weights<Fraction> weigh(const DecisionGraph&, Meter&);

}  // namespace ruleproof::odds
