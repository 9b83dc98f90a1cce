#include "properties/players/player.h"

#include <array>

#include "model/machine/dice.h"

namespace ruleproof::fuzzing {

namespace {

[[gnu::noinline]] Value throw_by_rules(const Machine& machine, Rng& rng, std::uint64_t& work) {
  // Following a die through its rules takes about as long as throwing so many plain ones.
  constexpr std::uint64_t work_of_a_face = 8;
  const Pool pool = pool_of(machine);
  std::vector<Value> faces;
  throw_faces(pool, faces, [&] { return rng.within({1, pool.sides}); });
  work += work_of_a_face * faces.size();
  return total_of(pool, faces);
}

// One draw throws a handful: written as a fraction in the base of the sides, it has a digit for each die. Throwing some
// too many is quicker than having the processor guess how many there are.
template <Value Handful, bool Hitting>
Value throw_plain(const Machine& machine, Rng& rng, std::uint64_t& work) {
  const auto sides = static_cast<std::uint64_t>(machine.sides());
  const std::array<std::uint64_t, 4> powers{1, sides, sides * sides, sides * sides * sides};
  std::uint64_t total = 0;
  for (const DiceGroup& group : machine.pool()) {
    const auto lowest = static_cast<std::uint64_t>(group.lowest_hit - 1);
    const auto hits = static_cast<std::uint64_t>(group.highest_hit) - lowest;
    work += static_cast<std::uint64_t>(group.count);
    for (Value left = group.count; left > 0; left -= Handful) {
      const std::uint64_t luck = rng.next();
      std::array<std::uint64_t, Handful> totals{};
#pragma GCC unroll 4
      for (std::size_t die = 0; die < Handful; ++die) {
        const std::uint64_t side = share_of(sides, luck * powers[die]);
        totals[die] = total += Hitting ? static_cast<std::uint64_t>(side - lowest < hits) : side + 1;
      }
      total = totals[static_cast<std::size_t>(std::min(left, Handful) - 1)];
    }
  }
  return static_cast<Value>(total);
}

}  // namespace

// No throw's chance is off by more than one part in 2^32.
Value throw_pool(const Machine& machine, Rng& rng, std::uint64_t& work) {
  if (machine.dice_rules() != nullptr) return throw_by_rules(machine, rng, work);
  if (machine.sides() > 256)
    return machine.hitting() ? throw_plain<1, true>(machine, rng, work) : throw_plain<1, false>(machine, rng, work);
  return machine.hitting() ? throw_plain<4, true>(machine, rng, work) : throw_plain<4, false>(machine, rng, work);
}

std::uint64_t fingerprint(std::uint64_t seed, std::span<const Value> values) {
  for (Value value : values) seed = scramble(seed + 1, static_cast<std::uint64_t>(value));
  return seed;
}

std::size_t pick_option(const flow::Choice& choice, const Machine& machine, const Habits& habits, std::uint64_t place,
                        std::size_t moves, Rng& rng) {
  const std::size_t count = machine.option_count();
  if (choice.by == flow::Choice::By::chance) return machine.option_with(rng.below(machine.lots()));
  if (habits.fixed == 0 || moves >= habits.patience) return rng.below(count);
  const Value chooser = choice.by == flow::Choice::By::named ? machine.chooser() : 0;
  Rng habit(scramble(habits.seed + place, static_cast<std::uint64_t>(chooser)));
  if (!habit.percent(habits.fixed) || rng.percent(habits.lapse)) return rng.below(count);

  const std::uint64_t manner = habit.below(5);
  if (manner == 0) return 0;
  if (manner == 1) return count - 1;
  // The player ranks the options once and for all, and takes the best on offer or else any but the best.
  const std::uint64_t taste = habit.next();
  std::size_t best = 0;
  std::uint64_t best_rank = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint64_t rank = fingerprint(taste, machine.option(index));
    if (rank > best_rank) {
      best = index;
      best_rank = rank;
    }
  }
  return manner == 2 ? (best + 1 + rng.below(count - 1)) % count : best;
}

}  // namespace ruleproof::fuzzing
