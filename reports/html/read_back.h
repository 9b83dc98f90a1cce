// What formal rules say, in English.
#pragma once

#include <vector>

#include "model/findings/result.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

// As a nested list. A long one is folded.
Html read_back(const std::vector<const ReadBack::Line*>& lines);
// Of the declarations and statements that begin on these lines, with what stands in them.
Html read_back_at(const BookView& book, const Location& location);

}  // namespace ruleproof::html
