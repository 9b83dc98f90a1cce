// Tells which plays an edit can have changed, so that the others need not be played again.
#pragma once

#include <string>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof {

// The names of the plays whose flow graphs, or those of their sweeps, are not the same in both books. The books must
// declare the same state and plays.
std::vector<std::string> changed_plays(const Model& original, const Model& edited);

}  // namespace ruleproof
