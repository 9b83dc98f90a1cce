// One file of a book, cut into the rules, paragraphs and formal blocks that a finding can point at.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/source/source.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

// Bytes of a file's text.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Text of the file, or markup that stands for it or between it.
struct Piece {
  std::string_view text;
  std::size_t offset = 0;
  Html markup;
  // Of the tag that opens a link to a chapter or a heading: its target as written. The book knows where that leads.
  std::string link;
};

struct RuleLabel {
  // "3.2.3(ii)", and the same in every spelling of it.
  std::string number;
  std::string key;
  std::size_t offset = 0;
  // It is an item of a list under a rule.
  bool item = false;
};

struct Passage {
  enum class Type : std::uint8_t { prose, heading, rules } type = Type::prose;
  // The tags of the lists and quotations that close, and then open, between the passage before and this one.
  Html closing;
  Html opening;
  // None is open between those.
  bool at_top = true;
  // Of prose, whole elements; of a heading, its content.
  std::vector<Piece> pieces;
  // Its words; of rules, their lines, each ended by "\n".
  std::string text;
  // An erratum has replaced or withdrawn what this prose says.
  bool struck = false;
  int heading_level = 0;
  int first_line = 0;
  int last_line = 0;
  Stretch stretch;
  std::vector<RuleLabel> labels;

  // With the words in `marked` picked out, and those outside `shown` left out.
  Html body(Stretch marked = {}, Stretch shown = {0, SIZE_MAX}) const;
};

// It points into the file, which must outlive it.
struct PassageFile {
  const SourceFile* file = nullptr;
  // In the order of the text.
  std::vector<Passage> passages;
  Html lead_out;
};

// Each rule begins a passage, even with no empty line before it. Raw HTML comes out as text, a picture as its
// description, and of the links that leave the book only those to the web and to mail as links.
PassageFile read_passages(const SourceFile& file);

}  // namespace ruleproof::html
