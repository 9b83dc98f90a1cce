// The constants that shape the comparison of readings, editions and mirrors, each with its reason.
#pragma once

#include <cstddef>
#include <cstdint>

#include "model/base/value.h"

namespace ruleproof::compare::options {

// Odds

// Odds that are closer count as the same, as the manual says.
inline constexpr double least_difference = 1e-9;
// A swing must be larger by this to replace an earlier one, so that rounding does not decide which is shown.
inline constexpr double rounding_noise = 1e-12;
// Findings whose swings are this close are not ranked by them.
inline constexpr double equal_swings = 1e-10;
// Percentages get more digits only until the two look different, which `least_difference` does within the most.
inline constexpr int usual_digits = 3;
inline constexpr int most_digits = 12;
// Beyond these states, solver steps and characters, a fraction costs too much or says less than a percentage.
inline constexpr std::uint64_t states_for_fractions = 20'000;
inline constexpr std::uint64_t work_for_fractions = 3'000'000;
inline constexpr std::size_t longest_fraction = 15;
// As many readings as fit side by side in a terminal. Each beyond the two that differ gets one part in so many of the
// budget.
inline constexpr std::size_t most_columns = 6;
inline constexpr std::uint64_t further_columns_share = 8;

// Surveys, whose budgets are in states

// A larger swing only ranks findings, so no more than this is spent on it. `diff` has also two checks to pay for.
inline constexpr std::uint64_t reading_swing_budget = 200'000;
inline constexpr std::uint64_t edition_swing_budget = 100'000;
// Batches start small, so that an early difference costs little, and grow, so that compiling for each costs little.
inline constexpr std::size_t first_batch = 16;
inline constexpr std::size_t batch_growth = 4;
inline constexpr std::size_t largest_batch = std::size_t{1} << 16U;
// A batch may be this many times its size while its set-ups share states, which a new batch would visit again.
inline constexpr std::size_t batch_overrun = 16;
// The odds of one outcome from one set-up take about this many words; and a batch, at 8 bytes a word, a sixteenth of a
// task's memory.
inline constexpr std::size_t words_per_odds = 40;
inline constexpr std::size_t memory_per_batch_word = 128;
// A graph is solved and begun afresh when it has twice the endings that its first set-up had, and these.
inline constexpr std::size_t spare_endings = 32;
// Steps that listing may waste on rejected set-ups whatever the budget: a few milliseconds.
inline constexpr std::uint64_t least_waste = 1'000'000;
// Sampling goes this many units beyond the listed sizes, with so many set-ups of each. Larger ones are seldom solved.
inline constexpr std::size_t sampled_sizes = 6;
inline constexpr std::size_t sampled_batch = 64;
// What it costs to set a solver up, however small the graph.
inline constexpr std::uint64_t solver_start_cost = 4;
// A solver's steps take about this much less time than a state does.
inline constexpr std::uint64_t steps_per_state = 200;

// Estimates, where no set-up can be solved

// Two such intervals around one true chance miss each other less than once in a million times.
inline constexpr double deviations_apart = 3.5;
// They tell apart chances that differ by three points.
inline constexpr std::uint64_t most_games_compared = 16'384;
inline constexpr std::size_t most_setups_estimated = 3;
// A sampled roll or choice takes about this much less time than a state that is solved.
inline constexpr std::uint64_t moves_per_state = 30;
// Games with random choices come first, and get one of so many parts of what players who search would.
inline constexpr std::uint64_t parts_for_random_games = 4;
// In states: a few hundredths of a second, and enough games to show a gross difference.
inline constexpr std::uint64_t least_budget_of_estimates = 50'000;

// The script that ends differently

// It only illustrates a finding, so its search is kept to a small part of a second, and to scripts that can be read.
inline constexpr std::size_t most_scripts = 4000;
// More findings than this share the scripts of so many.
inline constexpr std::size_t findings_with_a_full_search = 4;
inline constexpr std::size_t longest_script = 400;
inline constexpr std::uint64_t script_loop_limit = 10'000;
// In entries of scripts. So much of the machine's work, or so many options looked through, takes as long as one.
inline constexpr std::uint64_t script_work = 1'500'000;
inline constexpr std::uint64_t work_per_entry = 64;
inline constexpr std::size_t options_per_entry = 16;
// A script may be longer by so many entries if both runs then use all of it, or if neither then ends in a fault.
inline constexpr std::size_t uneven_script_cost = 4;
inline constexpr std::size_t faulty_script_cost = 8;

// Mirrors

// For an `int` that nothing bounds: beyond any game's numbers, and the product of three still fits in 64 bits.
inline constexpr Interval guessed_range{-1'000'000, 1'000'000};
// Aligning two blocks takes a number for each pair of statements: 32 MB. Longer ones are paired by position.
inline constexpr std::size_t most_aligned_pairs = 4'000'000;
// From this many cells with one value, "every other x is 0" is shorter than naming them.
inline constexpr std::size_t cells_told_at_once = 5;
// Two lines of a terminal.
inline constexpr std::size_t longest_quote = 160;
// In states, for running one step in two orders: a fraction of a second, and enough for every state of a small step.
inline constexpr std::uint64_t reordering_budget = 200'000;

// Editions

// Estimates that may go into meeting the assumptions about what one edition alone leaves open, for one set-up. Halving
// ranges takes a few for each cell, so this is enough for hundreds of cells.
inline constexpr std::size_t completion_estimates = 4096;
// A ruling's runs are traced node by node, which makes a state about this much dearer than one for odds.
inline constexpr std::uint64_t traced_state_cost = 8;
// Steps that listing may waste on rejected set-ups for each traced state: about what that state costs.
inline constexpr std::uint64_t waste_per_traced_state = 100;
// Set-ups that are held against new assumptions where Z3 cannot tell: a few hundredths of a second.
inline constexpr std::uint64_t listed_for_narrowing = 20'000;
// A cell is seldom indexed by more than two units, and units are interchangeable to assumptions.
inline constexpr Value units_told_apart = 2;
// The place of a deleted `check` is known by this many tokens on each side: a few statements.
inline constexpr std::size_t tokens_around_a_check = 40;
// Two paragraphs are taken for editions of one if they share this much of their words.
inline constexpr double same_paragraph = 0.5;

}  // namespace ruleproof::compare::options
