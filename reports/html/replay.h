// A witness as counters, dice and narration. It reads as it stands, and the page's script steps through it.
#pragma once

#include <string>

#include "reports/html/book_text.h"

namespace ruleproof::html {

Html replay(const BookText& text, const Story& story, const std::string& label);

}  // namespace ruleproof::html
