// The questions that a check asks about a small book.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/load/load.h"
#include "tests/support/edited.h"
#include "workbench/check.h"

namespace ruleproof {

inline std::vector<Finding> questions_about(const std::string& text, Kind kind,
                                            const std::string& path = "book.rules") {
  Control control;
  std::vector<Finding> found = check_book(load_text(text, path), {}, control).findings;
  std::erase_if(found, [kind](const Finding& finding) { return finding.kind != kind; });
  return found;
}

using QuestionIds = std::set<std::string>;

inline QuestionIds asked(const std::string& text, Kind kind, const std::string& path = "book.rules") {
  QuestionIds ids;
  for (const Finding& question : questions_about(text, kind, path)) ids.insert(question.id);
  return ids;
}

}  // namespace ruleproof
