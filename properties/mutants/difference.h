// Looks for a run that goes differently after an edit.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/flow/model.h"
#include "platform/control.h"

namespace ruleproof {

struct Difference {
  // A sentence or two.
  std::string text;
  // The unedited book's run, as an example that expects what differs: first plain, then saying who makes each pick.
  // A name is made from the content, so that two edits give examples of one name only if they are the same.
  struct Example {
    std::string name;
    std::string text;
  };
  std::vector<Example> examples;
};

struct DifferenceSearch {
  Selection selection;
  // For each play, shared among its readings.
  std::uint64_t runs = 2'000;
  std::uint64_t seed = 1;
  // The same dice may just have gone to the other side, so a difference counts only if the odds move too.
  bool reordered = false;
};

// The books must declare the same state, plays and outcomes. To find nothing proves nothing.
std::optional<Difference> find_difference(const Model& original, const Model& edited, const DifferenceSearch& search,
                                          Control& control);

}  // namespace ruleproof
