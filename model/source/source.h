// The files of a book as decoded text, and places in them.
#pragma once

#include <cstdint>
#include <map>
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
  bool contains(Span inner) const { return file == inner.file && begin <= inner.begin && inner.end <= end; }
};

// A rule number that opens a paragraph or heading of the prose.
struct NumberedRule {
  std::string number;
  std::uint32_t offset = 0;
};

// A declaration that an erratum has replaced or withdrawn.
struct Struck {
  Span code;
  // The prose that its block says again. It is empty if there is none.
  Span paragraph;
  // The declaration that takes its place, or the `withdraw`; and the prose of that.
  Span erratum;
  Span new_paragraph;
};

struct SourceFile {
  std::string path;
  // Composed UTF-8 with "\n" line ends and no byte-order mark.
  std::string text;
  // As long as `text` and with the same line ends, but blank outside `rules` blocks and where an erratum struck it out.
  std::string code;
  bool markdown = false;
  // It says `replace` or `withdraw`.
  bool has_errata = false;
  std::vector<Struck> struck;
  // By the name of each table that reads them with `from`: all of a .csv or .tsv file, which has no code, or some whole
  // lines of Markdown.
  std::map<std::string, Span> grids;
  // In the order of their offsets.
  std::vector<NumberedRule> numbers;
  std::vector<std::uint32_t> line_starts;
  // Its prose and its parsed Markdown. A .rules file has none.
  std::shared_ptr<const text::TextParts> parts;
  // For the user, if the file's encoding had to be guessed.
  std::string notice;

  bool is_struck_prose(std::size_t offset) const;
  bool is_in_grid(std::size_t offset) const;
  // The lines that say what the book means: its code and its grids, with no prose and no empty lines. In Markdown they
  // are what a `rules` block would hold, with fences that end it before each grid and open it again after.
  std::vector<std::string> formal_lines() const;
};

struct Sources {
  // The book's own file comes first.
  IdVector<FileId, SourceFile> files;

  Location locate(Span span) const;
  // "rules.md:12"
  std::string file_and_line(Span span) const;
  // The code of a span, or what a grid has there, on one line: comments dropped, and white space folded.
  std::string quote(Span span) const;
  // The nearest rule number above, or nothing.
  std::string number_above(Span span) const;
};

Diagnostic diagnose(const Sources& sources, Span span, std::string message);
std::vector<std::uint32_t> find_line_starts(std::string_view text);

}  // namespace ruleproof
