// Where a proof broke down, in words.
#pragma once

#include <string>

#include "model/findings/result.h"

namespace ruleproof {

// Whole sentences, with code between backticks.
std::string doubt_text(const Doubt& doubt);

}  // namespace ruleproof
