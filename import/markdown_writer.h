// Writes the text of a page or of a Word document as Markdown, in which that text stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/import.h"

namespace ruleproof::text {

// Nothing is written until there is text for it, so empty paragraphs leave no trace.
class MarkdownWriter {
 public:
  void end_paragraph() { request_break(2); }
  void end_line() { request_break(1); }
  // Begins a paragraph with marks such as "## " or "  3. ", which the paragraphs that open inside it do not undo.
  void begin_marked(std::string marks);
  // Ends it. A number with no text after it still counts, and is written.
  void end_marked();
  void begin_row();
  void begin_cell();
  void set_bold(bool bold) { bold_wanted_ = bold; }
  // White space is folded.
  void write(std::string_view text);
  // The same for one word, noting where it is in the original.
  void write_from(std::string_view word, std::size_t original);
  void write_code(std::string_view code);

  std::size_t size() const { return text_.size(); }
  std::string finish();
  std::vector<Origin> take_origins() { return std::move(origins_); }

 private:
  void request_break(int line_ends);
  void prepare();

  std::string text_;
  std::vector<Origin> origins_;
  std::string marks_;
  int line_ends_ = 0;
  bool space_ = false;
  // Breaks are passed over until there is text.
  bool holding_ = false;
  bool row_is_new_ = false;
  bool line_is_new_ = true;
  bool bold_ = false;
  bool bold_wanted_ = false;
};

}  // namespace ruleproof::text
