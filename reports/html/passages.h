// One file of a book, cut into the paragraphs and formal blocks that a finding can point at.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/source/source.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

struct Passage {
  enum class Type : std::uint8_t { prose, heading, rules } type = Type::prose;
  // The tags of the lists and quotations that open or close between the passage before and this one.
  Html lead_in;
  // Of prose, whole elements; of a heading, its content.
  Html body;
  // Of a heading, its words; of rules, their lines, each ended by "\n".
  std::string text;
  int heading_level = 0;
  int first_line = 0;
  int last_line = 0;
  // The rule numbers that stand in it.
  std::vector<std::string> numbers;
};

struct PassageFile {
  std::string path;
  bool markdown = false;
  // In the order of their lines.
  std::vector<Passage> passages;
  Html lead_out;
};

// Raw HTML comes out as text, a picture as its description, and only links to the web, to mail and to a heading as
// links. A link to a heading leads to the id `heading_id(id_prefix, its words)`.
PassageFile read_passages(const SourceFile& file, const std::string& id_prefix);
std::string heading_id(const std::string& id_prefix, std::string_view words);

}  // namespace ruleproof::html
