// The numbers that bound the search for invariants. None of them bears on whether a proof is right.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof::units::options {

// The most units that are followed at once, of one type and in all.
inline constexpr std::size_t followed_of_a_type = 3;
inline constexpr std::size_t followed_in_all = 4;
// Each value of a variable with no more than this is told apart, and of a local. Of the others, only the first few
// from 0 are, which is enough for "none", "one" and "some".
inline constexpr std::uint64_t values_of_a_variable = 128;
inline constexpr std::uint64_t values_of_a_local = 32;
inline constexpr std::int64_t values_from_zero = 4;
// A store with more values than this is a number, and is looked at only when all that is smaller has not been enough.
inline constexpr std::size_t values_of_a_small_store = 16;
// An interval with no more values is gone through, as an index or a domain.
inline constexpr std::uint64_t listed = 64;
// An expression with more cases than this is taken to be any value between them.
inline constexpr std::size_t cases = 256;
// A copy of an array is followed cell by cell if no more are about followed units.
inline constexpr std::size_t cells_copied = 128;
// The values of a variable with no more cells are followed forward, for at most so many steps in an entry.
inline constexpr std::size_t cells_bounded = 4;
inline constexpr std::uint64_t steps_for_bounds = 200'000;
// A search that takes more steps than this starts again, with those bounds.
inline constexpr std::uint64_t steps_without_bounds = 30'000;
// Each round of the search takes in the stores that the one before had to leave out.
inline constexpr std::size_t rounds = 12;
// How many it takes in after the first, and what that may cost if it has had to leave any out. Both rise with each.
inline constexpr std::size_t stores_added = 2;
inline constexpr std::uint64_t steps_of_a_round = 30'000;
// The nodes of a set at the head of a loop, by what that is multiplied when it proves too few, and how often.
inline constexpr std::size_t nodes_of_a_set = 400;
inline constexpr std::size_t raise = 3;
inline constexpr std::size_t raises = 2;
// The diagrams are thrown away between claims once they have this many edges.
inline constexpr std::size_t edges_kept = 4'000'000;

// A stretch has at most so many nodes. Those with these many loops are tried in turn.
inline constexpr std::size_t nodes_of_a_stretch = 240;
inline constexpr std::size_t loops_of_a_stretch[] = {0, 1, 2, 4};

// After one that has taken this part of its steps in vain, no longer one is tried.
inline constexpr std::uint64_t parts_of_a_hard_stretch = 3;
// For a probe at more nodes than this, such as every checkpoint, stretches are given up at the first miss.
inline constexpr std::size_t sites_for_stretches = 64;
// After so many nodes of a probe at which no stretch was enough, only the plainest is tried.
inline constexpr std::size_t misses = 2;

// The parts of the book's budget that one search or one stretch may take, and how many of those one probe may in a
// play.
inline constexpr std::uint64_t parts_for_a_brief_try = 288;
inline constexpr std::uint64_t parts_for_a_hard_try = 32;
inline constexpr std::uint64_t tries_for_a_probe = 2;
// On top of the budget: for wording the doubts, and for the lives of all units together.
inline constexpr std::uint64_t parts_for_doubts = 24;
inline constexpr std::uint64_t parts_for_lives = 12;
// No play's budget depends on what another has spent, so that an edit to one leaves the others' proofs as they were. Of
// those with open claims, one alone has the book's budget; of several, the first has so many thirds, the second half as
// much, and so on. A play or a group whose claims are all settled for its declared counts has one of so many parts.
inline constexpr std::uint64_t thirds_for_the_first_play = 2;
inline constexpr std::size_t parts_for_a_closed_play = 5;
// Plays of like length often share their steps, and so the work on them. An edit to one is paid for by its group.
inline constexpr std::size_t groups_of_later_plays = 4;
// The claims of a play whose turn it is are dealt to a few tasks, each of which keeps what it learns from one to the
// next.
inline constexpr std::size_t claims_in_a_task = 12;
inline constexpr std::size_t most_tasks = 2;

// A property is looked for at the beginnings of no more stages before the node.
inline constexpr std::size_t beginnings = 2;
// A property that is offered has no more alternatives than this.
inline constexpr std::size_t alternatives = 4;

}  // namespace ruleproof::units::options
