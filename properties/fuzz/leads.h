// The beginnings of runs that did something new, kept to be played on in other ways.
#pragma once

#include <vector>

#include "properties/fuzz/coverage.h"
#include "properties/players/setup_space.h"

namespace ruleproof::fuzzing {

struct Lead {
  Cells cells;
  // For each roll the seed of its dice, and for each choice a number that counts round its options, up to the stop at
  // which the feature showed. Any numbers make a legal run, so one can be changed and the rest kept.
  std::vector<std::uint64_t> answers;
  Habits habits;
  Feature feature = 0;
  std::uint32_t times_followed = 0;
};

class Leads {
 public:
  bool empty() const { return leads_.empty(); }
  // Where there is no room, it takes the place of a worn one.
  void keep(Lead lead, const Coverage& coverage, Rng& rng);
  // One whose feature is rare, and that has seldom been followed. The reference holds until the next `keep`.
  const Lead& follow(const Coverage& coverage, Rng& rng);

 private:
  // Of a few drawn at random, the most worn or the least.
  Lead& extreme(bool most_worn, const Coverage& coverage, Rng& rng);

  std::vector<Lead> leads_;
  std::size_t values_kept_ = 0;
};

}  // namespace ruleproof::fuzzing
