// Why a ruling answered as it did in a run.
#pragma once

#include <string>
#include <vector>

#include "model/machine/witness.h"

namespace ruleproof {

struct RulingAnswer {
  // "The attacker may chase."
  std::string verdict;
  // Each rule's part in it.
  std::vector<std::string> rules;
};

// The answers that the run was given most recently: by the ruling with this name, or with no name by any. Throws
// InputError for a name that is no ruling.
std::vector<RulingAnswer> explain_rulings(const Model& model, const Witness& run, const std::string& name);

}  // namespace ruleproof
