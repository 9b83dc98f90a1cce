// Tells the labels that only repeat a rule's number from those that open the rule.
#pragma once

#include <string_view>

#include "model/prose/labels.h"

namespace ruleproof::text {

// Marks as entries the lines of a table of contents or an index, running heads, and rules quoted in a commentary.
void mark_entries(std::string_view prose, Layout& layout);

}  // namespace ruleproof::text
