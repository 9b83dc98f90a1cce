#include "solver/odds/path.h"

#include "model/machine/dice.h"
#include "solver/odds/options.h"

namespace ruleproof::odds {
namespace {

// A pool with only one total is no fork in the path, but it takes its dice.
void roll_certain_dice(Narration& run) {
  for (int pools = 0; pools < odds_options::most_certain_pools && run.stop() == Stop::roll; ++pools) {
    const Pool pool = pool_of(run.machine());
    if (!totals(pool).single()) return;
    run.roll(faces_for(pool, totals(pool).lo));
  }
}

}  // namespace

void follow_path(Narration& run, std::span<const std::size_t> path) {
  for (const std::size_t edge : path) {
    roll_certain_dice(run);
    if (run.stop() == Stop::choice) {
      run.choose(edge);
    } else if (run.stop() == Stop::roll) {
      const Pool pool = pool_of(run.machine());
      run.roll(faces_for(pool, totals(pool)[edge]));
    }
  }
  roll_certain_dice(run);
}

}  // namespace ruleproof::odds
