// The files of a book as decoded text, places in them, and the mistakes that refuse a book.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/id.h"

namespace ruleproof {

using FileId = Id<struct FileTag>;

// Bytes of a SourceFile's text. With no file, it is no place.
struct Span {
  FileId file;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  auto operator<=>(const Span&) const = default;
};

// A place as users see it. Lines and columns count from 1, columns in code points; the end is exclusive.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;
  bool operator==(const Location&) const = default;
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

// One mistake in the input. A line of 0 means the file as a whole, and no file the command line.
struct Diagnostic {
  Location location;
  std::string message;
  // The line that the location is in, for the caret.
  std::string source_line;
};

Diagnostic diagnose(const Sources& sources, Span span, std::string message);
std::vector<std::uint32_t> find_line_starts(std::string_view text);

// Bad input or usage: exit status 2. Any other exception is a fault of the program.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  explicit InputError(const std::string& message, const std::string& file = "");
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace ruleproof
