#include "solver/odds/graph.h"

#include <algorithm>

namespace ruleproof::odds {

void DecisionGraph::add_roll(const Pool& pool, std::span<const State> to) {
  scratch_.sides = pool.sides;
  scratch_.hitting = pool.hitting;
  scratch_.rules = pool.rules;
  scratch_.kept = pool.kept;
  scratch_.groups.clear();
  if (pool.rules != nullptr) {
    scratch_.groups.assign(pool.groups.begin(), pool.groups.end());
    std::ranges::sort(scratch_.groups);
    return add(Turn::chance, number(scratch_), to);
  }
  for (const DiceGroup& group : pool.groups) {
    const Value faces = pool.hitting ? group.highest_hit - group.lowest_hit + 1 : 0;
    // Dice that always hit or never do shift the total, but give no edge another weight.
    if (pool.hitting && (faces <= 0 || faces >= pool.sides)) continue;
    const auto place = std::partition_point(scratch_.groups.begin(), scratch_.groups.end(),
                                            [&](const DiceGroup& other) { return other.highest_hit < faces; });
    if (place != scratch_.groups.end() && place->highest_hit == faces) {
      place->count += group.count;
    } else {
      scratch_.groups.insert(place, {group.count, 1, faces});
    }
  }
  add(Turn::chance, number(scratch_), to);
}

void DecisionGraph::add_draw(std::span<const State> to, std::span<const Value> weights) {
  if (std::ranges::any_of(weights, [&](Value weight) { return weight != weights.front(); }))
    return add(Turn::chance, number({.cards = {weights.begin(), weights.end()}}), to);
  const DiceGroup one_die{.count = 1};
  add_roll({.groups = {&one_die, 1}, .sides = static_cast<Value>(to.size())}, to);
}

void DecisionGraph::add_choice(std::span<const State> to, bool raiser, std::uint32_t sealed) {
  has_choices_ = has_choices_ || std::any_of(to.begin(), to.end(), [&](State state) { return state != to.front(); });
  add(Turn::choice, 2 * sealed + (raiser ? 1 : 0), to);
}

void DecisionGraph::add_end(std::uint32_t ending) { add(Turn::end, ending, {}); }

void DecisionGraph::add_like(const DecisionGraph& other, State state, std::span<const State> to) {
  switch (other.turn(state)) {
    case Turn::chance: return add(Turn::chance, number(other.dice_[other.dice_of(state)]), to);
    case Turn::choice: return add_choice(to, other.raiser(state), other.sealed(state));
    case Turn::end: return add_end(other.ending(state));
  }
}

void DecisionGraph::truncate(std::size_t states) {
  turns_.resize(states);
  labels_.resize(states);
  first_edges_.resize(states + 1);
  targets_.resize(first_edges_.back());
}

bool DecisionGraph::loops(State state) const {
  const std::span<const State> to = edges(state);
  return std::find(to.begin(), to.end(), state) != to.end();
}

std::size_t DecisionGraph::bytes() const {
  return turns_.capacity() + dice_bytes_ +
         sizeof(State) * (labels_.capacity() + first_edges_.capacity() + targets_.capacity());
}

void DecisionGraph::add(Turn turn, std::uint32_t label, std::span<const State> to) {
  turns_.push_back(turn);
  labels_.push_back(label);
  targets_.insert(targets_.end(), to.begin(), to.end());
  first_edges_.push_back(static_cast<std::uint32_t>(targets_.size()));
}

std::uint32_t DecisionGraph::number(const Dice& dice) {
  const auto [entry, added] = dice_numbers_.try_emplace(dice, static_cast<std::uint32_t>(dice_.size()));
  if (added) {
    dice_.push_back(dice);
    dice_bytes_ += 4 * sizeof(Dice) + dice.cards.size() * (2 * sizeof(Value) + sizeof(Real));
    // The weights that a solver will work out for them.
    for (const DiceGroup& group : dice.groups) {
      dice_bytes_ += sizeof(Real) * static_cast<std::size_t>(group.count * (dice.hitting ? 1 : dice.sides));
    }
  }
  return entry->second;
}

}  // namespace ruleproof::odds
