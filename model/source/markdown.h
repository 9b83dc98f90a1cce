// Splits Markdown into its `rules` blocks and its prose, each at its place in the text.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/import.h"
#include "model/source/markdown_events.h"

namespace ruleproof::text {

// Stands in the prose where code began, so that what is around it does not seem to be side by side.
inline constexpr char code_mark = '\x01';

struct Prose {
  // As long as the file's text and with the same line ends, but blank where that is code, a comment or a tag.
  std::string text;
  // For a Markdown list that writes one number on every item: by where an item's line begins, the number shown.
  std::map<std::size_t, int> shown_numbers;
};

struct TextParts {
  Prose prose;
  // Of the text with its odd spaces made plain, byte for byte, and without its front matter.
  std::vector<MarkdownEvent> events;
  std::size_t rules_blocks = 0;
  // The first thing that would make rules go unread, or prose be read as rules.
  std::optional<Remark> mistake;
  // Whether a `rules` fence comes at or after that mistake.
  bool mistake_hides_rules = false;
  // What looks as if it were meant for a `rules` block, but is none.
  std::vector<Remark> unread;
};

// Copies the contents of the `rules` blocks to their places in `code`, which is as long as the source.
TextParts split_markdown(std::string_view source, std::string& code);

}  // namespace ruleproof::text
