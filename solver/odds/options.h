// The options of working out odds: the reductions, and how the work is shared out.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof::odds {

// None of these changes a figure. They can be switched off so that tests can show it.
struct Reductions {
  // Take states that differ only in the numbering of their units as one.
  bool symmetry = true;
  // Leave out of a state what the play writes and never reads.
  bool skip_unread = true;
  // Make no state of a roll or choice that can go one way only.
  bool skip_forced = true;
};

}  // namespace ruleproof::odds

namespace ruleproof::odds_options {

// The graph of runs.

// So much other work counts as one state of the budget: about what the explorer allows for one.
constexpr std::uint64_t work_per_state = 1024;
// Showing a node to an observer costs about as much as a move.
constexpr std::uint64_t work_of_a_traced_node = 24;
// Under a millisecond each, beside which a look at the caps costs nothing.
constexpr std::uint64_t states_between_checks = 512;
constexpr std::size_t edges_between_checks = 64;
constexpr std::uint64_t solver_work_between_checks = 20'000;
// What a solver needs for each state, with two questions open at once.
constexpr std::size_t solver_bytes = 72;
// Edges are numbered in 32 bits, and collapsing a graph can double them.
constexpr std::size_t most_edges = std::size_t{1} << 31U;
// Without --setup, so many set-ups are tried, in about a second, for a second one that the assumptions admit.
constexpr std::size_t most_setups_tried = 1'000'000;
// Pools with only one total that are narrated in a row. A loop may hold no end of them.
constexpr int most_certain_pools = 1000;

// Solving.

// A graph with choices in loops is solved in fractions if it has up to so many edges and takes up to so much work,
// which is a fraction of a second.
constexpr std::size_t most_edges_in_fractions = 2'000;
constexpr std::uint64_t most_work_in_fractions = 20'000'000;
// The same for a `balance`, with no limit on the work.
constexpr std::size_t most_edges_of_an_exact_balance = 300;
// Elimination in the order given is enough for a thin component. It is dropped for a better way after so much work for
// each edge, and so much more for a whole plan or for one component of it.
constexpr std::uint64_t plain_elimination_per_edge = 30;
constexpr std::uint64_t plain_elimination_per_plan = 200'000;
constexpr std::uint64_t plain_elimination_per_component = 1'000;
// One forward pass takes the place of a solution for each value of an outcome, so it may cost ten of them.
constexpr std::uint64_t forward_elimination_per_edge = 300;
// Elimination and iteration take turns of so much work for each edge, or more on a large component: less would not let
// either get anywhere.
constexpr double shortest_turn_per_edge = 400;
// A state with so many neighbours, and so many times the mean more, is left out of the cuts of nested dissection.
constexpr std::size_t crowded_neighbours = 50;
constexpr std::size_t crowded_times_the_mean = 10;
// The first plan is guessed in up to so many cheap rounds, until one changes nothing.
constexpr int guessing_rounds = 30;
// In a component of more states than this, valuing a plan is dear, so guessing goes on so many times as long.
constexpr std::size_t large_component = 5'000;
constexpr int patience_when_large = 12;
// Bounds are given up after so many sweeps, and more on a large loop, which is less than valuing one plan would take.
constexpr int sweeps_to_squeeze = 300;
// They have met when they are this close, relative above 1: a hundredth of what is promised.
constexpr double squeezed_gap = 1e-11;

// Picks that are made together, in loops.

// A round solves five games of turns. Where Newton's method has not ended after so many, bounds only creep.
constexpr int most_mixing_rounds = 40;
// Bounds so close, relative above 1, are one figure: a tenth of what is promised.
constexpr long double settled_gap = 1e-10L;
// Far above rounding, which must not change a mix.
constexpr long double least_mixing_gain = 1 + 1e-13L;
// As fine as the values from which a mix is worked out.
constexpr std::int64_t shares_of_a_mix = std::int64_t{1} << 52U;
// Two in a row are as seldom as floating point can bear a loop to be left.
constexpr long double faintest_chance_of_a_mix = 1e-4L;
// A mix that is right to the settled gap fits its true denominator this closely, and seldom a smaller one.
constexpr std::int64_t greatest_guessed_denominator = 10'000;
constexpr long double nearly_whole = 1e-6L;

// Plans.

// Options that differ by less, relative above 1, are as good as each other.
constexpr long double least_cost = 1e-9L;
// Visits only weigh situations against each other, so those of a loop that is seldom left may be cut short.
constexpr int most_rounds_of_visits = 2'000;
// With a few choices, that is about a screen.
constexpr std::size_t most_lines_of_a_choice = 8;

// Sampling.

// A `balance` that holds is refuted by at most one estimate in 2,000: 99.9% of a normal distribution lies within so
// many standard deviations of its mean.
constexpr double deviations_of_a_balance = 3.2905267314919255;
// They give a chance to within half a point.
constexpr std::uint64_t most_runs_of_a_balance = 100'000;
// Players who search for a `balance` get so many rolls and choices for each random run of the effort, which takes about
// as long. Players who choose at random get the second figure, so that long or endless games keep to the effort too.
constexpr std::uint64_t moves_for_a_run = 50;
constexpr std::uint64_t random_moves_for_a_run = 200;
constexpr std::uint64_t playouts_of_a_balance = 50;
// Each task has a seed of its own, so changing this changes the estimates. It makes a task's start cheap beside its
// runs.
constexpr std::uint64_t runs_per_task = 4096;
// Enough to keep any number of threads busy, with few tallies waiting.
constexpr std::size_t tasks_per_round = 64;
// The first run that does not end is given up after so many rolls and choices, which is about a second. Each halves
// that for the next, down to the second figure.
constexpr std::uint64_t most_patience = 20'000'000;
constexpr std::uint64_t least_patience = 2'000;
// A run stops after so many passes of loops with no roll or choice, which take about as long as so many rolls.
constexpr std::uint64_t passes_between_stops = 256;
constexpr std::uint64_t steps_of_a_loop_stop = 16;
// Under a millisecond each, beside which a look at the caps costs nothing.
constexpr std::uint64_t steps_between_checks = 4096;
constexpr std::uint64_t runs_between_checks = 64;

}  // namespace ruleproof::odds_options
