// The constants that shape the comparison of readings, editions and mirrors, each with its reason.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof::compare::options {

// Budgets

// A solver's steps take about this much less time than a state does.
inline constexpr std::uint64_t steps_per_state = 200;

// Mirrors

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
// Pools with only one total that are narrated in a row. A loop may hold no end of them.
inline constexpr int most_certain_pools = 1000;

}  // namespace ruleproof::compare::options
