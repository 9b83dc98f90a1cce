// The options of random runs: finding their set-ups, playing them, and shrinking those that show something. Work is
// counted in loop marks, members, calls, dice and options, each some 10 ns, so that no result depends on the machine.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ruleproof::fuzzing::options {

// Finding set-ups.

// Where half of all draws meet the assumptions, this many fail once in 64 times, and a repair is seldom paid for.
constexpr int fresh_draws = 6;
// Enough to wander off from in many directions.
constexpr std::size_t good_setups_kept = 32;
// After so many failures with no set-up known, the assumptions are left to Z3.
constexpr std::uint64_t repairs_before_giving_up = 200;
// Some 2 ms, so that giving up takes under half a second.
constexpr std::uint64_t work_of_a_repair = 200'000;
// A repair costs as much as many runs. Once a set-up is known, repairs may spend this much, and more for each draw.
constexpr std::uint64_t first_allowance = 10'000;
constexpr std::uint64_t allowance_of_a_draw = 200;
// Of an assumption. Defs that use each other twice over would else give a tree of any size.
constexpr std::size_t most_parts = 400;
// Up to this many values, an even draw soon meets them all.
constexpr std::uint64_t narrow_range = 8;

// Playing.

// What a run of the budget is worth, so that a book of long runs gets fewer and takes no longer.
constexpr std::uint64_t work_of_a_run = 2'000;
// A batch of large battles is cut short here, so that they do not take all the time.
constexpr std::uint64_t work_of_a_batch = 100'000;
// Beyond either, a run is taken to go on for ever, and is handed to the explorer.
constexpr std::uint64_t most_work_in_a_run = 1'000'000;
constexpr std::size_t most_moves = 20'000;
// One turn on a large map costs as much as a long battle. So where paths are searched, a run may do that work once for
// every so many places of the largest map, up to a second or so in all.
constexpr std::uint64_t places_for_each_allowance = 20;
constexpr std::uint64_t most_allowances = 100;
// Leaving the machine and coming back.
constexpr std::uint64_t work_of_a_stop = 4;
// RapidCheck takes as long to generate a style as dozens of runs take to play, and dealing a set-up as long as one.
constexpr std::uint64_t most_runs_in_a_batch = 512;
constexpr std::uint64_t most_runs_of_a_setup = 32;
// Each costs the explorer a search of its own.
constexpr std::size_t unfinished_kept = 4;
// A probe whose details are a wide number could else fill the memory with witnesses.
constexpr std::uint64_t details_kept = 4'096;

// Steering.

// By then the probes that nearly any run reaches are closed, and small books are done.
constexpr std::uint64_t runs_before_steering = 100;
// While steered batches find nothing new, the plain ones between them grow by half up to this. Watching a run costs
// about as much as playing it, so a book with nothing left to find is some 3% slower.
constexpr std::uint64_t most_batches_between = 63;
// Enough for a status or a kind, and too few for a place on a map.
constexpr std::uint64_t most_values_in_a_state = 32;
// Few enough that each is followed many times in one task, and at most 16 MB.
constexpr std::size_t most_leads = 256;
constexpr std::size_t most_values_in_leads = 2'000'000;
// The best of so many is about among the best tenth.
constexpr int leads_compared = 8;

// Shrinking. The first stage starts from the largest battle, and the stages that only try their luck get least.

constexpr std::uint64_t work_of_a_large_stage = 3'000'000;
constexpr std::uint64_t work_of_a_small_stage = 400'000;
constexpr std::uint64_t work_of_a_random_stage = 60'000;
// Runs for each smaller set-up. Most units of a large battle are bystanders, which a few runs show; the last ones go
// only with other dice.
constexpr int tries_to_drop_bystanders = 12;
constexpr int tries_to_drop_the_last_units = 1'000;
// A shorter script can free a unit, and the other way round. Each round costs as much as the first.
constexpr int shrinking_rounds = 3;

}  // namespace ruleproof::fuzzing::options
