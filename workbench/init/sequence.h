// Tells the numbered parts of a text that are a sequence of play from those that only list or explain.
#pragma once

#include <string_view>
#include <vector>

#include "model/prose/numbering.h"

namespace ruleproof {

// For each rule, whether it is a step of play or a part that has steps directly under it. It judges by English words,
// and leaves a part out in doubt.
std::vector<bool> find_steps(std::string_view prose, const text::Numbering& numbering);

}  // namespace ruleproof
