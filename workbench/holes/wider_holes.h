// Finds where a hole that an old edition already had has grown.
#pragma once

#include <vector>

#include "workbench/check.h"

namespace ruleproof {

// Takes findings of the new edition that count as old by their ids. For each ruling or table among them that a run now
// asks in a situation which used to have an answer, or is new, it gives a finding with that run as its witness. Where
// that can be neither shown nor ruled out, it gives a notice and an unknown claim.
Result wider_holes(const Model& before, const Model& after, const std::vector<Finding>& old_findings,
                   const CheckSettings& settings, Control& control);

}  // namespace ruleproof
