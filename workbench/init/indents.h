// Keeps indented prose from being shown as code.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof {

// Markdown viewers take a line for code if it is indented four spaces further than its list item, or than the margin.
// Such a line loses those spaces. One that opens with a short number, whose indent tells which list it is in, gets
// no-break spaces for them.
std::string without_code_indents(std::string_view markdown);

}  // namespace ruleproof
