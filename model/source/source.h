// The files of a book as decoded text, and places in them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/id.h"
#include "platform/input_error.h"

namespace ruleproof {

namespace text {
struct TextParts;
}

using FileId = Id<struct FileTag>;

// Bytes of a SourceFile's text. With no file, it is no place.
struct Span {
  FileId file;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  auto operator<=>(const Span&) const = default;
};

// A rule number that opens a paragraph or heading of the prose.
struct NumberedRule {
  std::string number;
  std::uint32_t offset = 0;
};

struct SourceFile {
  std::string path;
  // Composed UTF-8 with "\n" line ends and no byte-order mark.
  std::string text;
  // As long as `text` and with the same line ends, but blank outside `rules` blocks.
  std::string code;
  bool markdown = false;
  // In the order of their offsets.
  std::vector<NumberedRule> numbers;
  std::vector<std::uint32_t> line_starts;
  // Its prose and its parsed Markdown. A .rules file has none.
  std::shared_ptr<const text::TextParts> parts;
  // For the user, if the file's encoding had to be guessed.
  std::string notice;
};

struct Sources {
  // The book's own file comes first.
  IdVector<FileId, SourceFile> files;

  Location locate(Span span) const;
  // The code of a span on one line: comments dropped, and white space folded.
  std::string quote(Span span) const;
  // The nearest rule number above, or nothing.
  std::string number_above(Span span) const;
};

Diagnostic diagnose(const Sources& sources, Span span, std::string message);
std::vector<std::uint32_t> find_line_starts(std::string_view text);

}  // namespace ruleproof
