// Word shows a cross-reference as it was when last updated. This compares it with the number that its target has now.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "import/word_numbering.h"

namespace ruleproof::text {

struct CrossReference {
  // As in ` REF _Ref123 \r \h `.
  std::string instruction;
  std::string shown;
};

class Bookmarks {
 public:
  // A bookmark belongs to the paragraph that it is in, or else to the next.
  void add(std::string_view name);
  void end_paragraph(const ParagraphLook& look, std::string_view text);

  // What is wrong with a field, or nothing if it is up to date or is no cross-reference.
  std::string why_stale(const CrossReference& reference) const;

 private:
  std::vector<std::string> waiting_;
  std::map<std::string, ParagraphLook> targets_;
};

}  // namespace ruleproof::text
