// Relates a text as its writer has it to the same text as a book holds it, composed and with plain line ends.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/input_error.h"

namespace ruleproof {

// Bytes of a book's text, and what is to stand in their place.
struct TextEdit {
  std::string file;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
  auto operator<=>(const TextEdit&) const = default;
};

// A place as editors count it: from 0, by the writer's own lines, and in units of UTF-16.
struct EditorPlace {
  std::size_t line = 0;
  std::size_t character = 0;
};

// An offset is into the book's text. One that is out of range stands for the nearest that is not.
class TextMap {
 public:
  explicit TextMap(std::string written);

  const std::string& written() const { return written_; }
  const std::string& text() const { return text_; }

  std::size_t offset_of(int line, int column) const;
  std::size_t offset_of(EditorPlace place) const;
  EditorPlace place_of(std::size_t offset) const;
  // Into the writer's text.
  std::size_t written_offset(EditorPlace place) const;

  // With the line ends that the writer uses.
  std::string in_own_line_ends(std::string_view text) const;
  // The writer's text with these edits, which must not overlap. Every other byte stays.
  std::string edited(std::vector<TextEdit> edits) const;

 private:
  std::size_t to_written(std::size_t offset) const;
  std::size_t from_written(std::size_t at) const;

  std::string written_;
  std::string text_;
  // Both texts are cut after each "\n" of the writer's. These are where the pieces begin, and then the end.
  std::vector<std::size_t> written_cuts_{0};
  std::vector<std::size_t> text_cuts_{0};
  std::vector<std::size_t> written_lines_{0};
  std::vector<std::size_t> text_lines_{0};
};

}  // namespace ruleproof
