// Where the lines of a `rules` block begin and end.
#pragma once

#include <string>

#include "model/source/source.h"

namespace ruleproof::layout {

// The lines of one `rules` block, or a whole .rules file.
struct CodeBlock {
  std::size_t begin = 0;
  std::size_t end = 0;
  // What each line begins with, in a list or a quotation.
  std::string margin;
};

// The block that holds this byte of code.
CodeBlock block_around(const SourceFile& file, std::size_t at);
// A line as it stands in the block, with its line end.
std::string with_margin(const CodeBlock& block, const std::string& line);

std::size_t line_start(const std::string& text, std::size_t at);
// Where the line after this byte's begins, or the text ends.
std::size_t next_line(const std::string& text, std::size_t at);

}  // namespace ruleproof::layout
