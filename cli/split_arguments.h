// Splits a command's arguments into flags and operands. Only its source file includes CLI11, which is slow to compile.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace ruleproof {

struct FlagShape {
  // "-o,--output"
  std::string names;
  bool takes_value = false;
};

struct SplitArguments {
  // For each flag, the value of each use.
  std::vector<std::vector<std::string>> values;
  std::vector<std::string> operands;
  // What looks like a flag and is none.
  std::vector<std::string> unknown;
};

// Throws InputError for a flag whose value is missing.
SplitArguments split_arguments(const std::vector<FlagShape>& shapes, std::vector<std::string> arguments);

}  // namespace ruleproof
