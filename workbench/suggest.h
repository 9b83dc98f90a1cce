// Finds promises that hold of a book, and that it does not yet make.
#pragma once

#include <string>
#include <vector>

#include "workbench/check.h"
#include "workbench/load.h"

namespace ruleproof {

struct Suggestion {
  // A declaration that loads when it is added to the book.
  std::string text;
  // Proved or tested.
  Claim claim;
};

// `load` is how the model was loaded.
std::vector<Suggestion> suggest_promises(const Model& model, const LoadOptions& load, CheckSettings settings,
                                         Control& control);

}  // namespace ruleproof
