// Quotes the prose that a place in a book stands for.
#pragma once

#include <string>

#include "reports/html/book_text.h"

namespace ruleproof::html {

// It holds the rule that is cited, and the paragraphs that the block at the location says again. A location in prose
// gives its own paragraph, with its words marked. Nothing if there is no prose.
Html quotation(const BookText& text, const Location& location, const std::string& citation);

}  // namespace ruleproof::html
