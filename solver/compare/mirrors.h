// Checks that the two sides of each `mirror` are each other's image.
#pragma once

#include "model/findings/result.h"
#include "model/flow/model.h"
#include "platform/control.h"

namespace ruleproof {

// The `asymmetry` findings, complete but for `book` and `known`, and one claim for each mirror.
Result check_mirrors(const Model& book, Control& control);

}  // namespace ruleproof
