// Turns a path through the graph of states into a run that can be replayed.
#pragma once

#include <optional>

#include "model/machine/witness.h"
#include "solver/explore/search.h"

namespace ruleproof {

// The run makes the path's last move with its units numbered just as in the graph, and does about the promise, if one
// is given, what the path does. The path must not be empty.
Witness retrace(GroupSearch& search, const Path& path, std::optional<Promise> promise = {});
// A shortest run that arrives in just this state, which must not be a set-up.
Witness retrace_to(GroupSearch& search, std::uint32_t state);

}  // namespace ruleproof
