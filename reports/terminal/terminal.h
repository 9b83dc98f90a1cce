// Results and mistakes as text for a terminal. Nothing that a book says can put a control character in it.
#pragma once

#include <cstddef>
#include <string>

#include "model/findings/result.h"
#include "model/findings/sweep.h"

namespace ruleproof {

struct TerminalStyle {
  bool colour = false;
  // Show every finding in full, with its example, and every claim that is not proved.
  bool verbose = false;
  std::size_t width = 100;
};

std::string render_terminal(const Result& result, const TerminalStyle& style);
std::string render_terminal(const OddsResult& odds, const TerminalStyle& style);
std::string render_terminal(const OddsSweep& sweep, const TerminalStyle& style);
// `file:line:column: error: message`, then the line and a caret.
std::string render_diagnostic(const Diagnostic& diagnostic, const TerminalStyle& style);

}  // namespace ruleproof
