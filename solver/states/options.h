// The options of what the explorer and the odds share: states, set-ups and symmetry.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof::state_options {

// States.

// A run that only loops gets a state after so many passes. It is a multiple of most short periods, so that a small
// endless loop comes back to the same state at once.
constexpr std::uint64_t marks_between_states = 240;
// The same for rolls and choices that can go one way only.
constexpr std::size_t forced_moves_between_states = 60;
// A move, with its packing and look-up, takes about as long as so many units of the machine's work.
constexpr std::uint64_t work_of_a_move = 24;
// A forced one is neither packed nor looked up.
constexpr std::uint64_t work_of_a_forced_move = 4;
// Copying so many cells takes about a unit of work.
constexpr std::size_t cells_in_a_unit_of_work = 8;
// Packing is translated once it has taken about as long as translating would.
constexpr std::uint64_t states_before_translating = 2'000;

// Set-ups.

// What an estimate that rules nothing out may take: about as much as a short run. More counts as waste.
constexpr std::uint64_t free_steps = 5'000;
// About a millisecond, beside which a look at the caps costs nothing.
constexpr std::uint64_t steps_between_asks = 100'000;
// The values of an offset are listed while they are this few, which covers any array that a person fills in.
constexpr std::size_t most_offsets = 4096;
// An offset has two operations for each axis, so this follows four axes.
constexpr int deepest_offset = 8;

// Symmetry.

// Expressions visited for one loop: some hundredths of a second. A loop that needs more is taken to depend on its
// order.
constexpr std::uint64_t most_work_per_loop = 2'000'000;
// A proof splits on a value with up to so many cases: enough for a large game's kinds of unit, and too few for a track
// or a purse, whose cases seldom help.
constexpr std::uint64_t most_cases_of_a_value = 32;

}  // namespace ruleproof::state_options
