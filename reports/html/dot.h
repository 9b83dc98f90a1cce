// Status diagrams in Graphviz's DOT language. The page's style sheet colours them, by class.
#pragma once

#include <string>

#include "reports/html/book_text.h"

namespace ruleproof::html {

// `id` starts the id of each element.
std::string status_dot(const BookText& text, const StatusDiagram& diagram, const std::string& id);

}  // namespace ruleproof::html
