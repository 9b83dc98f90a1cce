// What md4c finds in Markdown, kept as a list, so that one parse serves every reader.
#pragma once

#include <md4c.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ruleproof::text {

struct MarkdownEvent {
  enum class Type : std::uint8_t { enter_block, leave_block, enter_span, leave_span, text } type = Type::text;
  // Of these three, the one that goes with the type.
  MD_BLOCKTYPE block = MD_BLOCK_DOC;
  MD_SPANTYPE span = MD_SPAN_EM;
  MD_TEXTTYPE text_type = MD_TEXT_NORMAL;
  // A heading's level, a list's first number, or a cell's MD_ALIGN.
  unsigned number = 0;
  // A piece of text, the words after a fence, or a link's target.
  std::string text;
  // Where that is in the input, unless md4c made it up or took escapes out of it.
  std::optional<std::uint32_t> offset;
};

// With tables, and with no indented code: designers indent sub-rules, and the fences under them, without meaning code.
std::vector<MarkdownEvent> parse_markdown(std::string_view input);

}  // namespace ruleproof::text
