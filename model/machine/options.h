// The options of the machine and its compiler.
#pragma once

#include <cstddef>

#include "model/base/value.h"

namespace ruleproof::machine_options {

// In instructions. Beyond this a call costs little beside the body, and copies would crowd the processor's cache.
constexpr std::size_t largest_inlined = 80;
// The test of a choice's options is written out for each, so that constants fold, while that makes this many copies.
constexpr std::size_t most_copies = 32;
// Jumps to jumps are followed this far, which also ends the chase round an empty loop.
constexpr int most_hops = 8;
// A constant that is folded into an address must fit an instruction's operand, with the store's first slot added.
constexpr Interval foldable_offsets{-(1 << 20), 1 << 20};
// A long body counts as several units of work, so that a unit takes about the same time in every book.
constexpr std::size_t instructions_in_a_unit = 24;
// 32 MB of options. A choice with more is too large to work out.
constexpr std::size_t most_option_values = std::size_t{1} << 22U;
// When tracing, a quantifier over millions of members must not fill the memory with its notes.
constexpr std::size_t most_notes = 100'000;
// Following a link whose cost is known takes a few instructions.
constexpr std::size_t links_in_a_unit = 4;
// When tracing, each search is kept with all that it reached.
constexpr std::size_t most_searches = 200;
// After this much work at one go, a look at the caps costs nothing by comparison.
constexpr std::size_t long_stretch = 10'000;
// A program is translated once interpreting it has taken about as long as translating would: after so many
// instructions, and so many more for each that it has.
constexpr std::int64_t steps_before_translating = 40'000;
constexpr std::int64_t steps_for_each_instruction = 80;
// The translation of a larger program would take longer than the caps allow, and far more memory than the program.
constexpr std::size_t most_translated = 200'000;
// So many registers are filled or copied by as many native instructions. More are left to the interpreter.
constexpr std::int32_t most_written_out = 32;

}  // namespace ruleproof::machine_options
