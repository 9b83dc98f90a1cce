// The play `fixed` of skirmish.rules at N = 4, written by hand: the yardstick for the fuzzer's speed.
#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

#include "properties/players/rng.h"

namespace {

using Force = std::array<int, 3>;

int size(const Force& force) { return force[0] + force[1] + force[2]; }

int fire(const Force& force, const Force& value, ruleproof::fuzzing::Rng& rng) {
  int hits = 0;
  for (std::size_t kind = 0; kind < force.size(); ++kind) {
    for (int die = 0; die < force[kind]; ++die) hits += static_cast<int>(rng.below(12)) < value[kind] ? 1 : 0;
  }
  return hits;
}

void lose_cheapest(Force& force, int owed) {
  for (int& count : force) {
    const int taken = std::min(owed, count);
    count -= taken;
    owed -= taken;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const long battles = argc > 1 ? std::stol(argv[1]) : 1'000'000;
  ruleproof::fuzzing::Rng rng(1);
  long wins = 0;
  for (long battle = 0; battle < battles; ++battle) {
    Force attacker{4, 4, 4};
    Force defender{4, 4, 4};
    while (size(attacker) > 0 && size(defender) > 0) {
      const int scored = fire(attacker, {2, 3, 6}, rng);
      lose_cheapest(attacker, fire(defender, {4, 3, 5}, rng));
      lose_cheapest(defender, scored);
    }
    wins += size(attacker) > 0 ? 1 : 0;
  }
  std::printf("The attacker wins %.4f of %ld battles.\n", static_cast<double>(wins) / static_cast<double>(battles),
              battles);
}
