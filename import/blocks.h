// The paragraphs of a converted text, and how table cells and printed lines are put together into them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/import.h"

namespace ruleproof::text {

struct Block {
  // Of a heading or of a list's item: "## ", "  3. ".
  std::string marks;
  // Markdown.
  std::string text;
  std::vector<Origin> origins;
  // How far down its page it is pinned, as the lines of a page that was made from a PDF are.
  std::optional<double> top;
  // A table or code, whose lines must stay as they are.
  bool whole = false;

  // Adds the joint, and then the other's marks and text.
  void append(std::string_view joint, const Block& other);
};

struct Cell {
  std::vector<Block> blocks;
  int columns = 1;
  int rows = 1;
};
using Row = std::vector<Cell>;

// One Markdown table, or the paragraphs of a table that only lays out a page.
std::vector<Block> blocks_of_table(std::vector<Row> rows);

// Where each printed line was saved as a paragraph, makes them one again.
std::vector<Block> with_lines_joined(std::vector<Block> blocks);

}  // namespace ruleproof::text
