// What `diff` tells of an edit besides its effect on play.
#pragma once

#include <vector>

#include "solver/compare/editions.h"
#include "workbench/check.h"

namespace ruleproof::editions {

// A `dropped-promise` or `weakened-promise` for each promise, mirror and example that the new edition does not keep,
// with what comes of trying it on the new rules.
std::vector<Finding> lost_promises(const Edition& before, const Edition& after, CheckSettings settings,
                                   Control& control);

// A `number-changed` for each paragraph in which a number was edited while its block was not.
std::vector<Finding> changed_numbers(const Model& before, const Model& after);

}  // namespace ruleproof::editions
