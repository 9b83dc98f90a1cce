#include "workbench/layout/blocks.h"

#include <algorithm>

namespace ruleproof::layout {
namespace {

// Outside the blocks the code is blank, and within one the text is the code but for its margin. So a line that has
// more in its text than in its code is a fence, or lies beyond one.
bool is_outside(const SourceFile& file, std::size_t line) {
  for (std::size_t at = line; at < file.text.size() && file.text[at] != '\n'; ++at) {
    if (file.code[at] == ' ' && (file.text[at] == '`' || file.text[at] == '~')) return true;
  }
  return false;
}

}  // namespace

std::size_t line_start(const std::string& text, std::size_t at) { return at == 0 ? 0 : text.rfind('\n', at - 1) + 1; }
std::size_t next_line(const std::string& text, std::size_t at) {
  return std::min(text.find('\n', at), text.size() - 1) + 1;
}

CodeBlock block_around(const SourceFile& file, std::size_t at) {
  if (!file.markdown) return {0, file.text.size(), ""};
  CodeBlock block{line_start(file.text, at), next_line(file.text, at)};
  while (block.begin > 0 && !is_outside(file, line_start(file.text, block.begin - 1)))
    block.begin = line_start(file.text, block.begin - 1);
  while (block.end < file.text.size() && !is_outside(file, block.end)) block.end = next_line(file.text, block.end);
  const std::size_t fence = line_start(file.text, block.begin - 1);
  for (const char byte : std::string_view(file.text).substr(fence, file.text.find_first_of("`~", fence) - fence))
    block.margin += byte == '>' || byte == '\t' ? byte : ' ';
  return block;
}

std::string with_margin(const CodeBlock& block, const std::string& line) {
  return (line.empty() ? block.margin.substr(0, block.margin.find_last_not_of(" \t") + 1) : block.margin + line) + '\n';
}

}  // namespace ruleproof::layout
