// A run and its state as text for a terminal.
#pragma once

#include <span>
#include <string>

#include "reports/terminal/terminal.h"

namespace ruleproof {

// A line for each event, indented by the phases and steps around it.
std::string render_events(std::span<const Event> events, const TerminalStyle& style);
// The units in columns, and then the variables.
std::string render_board(const Board& board, const TerminalStyle& style);

}  // namespace ruleproof
