// A table as its designer keeps it, in a spreadsheet's file or in Markdown: rows of texts, each with its place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/source/source.h"

namespace ruleproof {

struct GridCell {
  // Both from 0. Rows are counted as the spreadsheet shows them, or from the header of a Markdown table.
  std::size_t row = 0;
  std::size_t column = 0;
  // Never empty, and with no space around it.
  std::string text;
  Span span;

  // "row 4, column C"
  std::string place() const;
};

struct Grid {
  using Row = std::vector<GridCell>;

  Span span;
  // Only the cells that are filled, and the rows that have any. Reading ends at the first cell beyond the limit.
  std::vector<Row> rows;
  std::size_t cell_count = 0;
  // Semicolons part its cells, as they do where a comma is the decimal point.
  bool decimal_comma = false;
  // A quotation mark that opens a cell and is never closed.
  Span open_quote;
};

// Whether it ends in .csv or .tsv.
bool is_grid_path(const std::string& path);
Grid read_grid_file(FileId id, const SourceFile& file);
// The nearest Markdown table that ends before a place.
std::optional<Grid> read_grid_above(const SourceFile& file, Span place);

}  // namespace ruleproof
