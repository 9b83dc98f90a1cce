// The numbers that bound the work on one step. None of them bears on whether a proof is right.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof::steps::options {

// Z3's steps for one question. Those that can be answered at all take a few thousand.
inline constexpr std::uint64_t steps_of_a_question = 1'500'000;
// A step from a set with more nodes than this is checked node by node.
inline constexpr std::size_t small_set = 12;
// A step of several nodes that takes more than this is checked node by node.
inline constexpr std::uint64_t steps_of_a_step = 20'000;
// What a question costs before Z3 counts anything.
inline constexpr std::uint64_t steps_to_ask = 200;
// Working out an example takes time for every term ever made, so after this many the terms are thrown away.
inline constexpr std::size_t terms_kept = 120'000;
// A fold or a binder over no more numbers than this is written out.
inline constexpr std::uint64_t written_out = 24;
// An unknown with no more values is spelt in flags.
inline constexpr std::uint64_t spelt = 16;
// Arithmetic goes by cases on terms with no wider a range, that have no more pairs of values.
inline constexpr std::uint64_t cases = 64;
inline constexpr std::size_t pairs_of_cases = 256;
// How often an example that breaks a quantifier is answered with more instances.
inline constexpr std::size_t rounds = 10;
// The same, for whether one pass of a loop can raise a measure. Half of them can, and are not worth more.
inline constexpr std::size_t rounds_of_a_measure = 3;
// A count can always name one more of its units, so it names only so many.
inline constexpr std::size_t members_named = 2;
// The ways to fill the places of the followed units that are tried in one round.
inline constexpr std::size_t fillings = 48;
// In a question with no more sums than this, each is compared with every other.
inline constexpr std::size_t sums_compared = 3;
// The counts that are followed through a loop.
inline constexpr std::size_t measures = 4;

}  // namespace ruleproof::steps::options
