#include "import/markdown_writer.h"

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {

void MarkdownWriter::request_break(int line_ends) {
  if (!holding_) line_ends_ = std::max(line_ends_, line_ends);
}

void MarkdownWriter::begin_marked(std::string marks) {
  // A heading in a list item keeps the item's number.
  const bool numbered = holding_ && !trimmed(marks_, " -|#").empty();
  marks_ = numbered && marks.starts_with('#') ? marks + std::string(trimmed(marks_)) + ' ' : std::move(marks);
  line_ends_ = 2;
  holding_ = true;
  row_is_new_ = false;
}

void MarkdownWriter::end_marked() {
  if (!trimmed(marks_, " -|#").empty()) {
    bold_wanted_ = false;
    prepare();
  } else if (!marks_.empty() && !row_is_new_) {
    marks_.clear();
    holding_ = false;
  }
  end_paragraph();
}

void MarkdownWriter::begin_row() {
  begin_marked("| ");
  row_is_new_ = true;
}

void MarkdownWriter::begin_cell() {
  if (row_is_new_) return;
  line_ends_ = 0;
  bold_wanted_ = false;
  write(" | ");
  holding_ = true;
}

void MarkdownWriter::prepare() {
  if (bold_ && (!bold_wanted_ || line_ends_ > 0)) {
    text_ += "**";
    bold_ = false;
  }
  if (line_ends_ > 0) {
    if (!text_.empty()) text_.append(static_cast<std::size_t>(line_ends_), '\n');
    text_ += marks_;
    line_is_new_ = true;
  } else if (space_ && !text_.empty()) {
    text_ += ' ';
  }
  if (bold_wanted_ && !bold_) text_ += "**";
  bold_ = bold_wanted_;
  marks_.clear();
  line_ends_ = 0;
  space_ = holding_ = row_is_new_ = false;
}

void MarkdownWriter::write(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    if (character.type == Class::space) {
      // A soft hyphen and the like take no room.
      space_ = space_ || (character.code != 0xAD && character.code != 0x200B && character.code != 0x2060);
    } else if (character.code > ' ') {
      prepare();
      if (is_one_of(text[at], line_is_new_ ? "`<\\~#>" : "`<\\") || (text[at] == '~' && text_.ends_with("~~")))
        text_ += '\\';
      text_ += text.substr(at, character.size);
      line_is_new_ = false;
    }
    at += character.size;
  }
}

void MarkdownWriter::write_from(std::string_view word, std::size_t original) {
  if (character_at(word, 0).type != Class::space) {
    const std::size_t before = text_.size();
    const bool marked = !marks_.empty();
    prepare();
    // A list's own number is shown where its item's text begins.
    for (std::size_t at = before; marked && at < text_.size(); ++at) {
      origins_.push_back({static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(original)});
    }
    origins_.push_back({static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(original)});
  }
  write(word);
}

void MarkdownWriter::write_code(std::string_view code) {
  std::string fence = "```";
  while (code.find(fence) != std::string_view::npos) fence += fence;
  begin_marked("");
  bold_wanted_ = false;
  prepare();
  text_ += fence + "text\n" + std::string(trimmed(code, "\n")) + '\n' + fence;
  end_paragraph();
}

std::string MarkdownWriter::finish() {
  if (bold_) text_ += "**";
  return text_.empty() ? "" : std::move(text_) + '\n';
}

}  // namespace ruleproof::text
