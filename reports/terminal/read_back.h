// A book's read-back, for the terminal.
#pragma once

#include <string>

#include "model/findings/result.h"
#include "reports/terminal/terminal.h"

namespace ruleproof {

// Each block under its place, and then how much of the prose has no block, and where that is.
std::string render_read_back(const BookView& book, const TerminalStyle& style);

}  // namespace ruleproof
