// Makes a run that shows something as small as it can.
#pragma once

#include <cstdint>

#include "model/machine/witness.h"
#include "platform/control.h"

namespace ruleproof {

// A witness of the same hit with the fewest units that a bounded search finds, then the shortest script, then the
// simplest set-up. It ends where the hit is reached. A witness that misses its target is given back as it is.
Witness shrink(const Model& model, const Witness& witness, flow::Hit target, std::uint64_t seed, Control& control);

}  // namespace ruleproof
