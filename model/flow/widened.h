// A book as it would be with no upper counts of units.
#pragma once

#include <optional>

#include "model/flow/model.h"

namespace ruleproof::flow {

// The same book, lowered again with room for as many units of each type as any book may have. Lowering folds what the
// ranges settle, so only what is proved of this graph holds for any number of units. Its entries and its stores of
// state have the same ids as the model's, and its probes others. It has no set-ups or examples, and cannot be run.
// Absent if a number could then pass 64 bits, or if the book is held to one set-up.
std::optional<Model> widened(const Model& model);

}  // namespace ruleproof::flow
