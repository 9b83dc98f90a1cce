// The rules of the book on which a run lays its defect.
#pragma once

#include <functional>
#include <vector>

#include "model/findings/result.h"
#include "model/typing/book.h"

namespace ruleproof {

// For a story that ends at a defect: the beginning of the step of the book in which that comes up, or null.
const Event* step_at_the_defect(const Story& story);

// For the story of a broken promise: the rule that makes the last change to what it speaks of, and the one that is
// being played when it fails.
std::vector<Related> rules_that_break(const typed::Book& book, const Story& story,
                                      const std::function<bool(const Change&)>& is_spoken_of);

}  // namespace ruleproof
