// Writes the text of a page or of a Word document as Markdown, in which that text stays text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/blocks.h"
#include "import/import.h"

namespace ruleproof::text {

// Nothing is written until there is text for it, so empty paragraphs leave no trace.
class MarkdownWriter {
 public:
  void end_paragraph();
  void end_line() { line_ends_ = !open_.text.empty(); }
  // Begins a paragraph with marks such as "## " or "  3. ", which the paragraphs that open inside it do not undo.
  void begin_marked(std::string marks);
  // Ends it. A number with no text after it still counts, and is written.
  void end_marked();
  // How far down its page the next paragraph is pinned.
  void set_top(double top) { open_.top = top; }
  void set_bold(bool bold) { bold_wanted_ = bold; }
  // White space is folded.
  void write(std::string_view text);
  // Notes where in the original the next character that is written comes from.
  void set_origin(std::size_t original) { origin_ = original; }
  void write_code(std::string_view code);

  // A row or a cell outside a table is a paragraph.
  void begin_table();
  void begin_row();
  void begin_cell(int columns, int rows);
  void end_cell();
  void end_table();

  // Fills in the text and its origins.
  ImportedText finish();

 private:
  struct OpenTable {
    std::vector<Row> rows;
    bool in_cell = false;
  };

  std::vector<Block>& container();
  void prepare(bool word);
  void close_bold(bool before_word);
  void close_block();

  std::vector<Block> blocks_;
  std::vector<OpenTable> tables_;
  Block open_;
  std::optional<std::size_t> origin_;
  bool line_ends_ = false;
  bool space_ = false;
  // Where the text that is now bold begins.
  std::optional<std::size_t> bold_from_;
  bool bold_wanted_ = false;
};

}  // namespace ruleproof::text
