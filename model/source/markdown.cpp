// md4c gives no positions, but the pieces of text that it hands over point into its input, and that places them.
#include "model/source/markdown.h"

#include <fmt/core.h>
#include <md4c.h>

#include <algorithm>
#include <functional>
#include <new>
#include <vector>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

struct FenceLine {
  char mark = 0;
  std::size_t length = 0;
  std::string language;
};

// A line as a fence, after any marks of quotes and lists. Its length is 0 if it is none.
FenceLine fence_line(std::string_view line) {
  const std::size_t begin = line.find_first_not_of(" \t>-*+.)0123456789");
  if (begin == std::string_view::npos || !is_one_of(line[begin], "`~")) return {};
  const std::size_t end = std::min(line.find_first_not_of(line[begin], begin), line.size());
  const std::string_view info = trimmed(line.substr(end));
  if (end - begin < 3 || info.find('`') != std::string_view::npos) return {};
  return {line[begin], end - begin, lower_case(info.substr(0, info.find_first_of(" \t")))};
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

class MarkdownSplitter {
 public:
  explicit MarkdownSplitter(std::string_view source) : source_(source), input_(parser_input(source)) {
    parts_.prose.text = input_;
    parts_.code = source;
    blank(parts_.code, 0, source.size());
  }

  MarkdownParts split() {
    MD_PARSER parser{};
    // Designers indent sub-rules, and the fences under them, without meaning code.
    parser.flags = MD_FLAG_NOINDENTEDCODEBLOCKS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      static_cast<MarkdownSplitter*>(self)->enter(type, detail);
      return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) {
      static_cast<MarkdownSplitter*>(self)->leave(type);
      return 0;
    };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* piece, MD_SIZE size, void* self) {
      static_cast<MarkdownSplitter*>(self)->take(type, {piece, size});
      return 0;
    };
    if (md_parse(input_.data(), static_cast<MD_SIZE>(input_.size()), &parser, this) != 0) throw std::bad_alloc();
    return std::move(parts_);
  }

 private:
  struct Fence {
    // A place in its opening line, once that is known.
    std::optional<std::size_t> opening;
    bool rules = false;
    std::size_t lines = 0;
  };
  struct List {
    std::optional<int> start;
    // Where the line of each item's first text begins.
    std::vector<std::size_t> items;
    bool item_open = false;
  };

  std::optional<std::size_t> offset_of(const char* piece) const {
    const std::less<> before;
    if (before(piece, input_.data()) || !before(piece, input_.data() + input_.size())) return std::nullopt;
    return static_cast<std::size_t>(piece - input_.data());
  }

  std::string_view line_at(std::size_t at) const {
    const std::size_t begin = line_begin(input_, at);
    return std::string_view(input_).substr(begin, line_end(input_, at) - begin);
  }

  void complain(std::size_t at, std::string message) {
    if (parts_.mistake) return;
    parts_.mistake = {input_.find_first_of("`~<", line_begin(input_, at)), std::move(message)};
  }

  void enter(MD_BLOCKTYPE type, void* detail) {
    if (type == MD_BLOCK_CODE) {
      const MD_ATTRIBUTE& info = static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->info;
      const std::optional<std::size_t> opening = info.size > 0 ? offset_of(info.text) : std::nullopt;
      fence_ = Fence{opening, opening && fence_line(line_at(*opening)).language == "rules"};
      if (fence_->rules) ++parts_.rules_blocks;
    } else if (type == MD_BLOCK_OL) {
      lists_.push_back({static_cast<int>(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start)});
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

  void take(MD_TEXTTYPE type, std::string_view piece) {
    const std::optional<std::size_t> at = offset_of(piece.data());
    if (fence_) return take_fenced(*fence_, at, piece);
    if (!at || piece.empty()) return;
    if (!lists_.empty() && lists_.back().item_open) {
      lists_.back().items.push_back(line_begin(input_, *at));
      lists_.back().item_open = false;
    }
    if (type == MD_TEXT_HTML) take_html(*at, piece);
    if (type == MD_TEXT_CODE) {
      blank(parts_.prose.text, *at, *at + piece.size());
      parts_.prose.text[*at] = code_mark;
    }
  }

  void take_fenced(Fence& fence, std::optional<std::size_t> at, std::string_view piece) {
    if (!at) {
      fence.lines += piece == "\n" ? 1 : 0;
    } else if (fence.rules) {
      parts_.code.replace(*at, piece.size(), source_.substr(*at, piece.size()));
    } else if (!fence.opening) {
      std::size_t opening = *at;
      for (std::size_t up = 0; up <= fence.lines; ++up)
        opening = std::max<std::size_t>(line_begin(input_, opening), 1) - 1;
      fence.opening = opening;
    }
  }

  // Markdown lets a fence run to the end of the file or of its list item, or to the end of the next block.
  void close_fence(std::size_t opening, std::size_t lines) {
    const FenceLine opener = fence_line(line_at(opening));
    std::size_t end = line_end(input_, opening);
    bool closed = false;
    for (std::size_t line = 0; line <= lines && end < input_.size(); ++line) {
      const FenceLine inner = fence_line(line_at(end + 1));
      const bool matches = inner.mark == opener.mark && inner.length >= opener.length;
      if (inner.language == "rules" && (matches || opener.language == "rules")) break;
      closed = line == lines && matches && inner.language.empty();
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
    if (in_html_block_ && !comment_ && !in_verbatim_ && fence_line(piece).language == "rules") {
      complain(begin, "Markdown takes this fence for part of the HTML above it; put an empty line before it");
    }
    for (std::size_t at = 0; at < piece.size(); ++at) {
      if (piece[at] == '<' && !comment_) {
        const std::string name = lower_case(piece.substr(at + 1, 12));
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
  std::string input_;
  MarkdownParts parts_;
  std::optional<Fence> fence_;
  std::vector<List> lists_;
  std::optional<std::size_t> comment_;
  bool in_html_block_ = false;
  bool in_tag_ = false;
  bool in_verbatim_ = false;
};

}  // namespace

MarkdownParts split_markdown(std::string_view source) { return MarkdownSplitter(source).split(); }

}  // namespace ruleproof::text
