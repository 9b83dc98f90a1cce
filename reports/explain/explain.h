// What each kind of finding means, with a tiny book that has it and the same book mended.
#pragma once

#include <string>
#include <string_view>

#include "model/findings/kinds.h"
#include "reports/terminal/terminal.h"

namespace ruleproof {

// A file of reports/explain/lessons/. The kind's command finds it in the first book and not in the second; or, if that
// is `diff` or `gate`, between the two.
struct Lesson {
  std::string_view before;
  std::string_view after;
};

Lesson lesson_for(Kind kind);
std::string explain_kind(Kind kind, const TerminalStyle& style);
// Every kind, a line each.
std::string list_kinds(const TerminalStyle& style);

}  // namespace ruleproof
