// Takes the text of a random book apart, and rewrites it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace ruleproof::oracle {

using Text = std::string;
using Texts = std::vector<Text>;

// Braces fix the order in which the parts draw their random numbers, which `+` does not.
Text text(std::initializer_list<Text> parts);

Texts lines_of(const Text& book);
// The line that closes the block which a line opens, or else that line itself.
std::size_t closing_line(const Texts& lines, std::size_t first);
// Each with its last line end.
Texts declarations_of(const Text& book);
// Replaces each name, keyword, number and `#n`.
Text with_words(const Text& book, const std::function<Text(const Text&)>& replace);

// Two editions are written as one text, with `<<first|second>>` where they differ, so that they are reduced together.
Text either(const Text& first, const Text& second);
// `which` is 0 or 1.
Text edition(const Text& both, int which);

}  // namespace ruleproof::oracle
