#include "model/source/markdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "import/characters.h"
#include "model/source/unread_blocks.h"
#include "platform/stop.h"

namespace ruleproof::text {
namespace {

struct FenceLine {
  char mark = 0;
  std::size_t length = 0;
  std::string_view info;
};

// A line as a fence, after any marks of quotes and lists. Its length is 0 if it is none.
FenceLine fence_line(std::string_view line) {
  const std::size_t begin = line.find_first_not_of(" \t>-*+.)0123456789");
  if (begin == std::string_view::npos || !is_one_of(line[begin], "`~")) return {};
  const std::size_t end = std::min(line.find_first_not_of(line[begin], begin), line.size());
  const std::string_view info = trimmed(line.substr(end));
  if (end - begin < 3 || info.find('`') != std::string_view::npos) return {};
  return {line[begin], end - begin, info};
}

// The text as md4c is to see it: odd spaces are plain ones, byte for byte, and front matter is blank.
std::string parser_input(std::string_view source) {
  std::string input(source);
  for (std::size_t at = 0; at < input.size(); ++at) {
    if (is_ascii(input[at])) continue;
    const Character character = character_at(source, at);
    if (character.type == Class::space) blank(input, at, at + character.size);
    at += character.size - 1;
  }
  if (input.starts_with("---\n") && is_letter(byte_at(input, 4)) && input.find(':') < line_end(input, 4)) {
    const std::size_t end = input.find("\n---", 3);
    if (end < std::min(input.find("```"), input.find("~~~"))) blank(input, 0, end + 4);
  }
  return input;
}

// md4c takes every line for a row of the table above, as far as an empty one. So a table that runs into a fence, a
// heading or a tag is shown to it as no table.
std::string without_run_on_tables(std::string input) {
  std::vector<std::size_t> bars;
  for (std::size_t at = 0; at < input.size(); at = line_end(input, at) + 1) {
    const std::string_view line = trimmed(std::string_view(input).substr(at, line_end(input, at) - at), " \t>");
    if (line.empty()) {
      bars.clear();
    } else if (is_one_of(line[0], "`~#<")) {
      for (const std::size_t bar : std::exchange(bars, {})) input[bar] = '!';
    } else if (trimmed(line, " \t|:-").empty() && line.find('|') != std::string_view::npos) {
      bars.push_back(input.find('|', at));
    }
  }
  return input;
}

class MarkdownSplitter {
 public:
  MarkdownSplitter(std::string_view source, std::string& code)
      : source_(source), code_(code), input_(parser_input(source)) {}

  TextParts split() {
    parts_.prose.text = input_;
    parts_.events = parse_markdown(without_run_on_tables(input_));
    for (const MarkdownEvent& event : parts_.events) {
      if (event.type == MarkdownEvent::Type::enter_block) enter(event);
      if (event.type == MarkdownEvent::Type::leave_block) leave(event.block);
      if (event.type == MarkdownEvent::Type::text) take(event.text_type, event.offset, event.text);
    }
    for (const Fence& other : other_fences_) {
      note_unread(*other.opening, why_block_is_unread(other.info, other.first_line, parts_.rules_blocks > 0));
    }
    for (std::size_t at = parts_.mistake ? line_begin(input_, parts_.mistake->offset) : input_.size();
         at < input_.size(); at = line_end(input_, at) + 1) {
      parts_.mistake_hides_rules = parts_.mistake_hides_rules || names_rules(fence_line(line_at(at)).info);
    }
    return std::move(parts_);
  }

 private:
  struct Fence {
    // A place in its opening line, once that is known.
    std::optional<std::size_t> opening;
    bool rules = false;
    std::string_view info;
    std::string_view first_line;
    std::size_t lines = 0;
  };
  struct List {
    std::optional<int> start;
    // Where the line of each item's first text begins.
    std::vector<std::size_t> items;
    bool item_open = false;
  };

  std::string_view line_at(std::size_t at) const {
    const std::size_t begin = line_begin(input_, at);
    return std::string_view(input_).substr(begin, line_end(input_, at) - begin);
  }

  void complain(std::size_t at, std::string message) {
    if (parts_.mistake) return;
    parts_.mistake = {input_.find_first_of("`~<", line_begin(input_, at)), std::move(message)};
  }

  void note_unread(std::size_t at, std::string message) {
    if (!message.empty()) parts_.unread.push_back({line_begin(input_, at), std::move(message)});
  }

  // Looks once at each line that has prose on it.
  void look_for_lost_fence(std::size_t at) {
    if (at < looked_to_) return;
    looked_to_ = line_end(input_, at);
    note_unread(at, why_line_is_unread(line_at(at)));
  }

  void enter(const MarkdownEvent& event) {
    const MD_BLOCKTYPE type = event.block;
    if (type == MD_BLOCK_CODE) {
      fence_ = Fence{event.offset, names_rules(event.text), event.text};
      if (fence_->rules) ++parts_.rules_blocks;
    } else if (type == MD_BLOCK_OL) {
      lists_.push_back({static_cast<int>(event.number)});
    } else if (type == MD_BLOCK_UL) {
      lists_.emplace_back();
    } else if (type == MD_BLOCK_LI) {
      lists_.back().item_open = true;
    } else if (type == MD_BLOCK_HTML) {
      in_html_block_ = true;
    }
  }

  void leave(MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_CODE && fence_) {
      if (fence_->opening) close_fence(*fence_->opening, fence_->lines);
      if (fence_->opening && !fence_->rules) other_fences_.push_back(*fence_);
      fence_.reset();
    } else if (type == MD_BLOCK_OL || type == MD_BLOCK_UL) {
      number_items(lists_.back());
      lists_.pop_back();
    } else if (type == MD_BLOCK_HTML) {
      in_html_block_ = in_tag_ = in_verbatim_ = false;
      if (comment_) complain(*comment_, "this comment is never closed, and hides all that follows it; end it with -->");
      comment_.reset();
    }
  }

  void take(MD_TEXTTYPE type, std::optional<std::size_t> at, std::string_view piece) {
    if (fence_) return take_fenced(*fence_, at, piece);
    if (!at || piece.empty()) return;
    if (!lists_.empty() && lists_.back().item_open) {
      lists_.back().items.push_back(line_begin(input_, *at));
      lists_.back().item_open = false;
    }
    if (type == MD_TEXT_HTML) take_html(*at, piece);
    if (type != MD_TEXT_HTML) look_for_lost_fence(*at);
    if (type == MD_TEXT_CODE) {
      blank(parts_.prose.text, *at, *at + piece.size());
      parts_.prose.text[*at] = code_mark;
    }
  }

  void take_fenced(Fence& fence, std::optional<std::size_t> at, std::string_view piece) {
    stop_point();
    if (!at) {
      fence.lines += piece == "\n" ? 1 : 0;
      return;
    }
    if (fence.rules) code_.replace(*at, piece.size(), source_.substr(*at, piece.size()));
    if (fence.first_line.empty() && !trimmed(piece).starts_with("//")) fence.first_line = piece;
    if (fence.opening) return;
    std::size_t opening = *at;
    for (std::size_t up = 0; up <= fence.lines; ++up)
      opening = std::max<std::size_t>(line_begin(input_, opening), 1) - 1;
    fence.opening = opening;
  }

  // Markdown lets a fence run to the end of the file or of its list item, or to the end of the next block.
  void close_fence(std::size_t opening, std::size_t lines) {
    const FenceLine opener = fence_line(line_at(opening));
    std::size_t end = line_end(input_, opening);
    bool closed = false;
    for (std::size_t line = 0; line <= lines && end < input_.size(); ++line) {
      const FenceLine inner = fence_line(line_at(end + 1));
      const bool matches = inner.mark == opener.mark && inner.length >= opener.length;
      if (names_rules(inner.info) && (matches || names_rules(opener.info))) break;
      closed = line == lines && matches && inner.info.empty();
      end = line_end(input_, end + 1);
    }
    if (!closed && opener.length > 0) {
      complain(opening, fmt::format("this fence is never closed; end its block with a line of {}",
                                    std::string(opener.length, opener.mark)));
    }
    const std::size_t begin = std::min(input_.find_first_of("`~", line_begin(input_, opening)), end);
    blank(parts_.prose.text, begin, end);
    if (begin < end) parts_.prose.text[begin] = code_mark;
  }

  void take_html(std::size_t begin, std::string_view piece) {
    if (in_html_block_ && !comment_ && !in_verbatim_ && names_rules(fence_line(piece).info)) {
      complain(begin, "Markdown takes this fence for part of the HTML above it; put an empty line before it");
    }
    if (!comment_ && piece.find("class=\"language-rules\"") != std::string_view::npos) {
      note_unread(
          begin,
          "this block was not read, as it is written in HTML; put it between fences, with `rules` after the first");
    }
    for (std::size_t at = 0; at < piece.size(); ++at) {
      if (piece[at] == '<' && !comment_) {
        const std::string name = case_folded(piece.substr(at + 1, 12));
        const std::string_view tag = std::string_view(name).substr(0, name.find_first_of(" >"));
        if (name.starts_with("!--")) comment_ = begin + at;
        in_tag_ = is_letter(byte_at(name, 0)) || is_one_of(byte_at(name, 0), "/!?");
        if (among(tag, " pre script style ")) in_verbatim_ = in_html_block_;
      }
      if ((comment_ || in_tag_ || in_verbatim_) && piece[at] != '\n') parts_.prose.text[begin + at] = ' ';
      if (piece[at] != '>') continue;
      in_tag_ = false;
      if (piece.substr(0, at).ends_with("--")) comment_.reset();
    }
  }

  void number_items(const List& list) {
    if (!list.start || list.items.size() < 2) return;
    const std::string written = std::to_string(*list.start);
    for (const std::size_t item : list.items) {
      const std::string_view line = trimmed(line_at(item), " \t>");
      if (line.substr(0, line.find_first_of(".)")) != written) return;
    }
    int shown = *list.start;
    for (const std::size_t item : list.items) parts_.prose.shown_numbers[item] = shown++;
  }

  std::string_view source_;
  std::string& code_;
  std::string input_;
  TextParts parts_;
  std::optional<Fence> fence_;
  std::vector<Fence> other_fences_;
  std::size_t looked_to_ = 0;
  std::vector<List> lists_;
  std::optional<std::size_t> comment_;
  bool in_html_block_ = false;
  bool in_tag_ = false;
  bool in_verbatim_ = false;
};

}  // namespace

TextParts split_markdown(std::string_view source, std::string& code) { return MarkdownSplitter(source, code).split(); }

}  // namespace ruleproof::text
