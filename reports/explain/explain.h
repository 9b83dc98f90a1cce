// What each kind of finding means, with a tiny book that has it and the same book mended.
#pragma once

#include <string>
#include <string_view>

#include "model/findings/kinds.h"
#include "reports/terminal/terminal.h"

namespace ruleproof {

// Two files of reports/explain/books/.
struct Lesson {
  // The command that gives the finding: `check` or `lint` of the first book, or `diff` of the first with the second.
  std::string_view command;
  std::string_view before;
  std::string_view after;
};

Lesson lesson_for(Kind kind);
std::string explain_kind(Kind kind, const TerminalStyle& style);
// Every kind, a line each.
std::string list_kinds(const TerminalStyle& style);

}  // namespace ruleproof
