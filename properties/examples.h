// Runs the examples of a book.
#pragma once

#include "model/model.h"
#include "model/result/result.h"

namespace ruleproof {

// A claim for each example of the selected plays, and a `failed-example` finding for each that fails, complete but for
// `known`. An example runs under the readings that it assigns, and else under the default ones.
Result run_examples(const Model& model, const Selection& selection = {});

}  // namespace ruleproof
