// Each item has a line. One that fits stays whole, unless it has a body of several items; otherwise its bodies are
// opened, and what is still too long is broken at its loosest joints. Of the old layout only comments and blank lines
// count, and these come out where they went in, so a second pass changes nothing.
#include "workbench/layout/printer.h"

#include <algorithm>
#include <array>
#include <span>

#include "import/characters.h"
#include "reports/text/plain_text.h"

namespace ruleproof::layout {
namespace {

using Run = std::span<const Piece>;

constexpr std::size_t line_width = 110;
constexpr std::size_t step = 2;
constexpr std::size_t no_fit = 10 * line_width;

// Where a long line may be broken, the loosest first.
struct Joint {
  std::string_view before;
  std::string_view after;
};
constexpr std::array joints{Joint{" assumed says overrides otherwise when swapping except must ", ""},
                            Joint{" leads can hitting by ", " : "},
                            Joint{"", " = += -= "},
                            Joint{" else where ", " ; "},
                            Joint{" then implies costing within ", ""},
                            Joint{"", " , "},
                            Joint{" or ", ""},
                            Joint{" and ", ""},
                            Joint{" == != < <= > >= ", ""},
                            Joint{" + ", ""}};

const Piece& last_of(const Piece& piece) { return piece.inside.empty() ? piece : piece.inside.back(); }
Run within(const Piece& bracket) { return Run(bracket.inside).first(bracket.inside.size() - 1); }
std::ptrdiff_t items_in(const Piece& bracket) { return std::ranges::count(bracket.inside, true, &Piece::starts_item); }
bool has_text(const Piece& piece, std::string_view words) {
  return piece.kind != syntax::Token::Kind::string && !words.empty() && text::among(piece.text, words);
}

// On one line. Comments before the first piece and after the last are outside it.
std::size_t width_of(Run run) {
  std::size_t width = 0;
  for (const Piece& piece : run) {
    const bool first = &piece == &run.front();
    if ((!first && !piece.above.empty()) || (&piece != &run.back() && !last_of(piece).comment_beside.empty()))
      return no_fit;
    width += display_width(piece.text) + (piece.after_space && !first ? 1 : 0);
    if (!piece.inside.empty()) {
      if (items_in(piece) > 1 || !piece.comment_beside.empty() || !piece.inside.front().above.empty()) return no_fit;
      width += width_of(piece.inside) + (piece.inside.front().after_space ? 1 : 0);
    }
    if (width >= no_fit) return no_fit;
  }
  return width;
}

std::vector<Run> cut(Run run, const auto& cuts_between) {
  std::vector<Run> parts;
  std::size_t begin = 0;
  for (std::size_t at = 1; at <= run.size(); ++at) {
    if (at < run.size() && !cuts_between(run[at - 1], run[at])) continue;
    parts.push_back(run.subspan(begin, at - begin));
    begin = at;
  }
  return parts;
}

class Printer {
 public:
  std::vector<std::vector<std::string>> print(const Pieces& pieces) {
    items(Run(pieces.all).first(pieces.all.size() - 1), 0);
    asides(pieces.all.back(), 0);
    new_line(0);
    return std::move(blocks_);
  }

 private:
  void new_line(std::size_t indent) {
    if (!line_.empty()) blocks_.back().push_back(std::string(indent_, ' ') + std::exchange(line_, ""));
    indent_ = indent;
    line_is_closed_ = false;
  }

  void blank_line() {
    if (!blocks_.back().empty() && !opened_) blocks_.back().emplace_back();
  }

  void asides(const Piece& piece, std::size_t indent) {
    if (piece.above.empty() || std::exchange(told_, &piece) == &piece) return;
    new_line(indent);
    for (const Aside& aside : piece.above) {
      if (aside.after_blank_line) blank_line();
      if (aside.comment.empty()) blocks_.emplace_back();
      line_ = aside.comment;
      opened_ = false;
      new_line(indent);
    }
  }

  // The token alone. A comment forces a new line, which goes on at `hanging`.
  void token(const Piece& piece, std::size_t hanging) {
    if (line_is_closed_) new_line(hanging);
    asides(piece, line_.empty() ? indent_ : hanging);
    if (!line_.empty() && piece.after_space) line_ += ' ';
    line_ += piece.text;
    opened_ = false;
    if (piece.comment_beside.empty()) return;
    line_ += "  " + piece.comment_beside;
    line_is_closed_ = true;
  }

  void whole(Run run, std::size_t hanging) {
    for (const Piece& piece : run) {
      token(piece, hanging);
      whole(piece.inside, hanging);
    }
  }

  bool fits(Run run) const {
    const std::size_t space = !line_.empty() && run.front().after_space ? 1 : 0;
    return indent_ + display_width(line_) + space + width_of(run) <= line_width;
  }

  void items(Run run, std::size_t indent) {
    for (const Run item : cut(run, [](const Piece&, const Piece& next) { return next.starts_item; })) {
      asides(item.front(), indent);
      new_line(indent);
      if (item.front().after_blank_line) blank_line();
      fits(item) ? whole(item, indent + 2 * step) : opened(item, indent);
    }
  }

  // A list in braces is opened like a body if it ends the item.
  void opened(Run item, std::size_t indent) {
    const auto opens = [&](const Piece& piece) {
      if (!piece.is("{") || (piece.inside.size() == 1 && width_of({&piece, 1}) < no_fit)) return false;
      return items_in(piece) > 0 || (&piece == &item.back() && (item.size() < 2 || !item.rbegin()[1].is("in")));
    };
    const bool has_body = std::ranges::any_of(item, opens);
    for (const Run part :
         cut(item, [&](const Piece&before, const Piece&next) { return opens(before) || opens(next); })) {
      opens(part.front()) ? body(part.front(), indent) : broken(part, indent + (has_body ? 2 : 1) * step);
    }
  }

  void body(const Piece& brace, std::size_t indent) {
    token(brace, indent);
    new_line(indent + step);
    opened_ = true;
    if (items_in(brace) > 0) {
      items(within(brace), indent + step);
    } else {
      const bool rows = std::ranges::any_of(brace.inside, [](const Piece& piece) { return piece.is("{"); });
      for (const Run entry :
           cut(within(brace), [](const Piece&before, const Piece&) { return before.is(",") || before.is(";"); })) {
        if (rows || line_is_closed_ || !entry.front().above.empty() || !fits(entry)) new_line(indent + step);
        broken(entry, indent + 2 * step);
      }
    }
    asides(brace.inside.back(), indent + step);
    new_line(indent);
    token(brace.inside.back(), indent);
  }

  void broken(Run run, std::size_t hanging) {
    if (line_is_closed_) new_line(hanging);
    if (fits(run)) return whole(run, hanging);
    for (const Joint& joint : joints) {
      const std::vector<Run> parts = cut(run, [&](const Piece& before, const Piece& next) {
        return has_text(before, joint.after) || has_text(next, joint.before);
      });
      if (parts.size() < 2) continue;
      bool ran_over = false;
      for (const Run& part : parts) {
        if (&part != &parts.front() && (ran_over || line_is_closed_ || !part.front().above.empty() || !fits(part)))
          new_line(hanging);
        ran_over = !fits(part);
        broken(part, &part == &parts.front() ? hanging : hanging + step);
      }
      return;
    }
    for (const Piece& piece : run) {
      if (piece.inside.empty() || fits({&piece, 1})) {
        whole({&piece, 1}, hanging);
      } else if (piece.is("{")) {
        body(piece, indent_);
      } else {
        token(piece, hanging);
        if (piece.inside.size() > 1) broken(within(piece), hanging);
        token(piece.inside.back(), hanging);
      }
    }
  }

  std::vector<std::vector<std::string>> blocks_{{}};
  std::string line_;
  std::size_t indent_ = 0;
  // It ends in a comment.
  bool line_is_closed_ = false;
  // Nothing has come since a brace.
  bool opened_ = false;
  // The latest piece whose asides were printed.
  const Piece* told_ = nullptr;
};

}  // namespace

std::vector<std::vector<std::string>> printed(const Pieces& pieces) { return Printer().print(pieces); }

}  // namespace ruleproof::layout
