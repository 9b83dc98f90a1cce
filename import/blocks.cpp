#include "import/blocks.h"

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

// In bytes. A cell that is longer holds running text.
constexpr std::size_t longest_cell = 1500;
// A cell that is no longer may hold only the number of the rule beside it.
constexpr std::size_t longest_number = 16;
// A line that is shorter was not broken for lack of room.
constexpr std::size_t shortest_printed_line = 40;
// Bounds the empty cells that a span can ask for.
constexpr int widest_span = 32;

std::string_view bare(const Block& block) { return trimmed(block.text, "*"); }
bool is_heading(const Block& block) { return block.marks.starts_with('#'); }
bool ends_with_stop(std::string_view text) { return is_one_of(byte_at(text, text.find_last_not_of("*)\"")), ".!?:;"); }

// "4.2 Guns fire first."
bool is_numbered_rule(std::string_view line) {
  line = trimmed(line, "*[ ");
  const std::size_t dot = line.find_first_not_of("0123456789");
  return dot > 0 && byte_at(line, dot) == '.' && is_digit(byte_at(line, dot + 1)) &&
         line.find(' ') != std::string_view::npos && line.ends_with('.');
}

bool holds_running_text(const Cell& cell) {
  std::size_t size = 0;
  for (const Block& block : cell.blocks) {
    if (block.whole || (is_heading(block) && (cell.blocks.size() > 1 || is_digit(byte_at(bare(block), 0)))))
      return true;
    const std::string text = block.marks + block.text;
    for (std::size_t at = 0; at < text.size(); at = line_end(text, at) + 1) {
      if (size + at > 0 && is_numbered_rule(std::string_view(text).substr(at, line_end(text, at) - at))) return true;
    }
    size += text.size();
  }
  return size > longest_cell;
}

std::vector<Block> paragraphs_of(std::vector<Row>& rows) {
  std::vector<Block> blocks;
  for (Row& row : rows) {
    if (row.size() > 1 && row[0].blocks.size() == 1 && row[0].blocks[0].text.size() <= longest_number &&
        !row[1].blocks.empty() && row[1].blocks[0].marks.empty() && !row[1].blocks[0].whole) {
      row[0].blocks[0].append(" ", row[1].blocks[0]);
      row[1].blocks.erase(row[1].blocks.begin());
    }
    for (Cell& cell : row) std::move(cell.blocks.begin(), cell.blocks.end(), std::back_inserter(blocks));
  }
  return blocks;
}

void append_cell(Block& line, Cell& cell) {
  std::string_view joint = " ";
  for (Block& block : with_lines_joined(std::move(cell.blocks))) {
    block.marks.erase(0, block.marks.find_first_not_of("# "));
    std::replace(block.text.begin(), block.text.end(), '\n', ' ');
    line.append(joint, block);
    joint = "<br>";
  }
  line.text += " |";
}

// Markdown has no spans, so the places that a cell spans are left empty.
Block grid_of(std::vector<Row>& rows) {
  std::vector<Block> lines;
  // For each column, the first row that no cell above reaches into.
  std::vector<std::size_t> free_from;
  std::size_t head_width = 0;
  for (Row& row : rows) {
    Block line{.text = "|"};
    std::size_t column = 0;
    for (Cell& cell : row) {
      for (; column < free_from.size() && free_from[column] > lines.size(); ++column) line.text += " |";
      append_cell(line, cell);
      for (int span = 0; span < std::clamp(cell.columns, 1, widest_span); ++span, ++column) {
        if (span > 0) line.text += " |";
        if (column == free_from.size()) free_from.push_back(0);
        if (column < widest_span) free_from[column] = lines.size() + static_cast<std::size_t>(std::max(cell.rows, 1));
      }
    }
    if (lines.empty()) head_width = column;
    lines.push_back(std::move(line));
  }
  for (; head_width < free_from.size(); ++head_width) lines[0].text += " |";
  lines[0].text += "\n|";
  for (std::size_t column = 0; column < head_width; ++column) lines[0].text += "---|";
  Block grid{.whole = true};
  for (const Block& line : lines) grid.append(grid.text.empty() ? "" : "\n", line);
  return grid;
}

// "b) Guns", "iv. Horse"
bool opens_with_item(std::string_view text) {
  const std::size_t end = text.find_first_not_of("ivx", 1);
  return is_one_of(byte_at(text, end), ".)") && byte_at(text, end + 1) == ' ';
}

// What joins a line to the next, or nothing if that is a new paragraph. A line end leaves it to the reader of numbers
// to judge what the next line begins with. `pitch` is the distance of the last two pinned lines that were joined.
std::optional<std::string_view> joint_between(const Block& line, const Block& next, double pitch) {
  if (line.whole || next.whole || is_heading(line) || !next.marks.empty() || bare(line).empty()) return std::nullopt;
  const bool pinned = line.top && next.top;
  const bool full = line.text.size() >= shortest_printed_line;
  const bool in_sentence = !ends_with_stop(line.text);
  const std::string_view last_word = bare(line).substr(bare(line).rfind(' ') + 1);
  const bool small = character_at(bare(next), 0).type == Class::small && !opens_with_item(bare(next));
  if (in_sentence && (pinned || full) && small) return last_word.size() > 1 && last_word.ends_with('-') ? "" : " ";
  if (next.text.starts_with("**") || next.text.starts_with("•")) return std::nullopt;
  const bool leads_on = among(last_word, " the a an of in to and or see (see ") || last_word.ends_with(',');
  const bool close_below = pinned && *next.top > *line.top && *next.top - *line.top <= pitch + 1;
  if (!(full && (leads_on || close_below)) && !(pinned && leads_on)) return std::nullopt;
  return "\n";
}

}  // namespace

void Block::append(std::string_view joint, const Block& other) {
  text += joint;
  // A list's own number is shown where its item's text begins.
  for (const char mark : other.marks) {
    if (!other.origins.empty()) origins.push_back({static_cast<std::uint32_t>(text.size()), other.origins[0].original});
    text += mark;
  }
  for (const Origin& origin : other.origins) {
    origins.push_back({static_cast<std::uint32_t>(text.size() + origin.offset), origin.original});
  }
  text += other.text;
}

std::vector<Block> blocks_of_table(std::vector<Row> rows) {
  const auto filled = [](const Row& row) {
    return std::count_if(row.begin(), row.end(), [](const Cell& cell) { return !cell.blocks.empty(); });
  };
  const bool has_columns = std::any_of(rows.begin(), rows.end(), [&](const Row& row) { return filled(row) > 1; });
  const bool has_text = std::any_of(rows.begin(), rows.end(),
                                    [](const Row& row) { return std::ranges::any_of(row, holds_running_text); });
  if (!has_columns || has_text) return paragraphs_of(rows);
  return {grid_of(rows)};
}

std::vector<Block> with_lines_joined(std::vector<Block> blocks) {
  std::vector<Block> joined;
  double pitch = 0;
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    const auto joint = at == 0 ? std::nullopt : joint_between(blocks[at - 1], blocks[at], pitch);
    if (!joint) {
      joined.push_back(blocks[at]);
      continue;
    }
    joined.back().append(*joint, blocks[at]);
    const double drop = blocks[at].top.value_or(0) - blocks[at - 1].top.value_or(0);
    // A sentence may run on over a picture or into the next column, which says nothing of the pitch.
    if (drop > 0 && (pitch == 0 || drop < 2 * pitch)) pitch = drop;
  }
  return joined;
}

}  // namespace ruleproof::text
