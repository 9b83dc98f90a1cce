// The options of the Z3 engine. None bears on whether an answer is right, only on how much is settled and how soon.
//
// The budget of a stage is handed out as it goes: a method gets a fraction of the steps that are left, written where it
// is called, so that one which gets nowhere leaves some for those after it.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "model/base/value.h"

namespace ruleproof::smt::options {

// The cost of our own work, in steps. Each is set so that a step takes about as long as one of Z3's.

// What starting a query costs, however easy it is.
constexpr std::uint64_t steps_per_query = 100;
// For each term that is handed to Z3.
constexpr std::uint64_t steps_per_translation = 2;
// Most expressions fold to a term that exists already.
constexpr std::uint64_t expressions_per_step = 8;
// A state is copied or compared as one block.
constexpr std::size_t slots_per_step = 128;
// The machine is far faster than any of this.
constexpr std::uint64_t machine_work_per_step = 16;
// A look at the clock is then too rare to cost anything, and still comes within milliseconds.
constexpr std::uint64_t steps_between_looks = 10'000;
// A pass over a list costs a step for so many items: by whether an item is copied, looked at, written or kept.
constexpr std::size_t copied_per_step = 64;
constexpr std::size_t scanned_per_step = 32;
constexpr std::size_t written_per_step = 16;
constexpr std::size_t kept_per_step = 8;
// A few of Z3's procedures count no steps, so the clock stands behind the count, far enough not to matter otherwise.
constexpr std::chrono::seconds patience_per_query{10};
constexpr std::chrono::microseconds patience_per_step{10};

// Terms.

// A factor or divisor with no more values than this is taken case by case, which keeps the arithmetic linear.
constexpr std::uint64_t most_cases = 40;
// A value that is only compared is spelt in flags if it has this few values. Beyond that the chain of picks costs more
// than a number.
constexpr std::uint64_t most_flags = 16;
// With what Z3 makes of it.
constexpr std::size_t bytes_per_term = 400;
// Z3 flattens nested conjunctions, which would take quadratic time on the condition of a long path, so a longer one
// gets a name.
constexpr std::uint32_t longest_chain = 12;
// Z3 can take a megabyte in a millisecond, and goes on a little after it is interrupted, so it is watched closely, and
// stopped while one of so many parts of the memory is left.
constexpr std::chrono::milliseconds watch_interval{4};
constexpr std::size_t parts_of_memory_to_stop_in = 10;
// Translating takes up to so much for each of our terms, as Z3 doubles its table of them at one stroke.
constexpr std::size_t table_bytes_per_term = 700;
// A choice among more numbers is sampled, as each listed one is a copy of its `where`.
constexpr std::uint64_t most_listed_numbers = 64;
// Of a domain too wide to list: its ends, and three values around each of seven things that a member is compared with.
constexpr std::size_t most_samples = 24;
// A path is written out in full on a map with so many links, if they times the longest way come to no more than the
// second figure. That is any path on 6 by 6 hexes, and one of 8 steps on 15 by 12.
constexpr std::size_t most_links = 1'000;
constexpr std::size_t most_link_sweeps = 8'000;

// The first stage.

// Random runs that show which probes are not worth trying to prove. One for each draw.
constexpr std::size_t trial_runs = 96;
// The machine's work in one of those and in all, so that a play which never ends takes little of the budget.
constexpr std::uint64_t work_of_a_trial_run = 20'000;
constexpr std::uint64_t work_of_all_trial_runs = 400'000;
// A question that needs more is left to the last stage, which knows more.
constexpr std::uint64_t steps_per_question = 300'000;
// Most paths need no more units than this above the lowest count.
constexpr Value few_spare_units = 1;
// Beyond this, one formula for the whole play is too hard, so each step is first taken by itself, with few steps.
constexpr std::size_t nodes_of_a_long_play = 120;
constexpr std::uint64_t steps_per_small_question = 30'000;
// Random values of the variables meet most goals that can be met, at no cost in queries.
constexpr std::size_t random_states = 48;
// Random set-ups that are tried against the assumptions: enough to tell whether those are rarely met.
constexpr std::size_t setups_drawn = 96;
// If fewer than one draw in so many is admitted, the other engines would waste their budgets, so Z3 supplies set-ups.
constexpr std::size_t rarely_admitted = 8;
// Each costs several queries, and the fuzzer varies them further.
constexpr std::size_t setups_supplied = 32;
// Cells of one set-up that are moved off the value that Z3 always gives, and the queries for each. Each try about
// halves the way.
constexpr std::size_t most_cells_moved = 2;
constexpr int tries_per_move = 16;

// The last stage.

// With more cells of units than this, the formulas are mostly about which unit is which, and Z3 is weak at that. It
// then gets one part in so many of its budget.
constexpr std::size_t many_unit_cells = 24;
constexpr std::uint64_t share_with_many_units = 4;
// Passes through a loop. No budget gets so far, so this only ends the doubling.
constexpr std::uint64_t deepest_unrolling = std::uint64_t{1} << 20U;
// A loop that counts to a known end is worth unrolling further than others, as finishing it leaves no run cut off.
constexpr std::uint64_t counted_passes_per_depth = 8;
// Examples for one goal that turn out to be no runs, as a domain was sampled. More of them seldom end in a witness.
constexpr int most_spurious_examples = 3;
// A counted loop this short is unrolled, and so needs no invariant: one over an enum, or a dozen rounds.
constexpr std::uint64_t passes_unrolled = 12;
// The same for Spacer, which slows down sooner as a move grows.
constexpr std::uint64_t passes_inside_a_move = 6;
// Spacer is not asked beyond these many loops, or variables of one loop, as it would only spend the budget.
constexpr std::size_t most_places = 32;
constexpr std::size_t most_variables = 80;

// Guesses at invariants. A wrong guess costs up to one query, so each of these bounds their number for one loop.

// Of those that the book tests, and of the cells that the loop writes.
constexpr std::size_t most_conditions = 24;
constexpr std::size_t most_cells = 64;
// The guesses by cases are twice the product of these.
constexpr std::size_t most_cases_tried = 8;
constexpr std::size_t most_guesses_by_cases = 48;
// The guesses about pairs of numbers grow with the square of this.
constexpr std::size_t most_paired = 8;
// Numbers in a conserved sum. The elimination takes a query for each.
constexpr std::size_t most_balanced = 24;
// An enum this small gets a guess for each value.
constexpr std::uint64_t most_values_tried = 6;
// Rates, weights and changes are kept to these, so that their products fit 64 bits.
constexpr Interval small_steps{-1'000'000, 1'000'000};
constexpr Interval small_weights{-100'000, 100'000};
constexpr Interval small_changes{INT32_MIN, INT32_MAX};

// Reasons. They are only words for a finding that stands without them, so each gets about a second at most.

constexpr std::uint64_t steps_per_gap = 3'000'000;
constexpr std::uint64_t most_steps_per_reason = 4'000'000;
constexpr std::uint64_t steps_per_table = 1'000'000;
// As many as a reader will go through, in a message and in a table.
constexpr std::size_t most_situations = 12;
constexpr std::size_t most_rows = 48;
// What an `int` parameter is taken to range over where no call bounds it.
constexpr Interval any_number{-1'000'000, 1'000'000};
// How far a number may leave its range, to tell whether the range is the reason: further than a book's thresholds
// mostly lie.
constexpr Value margin_beyond_range = 1'000;
// A book with very many rulings gets tables for about this many.
constexpr std::uint64_t most_tables = 100;
// The passes through loops that are unrolled, in turn, until the proof goes through. Most need none.
constexpr std::array<std::uint64_t, 3> depths_for_a_reason{0, 4, 16};

}  // namespace ruleproof::smt::options
