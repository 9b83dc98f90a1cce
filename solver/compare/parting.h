// Looks for one script of dice and choices that ends differently under two variants.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/compare/variant.h"

namespace ruleproof::compare {

// A variant, from the set-up at which it is shown beside others.
struct Column {
  Variant variant;
  Setup setup;
  // Its heading, and the name of its example.
  std::string label;
  std::string description;
  std::string example;
  // "under strict", "before the edit"
  std::string when;
};

// For each column, the run that one and the same script gives, if it fits. The outcome ends differently in the first
// two. Gives no runs at all if a seeded search finds no such script.
std::vector<std::optional<Story>> parting_runs(const std::vector<Column>& columns, std::size_t outcome,
                                               const Control& control, std::size_t findings = 1);

}  // namespace ruleproof::compare
