// Splits Markdown into its `rules` blocks and its prose, each at its place in the text.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ruleproof::text {

// Stands in the prose where code began, so that what is around it does not seem to be side by side.
inline constexpr char code_mark = '\x01';

struct Prose {
  // As long as the file's text and with the same line ends, but blank where that is code, a comment or a tag.
  std::string text;
  // For a Markdown list that writes one number on every item: by where an item's line begins, the number shown.
  std::map<std::size_t, int> shown_numbers;
};

// Something that would make rules go unread, or prose be read as rules.
struct MarkdownMistake {
  std::size_t offset = 0;
  std::string message;
};

struct MarkdownParts {
  std::string code;
  Prose prose;
  std::size_t rules_blocks = 0;
  // The first one.
  std::optional<MarkdownMistake> mistake;
};

MarkdownParts split_markdown(std::string_view source);

}  // namespace ruleproof::text
