// How sampled games went, apart from their outcomes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/source/source.h"

namespace ruleproof {

// A mean over the games, with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double min = 0;
  double max = 0;
};

struct OptionUse {
  std::string name;
  // Over all games, at the times when there was another option too.
  std::uint64_t offered = 0;
  std::uint64_t taken = 0;
};

// One choice of the book, as one player met it.
struct ChoiceUse {
  // Empty if it names none.
  std::string player;
  std::string step;
  std::string citation;
  Location location;
  // The most taken first.
  std::vector<OptionUse> options;
};

// Of whoever makes the first choice of a game, by the players' aims.
struct FirstPlayer {
  // Empty if it is not always the same.
  std::string name;
  Estimate ahead;
  Estimate behind;
  // The first less the second.
  Estimate edge;
};

struct Games {
  // Each player, with "search", "greedy" or "random".
  std::vector<std::pair<std::string, std::string>> players;
  // The games that a search plays ahead for one choice.
  std::uint64_t playouts = 0;
  // A turn is a run of choices by one player.
  Estimate turns;
  Estimate choices;
  Estimate rolls;
  // Absent unless the aims can put either player ahead.
  std::optional<FirstPlayer> first;
  std::vector<ChoiceUse> uses;
};

}  // namespace ruleproof
