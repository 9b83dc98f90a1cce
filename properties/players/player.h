// Answers the stops of a random run: fair dice, and choices by habit.
#pragma once

#include "model/machine/machine.h"
#include "properties/players/rng.h"
#include "properties/players/style.h"

namespace ruleproof::fuzzing {

inline const flow::Choice& choice_at(const flow::Graph& graph, const Machine& machine) {
  return std::get<flow::Choice>(graph.nodes[machine.node()].what);
}

Value throw_by_rules(const Machine& machine, Rng& rng, std::uint64_t& work);

// Throws each die of the pool at which the machine has stopped, and adds the number of dice to `work`.
inline Value throw_pool(const Machine& machine, Rng& rng, std::uint64_t& work) {
  if (machine.dice_rules() != nullptr) return throw_by_rules(machine, rng, work);
  const auto sides = static_cast<std::uint64_t>(machine.sides());
  // No throw's chance is off by more than one part in 2^32.
  constexpr Value largest_handful = 4;
  const Value handful = sides <= 256 ? largest_handful : 1;
  const bool hitting = machine.hitting();
  // A copy can stay in a register.
  Rng dice = rng;
  std::uint64_t total = 0;
  for (const DiceGroup& group : machine.pool()) {
    const auto lowest = static_cast<std::uint64_t>(group.lowest_hit - 1);
    const auto hits = static_cast<std::uint64_t>(group.highest_hit - group.lowest_hit + 1);
    // One draw throws a handful. Throwing some too many is quicker than having the processor guess how many there are.
    for (Value left = group.count; left > 0; left -= handful) {
      std::uint64_t luck = dice.next();
      const Value kept = std::min(left, handful);
#pragma GCC unroll largest_handful
      for (Value die = 0; die < largest_handful; ++die) {
        const __uint128_t scaled = static_cast<__uint128_t>(luck) * sides;
        luck = static_cast<std::uint64_t>(scaled);
        const auto face = static_cast<std::uint64_t>(scaled >> 64U);
        total += static_cast<std::uint64_t>(die < kept) *
                 (hitting ? static_cast<std::uint64_t>(face - lowest < hits) : face + 1);
      }
    }
    work += static_cast<std::uint64_t>(group.count);
  }
  rng = dice;
  return static_cast<Value>(total);
}

// The option that a player with these habits takes. `place` tells this choice from the book's others, and `moves` is
// how long the run has lasted. A uniform pick is a die, and no habit touches it.
std::size_t pick_option(const flow::Choice& choice, const Machine& machine, const Habits& habits, std::uint64_t place,
                        std::size_t moves, Rng& rng);

// The same for equal values, and else almost surely not.
std::uint64_t fingerprint(std::uint64_t seed, std::span<const Value> values);

}  // namespace ruleproof::fuzzing
