// A user's text, as text in Markdown.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof {

// One line, in which nothing is markup and nothing becomes a link.
std::string md_escaped(std::string_view text);

}  // namespace ruleproof
