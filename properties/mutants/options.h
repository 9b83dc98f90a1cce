// The options of `mutate`. Work is counted as in random runs.
#pragma once

#include <cstdint>

namespace ruleproof::mutation::options {

// Random runs for each play, before a whole check: most mutants are caught by the first few.
constexpr std::uint64_t first_runs = 200;
constexpr std::uint64_t second_runs = 1'000;
// Beyond this, a run of either edition is taken to go on for ever.
constexpr std::uint64_t work_of_a_keyed_run = 200'000;
// Looking up the dice or the whim of a place.
constexpr std::uint64_t work_of_an_answer = 16;
// What a pair of runs is worth, so that a book of long runs gets fewer and takes no longer.
constexpr std::uint64_t work_of_a_pair = 3'000;
// Once there is a difference, this many more pairs are played in search of a smaller one.
constexpr std::uint64_t pairs_after_the_first = 400;
// Where an edit only reorders, single runs differ by luck, and telling the odds apart takes up to 2,000 pairs. So
// only this many set-ups are put to that test.
constexpr int odds_tests = 6;

}  // namespace ruleproof::mutation::options
