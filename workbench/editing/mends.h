// The edits that answer a finding at one click.
#pragma once

#include "model/findings/result.h"
#include "workbench/editing/open_book.h"

namespace ruleproof {

struct Mend {
  // "example", "accept", "reading", "rule" or "promise".
  std::string kind;
  std::string title;
  std::vector<TextEdit> edits;
};

// The finding must be of this very book, which still loads after each mend. With no reason, an `accept` has a blank for
// it.
std::vector<Mend> mends_for(const OpenBook& book, const Finding& finding, const std::string& reason = "");

// Adds declarations at the end of the book's own file. Throws InputError if it would not load with them.
Mend adding(const OpenBook& book, std::string kind, std::string title, const std::string& declarations);

}  // namespace ruleproof
