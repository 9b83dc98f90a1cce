// Whether the readings of each ambiguity give any outcome different odds.
#pragma once

#include <cstdint>

#include "model/findings/result.h"
#include "model/flow/model.h"
#include "platform/control.h"

namespace ruleproof {

// Gives the `ambiguity` findings, the largest swing first, one claim for each ambiguity, and the states visited.
// Findings and claims are complete but for `book` and `known`. `states` is the budget of each play, for all of its
// readings together. The result does not depend on `control.jobs`.
Result compare_readings(const Model& model, const Selection& selection, std::uint64_t states, Control& control);

}  // namespace ruleproof
