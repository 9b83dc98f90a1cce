// The piles of a board, for the terminal.
#pragma once

#include "reports/terminal/terminal.h"

namespace ruleproof {

// A line for each: "  north's hand (3): 2 × Punch, Shield".
std::string render_piles(const std::vector<Pile>& piles, const TerminalStyle& style);

}  // namespace ruleproof
