#include "reports/html/passages.h"

#include <algorithm>
#include <set>

#include "import/characters.h"
#include "model/source/markdown.h"

namespace ruleproof::html {
namespace {

int line_of(const SourceFile& file, std::size_t offset) {
  const auto& starts = file.line_starts;
  return static_cast<int>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\n") == std::string_view::npos; }

bool holds_rules(const SourceFile& file, std::size_t offset, std::size_t size) {
  return offset < file.code.size() && !is_blank(std::string_view(file.code).substr(offset, size));
}

using text::MarkdownEvent;

class MarkdownReader {
 public:
  MarkdownReader(const SourceFile& file, const std::string& id_prefix, PassageFile& document)
      : file_(file), id_prefix_(id_prefix), document_(document) {}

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
    document_.lead_out = passage_.lead_in;
  }

 private:
  void enter_block(const MarkdownEvent& event) {
    if (!in_table_) end_passage();
    switch (event.block) {
      case MD_BLOCK_QUOTE: passage_.lead_in += markup("<blockquote>"); break;
      case MD_BLOCK_UL: passage_.lead_in += markup("<ul>"); break;
      case MD_BLOCK_OL: passage_.lead_in += markup(R"(<ol start="{}">)", event.number); break;
      case MD_BLOCK_LI: passage_.lead_in += markup("<li>"); break;
      case MD_BLOCK_HR: passage_.lead_in += markup("<hr>"); break;
      case MD_BLOCK_H:
        passage_.type = Passage::Type::heading;
        passage_.heading_level = static_cast<int>(event.number);
        break;
      case MD_BLOCK_CODE: in_code_ = true; break;
      case MD_BLOCK_TABLE: in_table_ = true; break;
      case MD_BLOCK_TR: passage_.body += markup("<tr>"); break;
      case MD_BLOCK_TH: passage_.body += markup("<th{}>", alignment(event.number)); break;
      case MD_BLOCK_TD: passage_.body += markup("<td{}>", alignment(event.number)); break;
      default: break;
    }
  }

  static Html alignment(unsigned align) {
    if (align == MD_ALIGN_CENTER) return markup(R"( class="centre")");
    return align == MD_ALIGN_RIGHT ? markup(R"( class="number")") : Html();
  }

  void leave_block(MD_BLOCKTYPE type) {
    if (!in_table_ || type == MD_BLOCK_TABLE) end_passage();
    if (type == MD_BLOCK_QUOTE) passage_.lead_in += markup("</blockquote>");
    if (type == MD_BLOCK_UL) passage_.lead_in += markup("</ul>");
    if (type == MD_BLOCK_OL) passage_.lead_in += markup("</ol>");
    if (type == MD_BLOCK_LI) passage_.lead_in += markup("</li>");
  }

  void enter_span(const MarkdownEvent& event) {
    const auto open = [&](const Html& opening, const Html& closing) {
      passage_.body += opening;
      span_ends_.push_back(closing);
    };
    switch (event.span) {
      case MD_SPAN_EM: return open(markup("<em>"), markup("</em>"));
      case MD_SPAN_STRONG: return open(markup("<strong>"), markup("</strong>"));
      case MD_SPAN_CODE: return open(markup("<code>"), markup("</code>"));
      case MD_SPAN_DEL: return open(markup("<del>"), markup("</del>"));
      case MD_SPAN_IMG: return open(markup(R"(<span class="picture">Picture: )"), markup("</span>"));
      case MD_SPAN_A: {
        const Html target = link_target(event.text);
        return open(around(R"(<a href="{}" rel="noreferrer">)", target), target.empty() ? Html() : markup("</a>"));
      }
      default: return open({}, {});
    }
  }

  Html link_target(std::string text) const {
    if (text.starts_with('#')) return "#" + heading_id(id_prefix_, text.substr(1));
    if (!text.starts_with("https://") && !text.starts_with("http://") && !text.starts_with("mailto:")) return {};
    for (std::size_t at = text.find("&amp;"); at != std::string::npos; at = text.find("&amp;", at + 1)) {
      text.replace(at, std::string_view("&amp;").size(), "&");
    }
    return text;
  }

  void leave_span() {
    passage_.body += span_ends_.back();
    span_ends_.pop_back();
  }

  void add_text(const MarkdownEvent& event) {
    std::string_view text = event.text;
    if (event.offset) {
      // The file's own spaces, which the parser saw as plain ones.
      std::size_t end = *event.offset + text.size();
      while (end < file_.text.size() && (file_.text[end] & 0xC0) == 0x80) ++end;
      std::size_t begin = *event.offset;
      while (begin < end && (file_.text[begin] & 0xC0) == 0x80) ++begin;
      text = std::string_view(file_.text).substr(begin, end - begin);
      note_place(*event.offset, text.size());
    }
    passage_.text += text;
    // md4c has checked an entity's form, and whatever it stands for is text to a browser.
    const Html shown = event.text_type == MD_TEXT_ENTITY ? Html::trusted(text) : text;
    passage_.body +=
        event.text_type == MD_TEXT_BR || (event.text_type == MD_TEXT_HTML && text == "<br>") ? markup("<br>") : shown;
  }

  void note_place(std::size_t offset, std::size_t size) {
    passage_.last_line = line_of(file_, offset);
    if (passage_.first_line == 0) {
      // A block of code may open with empty lines, which md4c does not take from the source.
      passage_.first_line =
          passage_.last_line - static_cast<int>(std::count(passage_.text.begin(), passage_.text.end(), '\n'));
    }
    if (in_code_ && holds_rules(file_, offset, size)) passage_.type = Passage::Type::rules;
  }

  void end_passage() {
    Passage next;
    if (passage_.body.empty()) {
      next.lead_in = passage_.lead_in;
    } else {
      if (passage_.type == Passage::Type::prose) passage_.body = wrapped_body();
      if (passage_.first_line == 0 && !document_.passages.empty()) {
        passage_.first_line = passage_.last_line = document_.passages.back().last_line + 1;
      }
      document_.passages.push_back(std::move(passage_));
    }
    passage_ = std::move(next);
    in_code_ = in_table_ = false;
  }

  Html wrapped_body() const {
    if (in_table_) return markup(R"(<div class="scroll"><table>{}</table></div>)", passage_.body);
    return in_code_ ? markup("<pre>{}</pre>", passage_.body) : markup("<p>{}</p>", passage_.body);
  }

  const SourceFile& file_;
  const std::string& id_prefix_;
  PassageFile& document_;
  Passage passage_;
  std::vector<Html> span_ends_;
  bool in_code_ = false;
  bool in_table_ = false;
};

// Bare rules and plain text are cut at empty lines, and before each rule number.
void read_plain(const SourceFile& file, PassageFile& document) {
  const bool rules = holds_rules(file, 0, file.code.size());
  std::set<int> numbered;
  for (const NumberedRule& rule : file.numbers) numbered.insert(line_of(file, rule.offset));
  bool open = false;
  int line = 0;
  for (const std::uint32_t start : file.line_starts) {
    ++line;
    const std::string text = file.text.substr(start, file.text.find('\n', start) - start);
    if (!is_blank(text)) {
      if (!open || numbered.contains(line)) {
        document.passages.push_back({.type = rules ? Passage::Type::rules : Passage::Type::prose, .first_line = line});
      }
      document.passages.back().text += text + "\n";
      document.passages.back().last_line = line;
    }
    open = !is_blank(text);
  }
  if (rules) return;
  for (Passage& passage : document.passages) passage.body = markup(R"(<p class="plain">{}</p>)", passage.text);
}

}  // namespace

PassageFile read_passages(const SourceFile& file, const std::string& id_prefix) {
  PassageFile document{.path = file.path, .markdown = file.markdown};
  if (file.markdown) {
    MarkdownReader(file, id_prefix, document).read();
  } else {
    read_plain(file, document);
  }
  auto passage = document.passages.begin();
  for (const NumberedRule& rule : file.numbers) {
    const int line = line_of(file, rule.offset);
    while (passage != document.passages.end() && passage->last_line < line) ++passage;
    if (passage != document.passages.end()) passage->numbers.push_back(rule.number);
  }
  return document;
}

std::string heading_id(const std::string& id_prefix, std::string_view words) {
  std::string id = id_prefix + "-h-";
  for (const char letter : text::case_folded(words)) {
    if (letter == ' ' || letter == '-') id += '-';
    if (!text::is_ascii(letter) || letter == '_' || text::is_letter(letter) || text::is_digit(letter)) id += letter;
  }
  return id;
}

}  // namespace ruleproof::html
