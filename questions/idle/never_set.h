// The tests of play for a value that no set-up, example, step or rule gives.
#pragma once

#include <string>
#include <vector>

#include "questions/idle/places.h"

namespace ruleproof::questions {

struct UnmetTest {
  const Place* place = nullptr;
  const typed::Expr* test = nullptr;
  // The variable, ruling or table that is tested.
  std::string subject;
  // What it is tested for. Empty for a number that never changes.
  std::string value;
};

std::vector<UnmetTest> unmet_tests(const typed::Book& book, const std::vector<Place>& places);

}  // namespace ruleproof::questions
