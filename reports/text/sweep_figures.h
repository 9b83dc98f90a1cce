// What every report of a sweep shows: some figures, each at every point.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/findings/sweep.h"

namespace ruleproof {

struct SweepFigure {
  // "attacker_wins", "mean losses", "winner is red", "best attacker_wins", "runs of round", "undecided"
  std::string name;
  bool is_chance = false;
  // By point.
  std::vector<std::optional<Bounds>> values;

  bool has_ranges() const;
  // "45.2%", "2 to 3.5", or a dash.
  std::string text(std::size_t point) const;
};

std::vector<SweepFigure> figures_of(const OddsSweep& sweep);
// The odds of the first point that has some.
const OddsResult& first_odds(const OddsSweep& sweep);
// Sentences on what the figures are and what they leave out. Each says where it holds, unless that is everywhere.
std::vector<std::string> sweep_notes(const OddsSweep& sweep);
std::vector<std::string> sweep_warnings(const OddsSweep& sweep);

}  // namespace ruleproof
