// Answers the stops of a random run: fair dice, and choices by habit.
#pragma once

#include "model/machine/machine.h"
#include "properties/players/rng.h"
#include "properties/players/style.h"

namespace ruleproof::fuzzing {

inline const flow::Choice& choice_at(const flow::Graph& graph, const Machine& machine) {
  return std::get<flow::Choice>(graph.nodes[machine.node()].what);
}

// Throws each die of the pool at which the machine has stopped, and adds the number of dice to `work`.
Value throw_pool(const Machine& machine, Rng& rng, std::uint64_t& work);

// The option that a player with these habits takes. `place` tells this choice from the book's others, and `moves` is
// how long the run has lasted. A uniform pick is a die, and no habit touches it.
std::size_t pick_option(const flow::Choice& choice, const Machine& machine, const Habits& habits, std::uint64_t place,
                        std::size_t moves, Rng& rng);

// The same for equal values, and else almost surely not.
std::uint64_t fingerprint(std::uint64_t seed, std::span<const Value> values);

}  // namespace ruleproof::fuzzing
