// Finds the numbers in running text that refer to rules, and tells them from measures, dates, versions and ratios.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/prose/numbering.h"

namespace ruleproof::text {

struct Reference {
  Number number;
  std::size_t begin = 0;
  std::size_t end = 0;
  // Whether words such as "see" say that it is one. Otherwise only its shape and its place do.
  bool announced = false;
};

// In the order of the text. Leaves out those into other books, and those in a history of changes.
std::vector<Reference> find_references(std::string_view prose, const Numbering& numbering);

// The places where a word processor has written that a cross-reference has lost its target.
std::vector<Remark> find_lost_references(std::string_view prose);

}  // namespace ruleproof::text
