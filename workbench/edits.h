// Finds the edit behind each finding of a diff, and moves the finding there: a pull request shows a note only on an
// edited line.
#pragma once

#include "workbench/diff.h"

namespace ruleproof {

// Fills each finding's `causes`. One that moves keeps its old place as a related one. It changes no verdict.
void blame_edits(const Model& before, const LoadedBook& after, const CheckSettings& settings, Control& control,
                 Result& result);

}  // namespace ruleproof
