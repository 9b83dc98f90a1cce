// The numbers that decide how much work is done, and when. All count work, not time, so a result is the same anywhere.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof {

// For a hook before each commit, for a pull request, and for a nightly job.
enum class Effort : std::uint8_t { quick, normal, deep };

struct Budgets {
  // What each engine of `check` may spend on one play.
  std::uint64_t states = 0;
  std::uint64_t runs = 0;
  std::uint64_t solver_steps = 0;
  // For the odds of a play under each reading. Fewer than `states`, since the odds of each state are solved too.
  std::uint64_t reading_states = 0;
  // For the odds of a play in two editions.
  std::uint64_t diff_states = 0;
  // For `odds`. The most, since it has one set-up and no answer at all unless it finishes.
  std::uint64_t odds_states = 0;
  // For each choice of a sampled player who searches.
  std::uint64_t playouts = 0;
  // For the whole book, as the prover that follows single units takes it claim by claim.
  std::uint64_t unit_steps = 0;
};

const Budgets& budgets_for(Effort effort);

namespace schedule {

// A book gets the budgets of this many plays, as two cores can spend them side by side in the time of one. More plays
// than this share them, so that a check takes no longer for a book that is cut into many.
inline constexpr std::size_t plays_with_full_budget = 2;
// The first look is over in milliseconds. It finishes most small books, and closes the probes that nearly any run
// reaches, which Z3 then need not be asked about.
inline constexpr std::uint64_t glance_states = 4'000;
inline constexpr std::uint64_t glance_runs = 1'000;
// Enough that compiling the play again for each task costs next to nothing.
inline constexpr std::uint64_t runs_in_a_task = 100'000;
// Each task holds its evidence until the stage ends, so their number may not grow with --runs.
inline constexpr std::uint64_t most_tasks = 1'024;
// An effort's random runs are played in two stages, so that the later ones can start from set-ups that Z3 has found.
inline constexpr std::uint64_t stages_with_runs = 2;
// The questions get this fraction of the runs and states that the check itself used, and of Z3's budget for a play, so
// that they add at most half to its time. In a small book that would be nothing, so they get no less than a glance.
inline constexpr std::uint64_t share_of_questions = 8;
// SplitMix64's increment, which keeps the tasks of neighbouring seeds apart.
inline constexpr std::uint64_t seed_spacing = 0x9E3779B97F4A7C15U;

}  // namespace schedule

}  // namespace ruleproof
