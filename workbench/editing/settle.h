// Rewrites a book so that an ambiguity has one reading.
#pragma once

#include "model/load/load.h"
#include "workbench/layout/text_map.h"

namespace ruleproof {

struct Settlement {
  std::vector<TextEdit> edits;
  // What only the other readings had: "the rule `each_point`".
  std::vector<std::string> dropped;
};

// The ambiguity becomes a constant, so every rule that consults it keeps its text. Set-ups no longer assign it, and the
// examples of other readings go. With `prune`, so do the rules that only another reading has.
Settlement settling(const Draft& draft, AmbiguityId id, Value reading, bool prune);

}  // namespace ruleproof
