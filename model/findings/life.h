// The life of a unit: the states that one of its fields can hold at each phase, and the steps that move it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/source/source.h"

namespace ruleproof {

// A change of state, by positions in `UnitLife::states`.
struct LifeMove {
  std::size_t from = 0;
  std::size_t to = 0;
  auto operator<=>(const LifeMove&) const = default;
};

// A phase or step, over every place at which any play runs it.
struct LifeStage {
  std::string name;
  // "phase" or "step".
  std::string kind;
  // How many stages stand around the first of those places.
  std::size_t depth = 0;
  std::string citation;
  Location location;
  // For each state, whether a unit may be in it. `false` is proved, and `true` is only not ruled out.
  std::vector<bool> at_start;
  std::vector<bool> inside;
  std::vector<bool> at_end;
  // Those that its own statements may make.
  std::vector<LifeMove> moves;
};

struct UnitLife {
  std::string type;
  std::string field;
  Location location;
  std::vector<std::string> states;
  // In the order of play.
  std::vector<LifeStage> stages;
  // Every change that is proved never to happen.
  std::vector<LifeMove> never;
  bool any_size = false;
};

}  // namespace ruleproof
