// Turns a path in a graph of runs back into a run that can be told.
#pragma once

#include <cstddef>
#include <span>

#include "model/story/replay.h"

namespace ruleproof::odds {

// The path gives the edge taken at each state with several, in a graph that renumbers no units.
void follow_path(Narration& run, std::span<const std::size_t> path);

}  // namespace ruleproof::odds
