// The result of `odds --vary`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/findings/result.h"

namespace ruleproof {

struct SweepAxis {
  std::string name;
  // As the book writes them.
  std::vector<std::string> values;
  bool is_number = false;
};

struct SweepPoint {
  // A value of each axis.
  std::vector<std::string> at;
  std::optional<OddsResult> odds;
  // Why there are none.
  std::string problem;
};

struct OddsSweep {
  std::string book;
  // Up to two.
  std::vector<SweepAxis> axes;
  // Every combination of their values, the last axis fastest. At least one has odds.
  std::vector<SweepPoint> points;
};

}  // namespace ruleproof
