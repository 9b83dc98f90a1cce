#include "import/markdown_writer.h"

#include <algorithm>
#include <utility>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

bool holds_number(std::string_view marks) { return !trimmed(marks, " -#").empty(); }

}  // namespace

std::vector<Block>& MarkdownWriter::container() {
  const auto table = std::find_if(tables_.rbegin(), tables_.rend(), [](const OpenTable& one) { return one.in_cell; });
  return table == tables_.rend() ? blocks_ : table->rows.back().back().blocks;
}

void MarkdownWriter::close_block() {
  close_bold(false);
  if (!open_.text.empty() || holds_number(open_.marks)) container().push_back(std::move(open_));
  open_ = {};
  line_ends_ = space_ = false;
}

void MarkdownWriter::end_paragraph() {
  if (!open_.text.empty()) close_block();
}

void MarkdownWriter::begin_marked(std::string marks) {
  // A heading in a list item keeps the item's number.
  if (open_.text.empty() && holds_number(open_.marks) && marks.starts_with('#')) {
    marks += std::string(trimmed(std::exchange(open_.marks, ""))) + ' ';
  }
  close_block();
  open_.marks = std::move(marks);
}

void MarkdownWriter::end_marked() { close_block(); }

// Markdown ends no bold between a sign and a word, so there it ends before the signs.
void MarkdownWriter::close_bold(bool before_word) {
  if (!bold_from_) return;
  std::string& text = open_.text;
  std::size_t end = text.size();
  while (before_word && end > *bold_from_ && !character_before(text, end).in_word()) {
    end -= character_before(text, end).size;
  }
  if (end == *bold_from_) {
    text.erase(end - 2, 2);
  } else {
    text.insert(end, "**");
  }
  bold_from_.reset();
}

// Writes what has been waiting for a character.
void MarkdownWriter::prepare(bool word) {
  std::string& text = open_.text;
  if (!bold_wanted_ || line_ends_) close_bold(word && !space_ && !line_ends_);
  if (!text.empty() && (line_ends_ || space_)) text += line_ends_ ? '\n' : ' ';
  // Nor does it begin any between a word and a sign.
  if (bold_wanted_ && !bold_from_ && (word || !character_before(text, text.size()).in_word())) {
    text += "**";
    bold_from_ = text.size();
  }
  if (origin_) open_.origins.push_back({static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(*origin_)});
  origin_.reset();
  line_ends_ = space_ = false;
}

void MarkdownWriter::write(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += character_at(text, at).size) {
    const Character character = character_at(text, at);
    if (character.type == Class::space) {
      // A soft hyphen and the like take no room.
      space_ = space_ || (character.code != 0xAD && character.code != 0x200B && character.code != 0x2060);
    } else if (character.code > ' ') {
      prepare(character.in_word());
      const bool opens_line = open_.text.empty() || open_.text.back() == '\n';
      if (is_one_of(text[at], opens_line ? "`<\\|~#>" : "`<\\|") || (text[at] == '~' && open_.text.ends_with('~'))) {
        open_.text += '\\';
      }
      append_character(open_.text, character.code);
    }
  }
}

void MarkdownWriter::write_code(std::string_view code) {
  std::string fence = "```";
  while (code.find(fence) != std::string_view::npos) fence += fence;
  close_block();
  open_ = {.text = fence + "text\n" + std::string(trimmed(code, "\n")) + '\n' + fence, .whole = true};
  close_block();
}

void MarkdownWriter::begin_table() {
  close_block();
  tables_.emplace_back();
}

void MarkdownWriter::begin_row() {
  end_cell();
  if (!tables_.empty()) tables_.back().rows.emplace_back();
}

void MarkdownWriter::begin_cell(int columns, int rows) {
  close_block();
  if (tables_.empty()) return;
  if (tables_.back().rows.empty()) begin_row();
  tables_.back().rows.back().push_back({.columns = columns, .rows = rows});
  tables_.back().in_cell = true;
}

void MarkdownWriter::end_cell() {
  close_block();
  if (!tables_.empty()) tables_.back().in_cell = false;
}

void MarkdownWriter::end_table() {
  close_block();
  if (tables_.empty()) return;
  std::vector<Block> table = blocks_of_table(std::move(tables_.back().rows));
  tables_.pop_back();
  std::move(table.begin(), table.end(), std::back_inserter(container()));
}

ImportedText MarkdownWriter::finish() {
  close_block();
  while (!tables_.empty()) end_table();
  Block all;
  for (const Block& block : with_lines_joined(std::move(blocks_))) all.append(all.text.empty() ? "" : "\n\n", block);
  return {.text = all.text.empty() ? "" : all.text + '\n', .markdown = true, .origins = std::move(all.origins)};
}

}  // namespace ruleproof::text
