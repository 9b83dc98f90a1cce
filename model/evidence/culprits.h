// The rules of the book on which a run lays its defect.
#pragma once

#include <functional>
#include <vector>

#include "model/findings/result.h"

namespace ruleproof {

// For a story that ends at a defect: the beginning of the step of the book in which that comes up, or null.
const Event* step_at_the_defect(const Story& story);

// For the story of a broken promise: the rule that is being played when it fails, and the one that makes the last
// change to what it speaks of.
std::vector<Related> rules_that_break(const Story& story, const std::function<bool(const Change&)>& is_spoken_of);

}  // namespace ruleproof
