#include "model/source/grid.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "import/characters.h"
#include "import/decode.h"
#include "model/base/limits.h"
#include "model/source/markdown.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

// Each run of spaces, of whatever kind, becomes one plain space, and none is left at either end.
std::string with_plain_spaces(std::string_view cell) {
  std::string plain;
  for (std::size_t at = 0; at < cell.size();) {
    const text::Character character = text::character_at(cell, at);
    const bool unseen = character.code == 0x200B || character.code == 0xFEFF || character.code == 0xAD;
    if (character.type != text::Class::space && !unseen) plain += cell.substr(at, character.size);
    if (character.type == text::Class::space && !plain.ends_with(' ')) plain += ' ';
    at += character.size;
  }
  return std::string(text::trimmed(plain));
}

class GridBuilder {
 public:
  explicit GridBuilder(Span span) : grid{span} {}

  void end_cell(std::string_view written, std::size_t begin, std::size_t end) {
    const Span span{grid.span.file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
    GridCell cell{row_, column_++, with_plain_spaces(written), span};
    if (cell.text.empty() || is_full()) return;
    if (grid.rows.empty() || grid.rows.back().front().row != row_) grid.rows.emplace_back();
    grid.rows.back().push_back(std::move(cell));
    ++grid.cell_count;
  }

  void end_row() {
    ++row_;
    column_ = 0;
  }

  bool is_full() const { return grid.cell_count > limits::grid_cells; }

  Grid grid;

 private:
  std::size_t row_ = 0;
  std::size_t column_ = 0;
};

// libcsv gives no positions, so it is fed a byte at a time, and a cell ends where it is told of.
Grid read_delimited(std::string_view text, Span span, char delimiter) {
  struct Told {
    std::optional<std::string_view> cell;
    bool row_ends = false;
  } told;
  const auto on_cell = [](void* cell, std::size_t size, void* into) {
    static_cast<Told*>(into)->cell = std::string_view(static_cast<const char*>(cell), size);
  };
  const auto on_row = [](int /*line_end*/, void* into) { static_cast<Told*>(into)->row_ends = true; };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> freed(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));

  GridBuilder builder(span);
  builder.grid.decimal_comma = delimiter == ';';
  std::size_t begin = span.begin;
  for (std::size_t at = begin; at <= text.size() && !builder.is_full(); ++at) {
    const char byte = text::byte_at(text, at);
    told = {};
    if (csv_parse(&parser, &byte, 1, on_cell, on_row, &told) != 1) throw std::bad_alloc();
    if (!told.cell && !told.row_ends) continue;
    stop_point();
    const std::string_view written = text::trimmed(text.substr(begin, at - begin));
    const auto first = static_cast<std::size_t>(written.empty() ? 0 : written.data() - text.data());
    if (told.cell) builder.end_cell(*told.cell, first, first + written.size());
    if (told.row_ends) builder.end_row();
    begin = at + 1;
  }
  if (begin <= text.size() && !builder.is_full()) {
    const auto quote = static_cast<std::uint32_t>(std::min(text.find('"', begin), text.size() - 1));
    builder.grid.open_quote = {span.file, quote, quote + 1};
  }
  return std::move(builder.grid);
}

// The line of dashes under a header.
bool is_table_rule(std::string_view line) {
  return text::trimmed(line, " \t>|:-").empty() && line.find('|') != std::string_view::npos &&
         line.find('-') != std::string_view::npos;
}

// The table is parsed by itself, as the parse of the whole file takes one that runs into a fence for none. It gets
// a rule of its own, since md4c wants three dashes for each column, and drops the cells beyond the last.
Grid read_markdown_table(const SourceFile& file, Span span) {
  using Type = text::MarkdownEvent::Type;
  std::string lines = file.text.substr(span.begin, span.end - span.begin);
  for (std::size_t at = 0; at < lines.size(); at = text::line_end(lines, at) + 1)
    text::blank(lines, at, std::min(lines.find_first_not_of(" \t>", at), lines.size()));
  std::size_t bars = 0;
  for (std::size_t at = 0; at < lines.size(); at = text::line_end(lines, at) + 1) {
    const std::string_view line = std::string_view(lines).substr(at, text::line_end(lines, at) - at);
    bars = std::max(bars, static_cast<std::size_t>(std::ranges::count(line, '|')));
  }
  std::string rule = "|";
  for (std::size_t column = 0; column <= bars; ++column) rule += "---|";
  const std::size_t rule_begin = text::line_end(lines, 0) + 1;
  const std::size_t written_rule = text::line_end(lines, rule_begin) - rule_begin;
  lines.replace(rule_begin, written_rule, rule);
  const auto in_file = [&](std::size_t at) {
    return span.begin + (at < rule_begin ? at : at - rule.size() + written_rule);
  };

  GridBuilder builder(span);
  std::string cell;
  std::size_t begin = 0;
  std::size_t end = 0;
  bool struck = false;
  for (const text::MarkdownEvent& event : text::parse_markdown(lines)) {
    if (event.span == MD_SPAN_DEL) struck = event.type == Type::enter_span;
    if (event.type == Type::text && !struck) {
      const bool is_gap = event.text_type == MD_TEXT_HTML || event.text == "&nbsp;";
      if (event.offset && cell.empty()) begin = in_file(*event.offset);
      if (event.offset) end = in_file(*event.offset) + event.text.size();
      cell += is_gap ? " " : event.text;
    }
    if (event.type != Type::leave_block) continue;
    if (event.block == MD_BLOCK_TH || event.block == MD_BLOCK_TD) builder.end_cell(std::exchange(cell, ""), begin, end);
    if (event.block == MD_BLOCK_TR) builder.end_row();
  }
  return std::move(builder.grid);
}

}  // namespace

std::string GridCell::place() const {
  std::string letters;
  for (std::size_t left = column + 1; left > 0; left = (left - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + (left - 1) % 26));
  return fmt::format("row {}, column {}", row + 1, letters);
}

bool is_grid_path(const std::string& path) { return path_ending(path) == ".csv" || path_ending(path) == ".tsv"; }

// A spreadsheet saves .csv with the separator of its locale. Only the true one parts nearly every row, and a wrong one
// would give labels that match nothing.
Grid read_grid_file(FileId id, const SourceFile& file) {
  const std::string_view text = file.text;
  const Span whole{id, 0, static_cast<std::uint32_t>(text.size())};
  const std::string_view first_line = text::trimmed(text.substr(0, text::line_end(text, 0)), "\"");
  if (first_line.size() == 5 && text::case_folded(first_line).starts_with("sep=")) {
    const auto rest = static_cast<std::uint32_t>(std::min(text::line_end(text, 0) + 1, text.size()));
    Grid grid = read_delimited(text, {id, rest, whole.end}, first_line.back());
    grid.span = whole;
    return grid;
  }
  const auto parted_rows = [](const Grid& grid) {
    return std::ranges::count_if(grid.rows, [](const Grid::Row& row) { return row.back().column > 0; });
  };
  Grid best = read_delimited(text, whole, '\t');
  for (const char delimiter : {';', ','}) {
    Grid other = read_delimited(text, whole, delimiter);
    if (parted_rows(other) > parted_rows(best) || parted_rows(best) == 0) best = std::move(other);
  }
  return best;
}

std::optional<Grid> read_grid_above(const SourceFile& file, Span place) {
  if (!file.markdown) return std::nullopt;
  const std::string_view prose = file.parts->prose.text;
  const auto line_at = [&](std::size_t begin) { return prose.substr(begin, text::line_end(prose, begin) - begin); };
  const auto has_bar = [&](std::size_t begin) { return line_at(begin).find('|') != std::string_view::npos; };
  // A row whose cells are all dashes looks like the rule, so the topmost counts.
  std::size_t rule = 0;
  for (std::size_t line = text::line_begin(prose, place.begin); line > 0 && (rule == 0 || has_bar(line));
       line = text::line_begin(prose, line - 1)) {
    stop_point();
    if (is_table_rule(line_at(line))) rule = line;
  }
  if (rule == 0) return std::nullopt;
  std::size_t end = text::line_end(prose, rule);
  while (end < prose.size() && has_bar(end + 1)) end = text::line_end(prose, end + 1);
  const auto header = static_cast<std::uint32_t>(text::line_begin(prose, rule - 1));
  return read_markdown_table(file, {place.file, header, static_cast<std::uint32_t>(end)});
}

}  // namespace ruleproof
