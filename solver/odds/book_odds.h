// The odds of a book's outcomes from one set-up: all that `ruleproof odds` works out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/flow/model.h"
#include "platform/control.h"
#include "solver/odds/options.h"

namespace ruleproof {

// Names as the user typed them. An empty one was not given.
struct OddsRequest {
  Selection selection;
  std::string setup;
  std::string outcome;
  std::vector<std::string> counts;
  std::string best_for;
  bool exact = false;
  std::uint64_t states = 20'000'000;
  // If not 0, estimate from this many runs in place of solving.
  std::uint64_t samples = 0;
  // How they choose: "red=search,blue=random". With `best_for`, all search, for and against the outcome.
  std::string players;
  std::uint64_t playouts = 200;
  // Sampling ends early once the players have thought through, or made at random, so many rolls and choices.
  std::uint64_t most_moves = UINT64_MAX;
  std::uint64_t seed = 1;
  odds::Reductions reductions;
  // For messages: the set-up is named by a `from`, and not on the command line.
  bool names_setups_in_book = false;
  // With `best_for`: also say what best play does.
  bool plan = false;
  // Also work them out under each reading that is left open.
  bool other_readings = true;

  bool has_players() const { return !players.empty() || (samples > 0 && !best_for.empty()); }
};

// Throws InputError if the request does not fit the book, or the odds cannot be had within the budget and the caps.
OddsResult book_odds(const Model& model, const OddsRequest& request, Control& control);

}  // namespace ruleproof
