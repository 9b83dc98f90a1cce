// The numbers by which sampled players think.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof::odds::player_options {

// The weight of doubt in choosing what to try, and in choosing what to play, against the spread of results.
constexpr double curiosity = 0.5;
constexpr double caution = 0.2;
// A position that has had so many searches' worth of playouts gets only that fraction of one more.
constexpr std::uint64_t searches_until_familiar = 20;
// In rolls and choices. A longer playout counts as undecided.
constexpr std::uint64_t longest_playout = 5'000;
constexpr std::uint64_t most_loops_in_a_row = 100'000;
constexpr std::uint64_t playouts_between_checks = 16;
// Players who both gain by waiting may never end a game. It then counts as undecided.
constexpr std::uint64_t most_thoughts_in_a_game = 5'000;
// Throws of the dice that follow an option, which give its mean to about a fifth of their spread.
constexpr int greedy_looks = 24;
// Worths that differ by less are equal but for rounding.
constexpr double least_difference = 1e-12;

// What one task may remember before it starts afresh, counted by an estimate so that it is the same on any machine.
constexpr std::size_t most_bytes = std::size_t{24} << 20U;
constexpr std::size_t bytes_of_a_record = 150;
// Odd, with its bits well spread: 2^64 over the golden ratio.
constexpr std::uint64_t hash_multiplier = 0x9E3779B97F4A7C15U;

// Games are dealt to so many tasks, or to more if they are very many. Each learns by itself, so fewer play better.
constexpr std::uint64_t tasks = 16;
// A choice may have thousands of options. Those that were met first are counted.
constexpr std::size_t most_options_counted = 1'000;

}  // namespace ruleproof::odds::player_options
