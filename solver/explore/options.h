// The options of the explorer: its reductions, and how it spends its budget.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof {

// No reduction changes what an exhaustive search finds. They can be switched off so that tests can show it.
struct ExploreOptions {
  // Take battles that differ only in the numbering of their units as one.
  bool symmetry = true;
  // Try one value of an `any` that the play never reads.
  bool skip_unread = true;
  // Pass over whole ranges of set-ups that the assumptions rule out.
  bool prune_setups = true;
  // Search set-ups apart if they differ in something that never changes.
  bool split_setups = true;
  // Recompile without the probes that have closed.
  bool drop_closed_probes = true;
  // Answer `endless`, `stall`, `whenever` and `order-matters`.
  bool graph_questions = true;
};

}  // namespace ruleproof

namespace ruleproof::explore_options {

// The budget.

// For each state of the budget. It is some fifty moves, so that it binds only where moves are long or very many.
constexpr std::uint64_t work_per_state = 1'200;
// Lets a search with few states still get through a long stretch of play.
constexpr std::uint64_t least_work = 2'000'000;
// The budget is shared out in so many parts. One part goes to each job that must not crowd out the search itself:
// set-ups that are rejected, a wave of set-ups, the runs that the fuzzer left unfinished, and the groups that wait
// behind a large one.
constexpr std::uint64_t parts = 8;
// Once nothing can be proved, a group gets one of so many parts of what is left, so that several are looked at.
constexpr std::uint64_t parts_once_cut = 4;
// All the set-ups of a wave are put in before any is played, so that its witnesses are the shortest from any of them.
// More would fill the memory with set-ups that are never played.
constexpr std::uint64_t largest_wave = std::uint64_t{1} << 16U;
// Each unfinished run gets half of what is left, so later ones would get next to nothing.
constexpr std::size_t most_runs_looked_on_from = 8;
// Added to twice the states of an endless loop when a shorter way into it is tried, for the states on that way.
constexpr std::uint64_t states_on_the_way_in = 64;

// Speed.

// Closed probes are first compiled out when the search has cost about as much as compiling does: after so many states,
// and one more for each so many expressions.
constexpr std::uint64_t states_before_recompiling = 1'000;
constexpr std::size_t expressions_compiled_per_state = 16;
// And again whenever the states have grown so many times, which keeps compiling a small share.
constexpr std::uint64_t growth_between_recompiling = 4;
// Under a millisecond each, beside which a look at the caps costs nothing.
constexpr std::uint64_t work_between_checks = 50'000;
constexpr std::size_t setups_between_checks = 1024;
// A batch is sized to take about the work between two checks. One that takes so many times as much takes several goes.
constexpr std::uint64_t most_work_in_batches = 3;
// Enough that a helper is kept busy while the search pauses for a moment.
constexpr std::size_t batches_ahead = 32;
constexpr std::size_t batches_to_wake_for = 8;
// The look-ups are made by one thread, and take at least as long as the moves of a few.
constexpr std::size_t most_helpers = 3;

// Sizes.

// Edges are numbered in 32 bits, with room for those that are added between two checks.
constexpr std::size_t most_edges = UINT32_MAX - (std::size_t{1} << 20U);
// What the components and the searches on them take.
constexpr std::size_t bytes_per_state_for_questions = 16;
// In nodes. A third of what a replay can follow, so a witness that may pass it is tried before it is reported.
constexpr std::uint64_t long_stretch = 10'000'000;

// Orders.

// A free chooser among n members makes 2^n states, so beyond this the fixed orders are tried at once.
constexpr std::size_t most_members_left_free = 16;
// In units of work: what it takes to set up a solver, to prepare one edge for it, and to make one move with its table.
constexpr std::uint64_t work_of_a_solver = 2'000;
constexpr std::uint64_t work_of_an_edge = 16;
constexpr std::uint64_t work_factor_of_comparing = 4;
// The search still holds its own graph, so a comparison gets one of so many parts of the memory.
constexpr std::size_t memory_parts_for_comparing = 8;

// Findings.

// Names, facts or states that a message lists: as many as a reader takes in.
constexpr std::size_t most_listed = 8;
// Characters of a quoted statement, which is about a line.
constexpr std::size_t longest_quote = 100;
// A loop is described from so many of its moves, each followed for so many stops. More seldom shows another step.
constexpr std::size_t most_moves_described = 200;
constexpr std::size_t most_stops_described = 2'000;
// Past a cap, hits are retraced only this long, so that the search returns them before a stop point ends it.
constexpr double overrun_for_retracing = 0.1;

}  // namespace ruleproof::explore_options
