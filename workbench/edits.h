// Moves the findings of a diff onto the lines that were edited: a pull request shows a note only on such a line.
#pragma once

#include "model/findings/result.h"

namespace ruleproof {

// The new edition is the first of `result.books`. A finding that moves keeps its old place as a related one. Findings
// stay where they are if no line of a `rules` block was edited.
void point_at_edits(Result& result, const Sources& before);

}  // namespace ruleproof
