// The prose of one file with its numbering, and the way from a place in it to what its writer sees.
#pragma once

#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/prose/numbering.h"
#include "model/source/document.h"

namespace ruleproof::text {

// Gives locations in constant time, even in a text that is all one line.
class Locator {
 public:
  explicit Locator(const SourceFile& file);
  Location locate(std::size_t begin, std::size_t size) const;

 private:
  int count(std::size_t begin, std::size_t end) const;
  int characters_before(std::size_t at) const;

  const SourceFile& file_;
  std::vector<int> characters_;
};

struct PlacedText {
  // `whole` is the document that the file is the text of, if it is no file of a book.
  PlacedText(const SourceFile& source, const Document* whole);

  const Label& label(std::size_t index) const { return numbering.layout.labels[index]; }
  // The whole number of the last rule that begins at or before a place.
  std::string number_at(std::size_t offset) const;
  Location locate(std::size_t begin, std::size_t end) const;
  // The words from a place on, to the end of their line or as many as a message has room for.
  std::string words_from(std::size_t begin) const;
  std::string words_around(std::size_t at) const;
  Related related(std::size_t index, std::string role) const;
  // With the id `kind:subject` and no message. Where the writer cannot see the lines, a note gives the words.
  Finding finding_at(Kind kind, const std::string& subject, std::size_t begin, std::size_t end) const;

  const SourceFile& file;
  const Document* document;
  const Prose& prose;
  Numbering numbering;
  Locator locator;
  std::vector<std::size_t> page_ends;
};

}  // namespace ruleproof::text
