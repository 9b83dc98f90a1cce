// The dice of sampled games.
#pragma once

#include <random>
#include <vector>

#include "model/machine/dice.h"

namespace ruleproof::odds {

class Luck {
 public:
  Luck(std::uint64_t seed, std::uint64_t task) {
    std::seed_seq seeds{seed, seed >> 32U, task, task >> 32U};
    random_.seed(seeds);
  }

  std::uint64_t below(std::uint64_t count) { return random_() % count; }
  // An option by its number. A card is as likely as its copies make it.
  std::size_t pick(const Machine& machine) { return machine.option_with(below(machine.lots())); }
  // The total of the pool at which the machine has stopped.
  Value roll(const Machine& machine) {
    const Pool pool = pool_of(machine);
    throw_faces(pool, faces_, [&] { return 1 + static_cast<Value>(below(static_cast<std::uint64_t>(pool.sides))); });
    return total_of(pool, faces_);
  }

 private:
  std::mt19937_64 random_;
  std::vector<Value> faces_;
};

}  // namespace ruleproof::odds
