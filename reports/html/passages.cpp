#include "reports/html/passages.h"

#include <algorithm>
#include <set>

#include "import/characters.h"
#include "model/prose/numbering.h"
#include "model/source/markdown.h"
#include "model/source/unread_blocks.h"

namespace ruleproof::html {
namespace {

int line_of(const SourceFile& file, std::size_t offset) {
  const auto& starts = file.line_starts;
  return static_cast<int>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\n\f") == std::string_view::npos; }

struct RuleStarts {
  std::vector<RuleLabel> labels;
  // The lines that a rule opens, and the places within lines at which one begins a sentence.
  std::set<int> lines;
  std::set<std::size_t> run_on;
};

// A lettered item in the middle of a sentence is no passage of its own, and has no label here.
RuleStarts rule_starts(const SourceFile& file) {
  RuleStarts starts;
  if (!file.parts) return starts;
  const text::Numbering numbering = text::read_numbering(file.parts->prose);
  std::set<std::size_t> citable;
  for (const NumberedRule& rule : text::citable_numbers(numbering)) citable.insert(rule.offset);
  for (const text::Rule& rule : numbering.rules) {
    const text::Label& label = numbering.layout.labels[rule.label];
    if (label.opens_line) {
      starts.lines.insert(line_of(file, label.begin));
    } else if (text::is_full(label.number) || (label.capital && !file.markdown)) {
      starts.run_on.insert(label.start);
    } else if (!citable.contains(label.begin)) {
      continue;
    }
    starts.labels.push_back({spelled(rule.number), key_of(rule.number), label.begin, !citable.contains(label.begin)});
  }
  return starts;
}

using text::MarkdownEvent;

class MarkdownReader {
 public:
  MarkdownReader(const SourceFile& file, const RuleStarts& starts, PassageFile& document)
      : file_(file), starts_(starts), document_(document) {}

  void read() {
    for (const MarkdownEvent& event : file_.parts->events) {
      switch (event.type) {
        case MarkdownEvent::Type::enter_block: enter_block(event); break;
        case MarkdownEvent::Type::leave_block: leave_block(event.block); break;
        case MarkdownEvent::Type::enter_span: enter_span(event); break;
        case MarkdownEvent::Type::leave_span: leave_span(); break;
        case MarkdownEvent::Type::text: add_text(event); break;
      }
    }
    document_.lead_out = markup("{}{}", passage_.closing, passage_.opening);
  }

 private:
  void add(Html tags) { passage_.pieces.push_back({.markup = std::move(tags)}); }

  void open_around(const Html& tag) {
    passage_.opening += tag;
    ++depth_;
  }

  void close_around(const Html& tag) {
    --depth_;
    if (passage_.opening.empty()) passage_.at_top = depth_ == 0;
    (passage_.opening.empty() ? passage_.closing : passage_.opening) += tag;
  }

  void enter_block(const MarkdownEvent& event) {
    if (!in_table_) end_passage();
    switch (event.block) {
      case MD_BLOCK_QUOTE: open_around(markup("<blockquote>")); break;
      case MD_BLOCK_UL: open_around(markup("<ul>")); break;
      case MD_BLOCK_OL: open_around(markup(R"(<ol start="{}">)", event.number)); break;
      case MD_BLOCK_LI: open_around(markup("<li>")); break;
      case MD_BLOCK_HR: passage_.opening += markup("<hr>"); break;
      case MD_BLOCK_H:
        passage_.type = Passage::Type::heading;
        passage_.heading_level = static_cast<int>(event.number);
        break;
      case MD_BLOCK_CODE:
        in_code_ = true;
        // Errata may leave such a block with no code.
        if (text::names_rules(event.text)) passage_.type = Passage::Type::rules;
        break;
      case MD_BLOCK_TABLE: in_table_ = true; break;
      case MD_BLOCK_TR: add(markup("<tr>")); break;
      case MD_BLOCK_TH: add(markup("<th{}>", alignment(event.number))); break;
      case MD_BLOCK_TD: add(markup("<td{}>", alignment(event.number))); break;
      default: break;
    }
  }

  static Html alignment(unsigned align) {
    if (align == MD_ALIGN_CENTER) return markup(R"( class="centre")");
    return align == MD_ALIGN_RIGHT ? markup(R"( class="number")") : Html();
  }

  void leave_block(MD_BLOCKTYPE type) {
    if (!in_table_ || type == MD_BLOCK_TABLE) end_passage();
    if (type == MD_BLOCK_QUOTE) close_around(markup("</blockquote>"));
    if (type == MD_BLOCK_UL) close_around(markup("</ul>"));
    if (type == MD_BLOCK_OL) close_around(markup("</ol>"));
    if (type == MD_BLOCK_LI) close_around(markup("</li>"));
  }

  void enter_span(const MarkdownEvent& event) {
    const auto open = [&](const Html& opening, const Html& closing) {
      add(opening);
      span_ends_.push_back(closing);
    };
    switch (event.span) {
      case MD_SPAN_EM: return open(markup("<em>"), markup("</em>"));
      case MD_SPAN_STRONG: return open(markup("<strong>"), markup("</strong>"));
      case MD_SPAN_CODE: return open(markup("<code>"), markup("</code>"));
      case MD_SPAN_DEL: return open(markup("<del>"), markup("</del>"));
      case MD_SPAN_IMG: return open(markup(R"(<span class="picture">Picture: )"), markup("</span>"));
      case MD_SPAN_A: return open_link(event.text);
      default: return open({}, {});
    }
  }

  void open_link(std::string target) {
    for (std::size_t at = target.find("&amp;"); at != std::string::npos; at = target.find("&amp;", at + 1)) {
      target.replace(at, std::string_view("&amp;").size(), "&");
    }
    if (target.starts_with("https://") || target.starts_with("http://") || target.starts_with("mailto:")) {
      add(markup(R"(<a href="{}" rel="noreferrer">)", target));
    } else {
      passage_.pieces.push_back({.markup = markup(R"(<a title="This leads out of the book">)"), .link = target});
    }
    span_ends_.push_back(markup("</a>"));
  }

  void leave_span() {
    add(span_ends_.back());
    span_ends_.pop_back();
  }

  void add_text(const MarkdownEvent& event) {
    const bool line_end = event.text_type == MD_TEXT_SOFTBR || event.text_type == MD_TEXT_BR;
    if (line_end && span_ends_.empty() && passage_.type == Passage::Type::prose &&
        starts_.lines.contains(passage_.last_line + 1))
      return end_passage();
    Piece piece;
    if (event.offset) {
      // The file's own spaces, which the parser saw as plain ones.
      std::size_t end = *event.offset + event.text.size();
      while (end < file_.text.size() && (file_.text[end] & 0xC0) == 0x80) ++end;
      piece.offset = *event.offset;
      while (piece.offset < end && (file_.text[piece.offset] & 0xC0) == 0x80) ++piece.offset;
      piece.text = std::string_view(file_.text).substr(piece.offset, end - piece.offset);
      note_place(*event.offset, piece.text.size());
    } else {
      piece.markup = event.text;
    }
    passage_.text += event.offset ? piece.text : event.text;
    // md4c has checked an entity's form, and whatever it stands for is text to a browser.
    if (event.text_type == MD_TEXT_ENTITY) piece.markup = Html::trusted(event.text);
    if (event.text_type == MD_TEXT_BR || (event.text_type == MD_TEXT_HTML && event.text == "<br>"))
      piece.markup = markup("<br>");
    passage_.pieces.push_back(std::move(piece));
  }

  void note_place(std::size_t offset, std::size_t size) {
    passage_.last_line = line_of(file_, offset);
    passage_.stretch.end = offset + size;
    if (passage_.first_line == 0) {
      // A block of code may open with empty lines, which md4c does not take from the source.
      passage_.first_line =
          passage_.last_line - static_cast<int>(std::count(passage_.text.begin(), passage_.text.end(), '\n'));
      passage_.stretch.begin = offset;
    }
    passage_.struck = passage_.struck || file_.is_struck_prose(offset);
  }

  void end_passage() {
    Passage next{.at_top = depth_ == 0};
    if (passage_.pieces.empty()) {
      next = {.closing = passage_.closing, .opening = passage_.opening, .at_top = passage_.at_top};
    } else {
      if (passage_.type == Passage::Type::prose) wrap();
      if (passage_.type == Passage::Type::rules) passage_.pieces = {};
      if (passage_.first_line == 0 && !document_.passages.empty()) {
        const Passage& before = document_.passages.back();
        passage_.first_line = passage_.last_line = before.last_line + 1;
        passage_.stretch = {before.stretch.end, before.stretch.end};
      }
      document_.passages.push_back(std::move(passage_));
    }
    passage_ = std::move(next);
    in_code_ = in_table_ = false;
  }

  void wrap() {
    const auto within = [&](Pattern opening, Pattern closing) {
      passage_.pieces.insert(passage_.pieces.begin(), Piece{.markup = markup(opening)});
      add(markup(closing));
    };
    if (in_table_) return within(R"(<div class="scroll"><table>)", "</table></div>");
    in_code_ ? within("<pre>", "</pre>") : within("<p>", "</p>");
  }

  const SourceFile& file_;
  const RuleStarts& starts_;
  PassageFile& document_;
  Passage passage_;
  std::vector<Html> span_ends_;
  int depth_ = 0;
  bool in_code_ = false;
  bool in_table_ = false;
};

// Bare rules and plain text are cut at empty lines, and before each rule.
void read_plain(const SourceFile& file, const RuleStarts& starts, PassageFile& document) {
  const bool rules = !file.parts;
  const std::string_view all = file.text;
  bool open = false;
  int line = 0;
  for (std::size_t begin : file.line_starts) {
    const std::size_t line_end = text::line_end(all, begin);
    open = open && !starts.lines.contains(line + 1) && !is_blank(all.substr(begin, line_end - begin));
    ++line;
    while (!is_blank(all.substr(begin, line_end - begin))) {
      const auto next = starts.run_on.upper_bound(begin);
      const std::size_t end = next == starts.run_on.end() ? line_end : std::min(*next, line_end);
      if (!open) {
        document.passages.push_back(
            {.type = rules ? Passage::Type::rules : Passage::Type::prose, .first_line = line, .stretch = {begin}});
      }
      document.passages.back().last_line = line;
      document.passages.back().stretch.end = begin = end;
      open = end == line_end;
    }
  }
  for (Passage& passage : document.passages) {
    const std::string_view words = all.substr(passage.stretch.begin, passage.stretch.end - passage.stretch.begin);
    passage.text = std::string(words) + "\n";
    if (rules) continue;
    passage.pieces = {{.markup = markup(R"(<p class="plain">)")}};
    // A page break is no letter.
    for (std::size_t at = 0; at < words.size();) {
      const std::size_t end = std::min(words.find('\f', at), words.size());
      passage.pieces.push_back({words.substr(at, end - at), passage.stretch.begin + at});
      at = end + 1;
    }
    passage.pieces.push_back({.markup = markup("</p>")});
  }
}

}  // namespace

Html Passage::body(Stretch marked, Stretch shown) const {
  Html all;
  for (const Piece& piece : pieces) {
    const std::size_t end = piece.offset + piece.text.size();
    const auto part = [&](std::size_t from, std::size_t to) {
      from = std::max({from, piece.offset, shown.begin});
      to = std::min({to, end, shown.end});
      return from < to ? Html(piece.text.substr(from - piece.offset, to - from)) : Html();
    };
    if (piece.text.empty() || !piece.markup.empty()) {
      if (piece.text.empty() || !part(0, end).empty()) all += piece.markup;
      continue;
    }
    if (stretch.begin < shown.begin && piece.offset <= shown.begin && shown.begin < end) all += "… ";
    all += markup("{}{}{}", part(0, marked.begin), around("<mark>{}</mark>", part(marked.begin, marked.end)),
                  part(marked.end, end));
    if (shown.end < stretch.end && piece.offset < shown.end && shown.end <= end) all += " …";
  }
  return all;
}

PassageFile read_passages(const SourceFile& file) {
  PassageFile document{.file = &file};
  RuleStarts starts = rule_starts(file);
  if (file.markdown) {
    MarkdownReader(file, starts, document).read();
  } else {
    read_plain(file, starts, document);
  }
  auto passage = document.passages.begin();
  for (RuleLabel& label : starts.labels) {
    while (passage != document.passages.end() && passage->stretch.end <= label.offset) ++passage;
    if (passage != document.passages.end()) passage->labels.push_back(std::move(label));
  }
  return document;
}

}  // namespace ruleproof::html
