#include "reports/html/passages.h"

#include <md4c.h>

#include <algorithm>
#include <cctype>
#include <exception>
#include <functional>
#include <set>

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

// md4c has checked an entity's form, and whatever it stands for is text to a browser.
Html text_run(MD_TEXTTYPE type, std::string_view text) { return type == MD_TEXT_ENTITY ? Html::trusted(text) : text; }

// Turns md4c's callbacks into passages. md4c tells no positions, but the text that it hands over lies in the source.
class MarkdownReader {
 public:
  MarkdownReader(const SourceFile& file, const std::string& id_prefix, Document& document)
      : file_(file), id_prefix_(id_prefix), document_(document) {}

  void read() {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH;
    parser.enter_block = call<&MarkdownReader::enter_block, MD_BLOCKTYPE, void*>;
    parser.leave_block = call<&MarkdownReader::leave_block, MD_BLOCKTYPE, void*>;
    parser.enter_span = call<&MarkdownReader::enter_span, MD_SPANTYPE, void*>;
    parser.leave_span = call<&MarkdownReader::leave_span, MD_SPANTYPE, void*>;
    parser.text = call<&MarkdownReader::add_text, MD_TEXTTYPE, const MD_CHAR*, MD_SIZE>;
    const int status = md_parse(file_.text.data(), static_cast<MD_SIZE>(file_.text.size()), &parser, this);
    if (failure_) std::rethrow_exception(failure_);
    if (status != 0) throw std::runtime_error("md4c could not read " + file_.path);
    document_.lead_out = passage_.lead_in;
  }

 private:
  // No exception may pass through md4c, which is C.
  template <auto Method, typename... Arguments>
  static int call(Arguments... arguments, void* self) {
    auto& reader = *static_cast<MarkdownReader*>(self);
    try {
      (reader.*Method)(arguments...);
      return 0;
    } catch (...) {
      reader.failure_ = std::current_exception();
      return -1;
    }
  }

  void enter_block(MD_BLOCKTYPE type, void* detail) {
    if (!in_table_) end_passage();
    switch (type) {
      case MD_BLOCK_QUOTE: passage_.lead_in += markup("<blockquote>"); break;
      case MD_BLOCK_UL: passage_.lead_in += markup("<ul>"); break;
      case MD_BLOCK_OL:
        passage_.lead_in += markup(R"(<ol start="{}">)", static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start);
        break;
      case MD_BLOCK_LI: passage_.lead_in += markup("<li>"); break;
      case MD_BLOCK_HR: passage_.lead_in += markup("<hr>"); break;
      case MD_BLOCK_H:
        passage_.type = Passage::Type::heading;
        passage_.heading_level = static_cast<int>(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level);
        break;
      case MD_BLOCK_CODE: in_code_ = true; break;
      case MD_BLOCK_TABLE: in_table_ = true; break;
      case MD_BLOCK_TR: passage_.body += markup("<tr>"); break;
      case MD_BLOCK_TH: passage_.body += markup("<th{}>", alignment(detail)); break;
      case MD_BLOCK_TD: passage_.body += markup("<td{}>", alignment(detail)); break;
      default: break;
    }
  }

  static Html alignment(void* cell) {
    const MD_ALIGN align = static_cast<MD_BLOCK_TD_DETAIL*>(cell)->align;
    if (align == MD_ALIGN_CENTER) return markup(R"( class="centre")");
    return align == MD_ALIGN_RIGHT ? markup(R"( class="number")") : Html();
  }

  void leave_block(MD_BLOCKTYPE type, void* /*detail*/) {
    if (!in_table_ || type == MD_BLOCK_TABLE) end_passage();
    if (type == MD_BLOCK_QUOTE) passage_.lead_in += markup("</blockquote>");
    if (type == MD_BLOCK_UL) passage_.lead_in += markup("</ul>");
    if (type == MD_BLOCK_OL) passage_.lead_in += markup("</ol>");
    if (type == MD_BLOCK_LI) passage_.lead_in += markup("</li>");
  }

  void enter_span(MD_SPANTYPE type, void* detail) {
    const auto open = [&](const Html& opening, const Html& closing) {
      passage_.body += opening;
      span_ends_.push_back(closing);
    };
    switch (type) {
      case MD_SPAN_EM: return open(markup("<em>"), markup("</em>"));
      case MD_SPAN_STRONG: return open(markup("<strong>"), markup("</strong>"));
      case MD_SPAN_CODE: return open(markup("<code>"), markup("</code>"));
      case MD_SPAN_DEL: return open(markup("<del>"), markup("</del>"));
      case MD_SPAN_IMG: return open(markup(R"(<span class="picture">Picture: )"), markup("</span>"));
      case MD_SPAN_A: {
        const Html target = link_target(static_cast<MD_SPAN_A_DETAIL*>(detail)->href);
        return open(around(R"(<a href="{}" rel="noreferrer">)", target), target.empty() ? Html() : markup("</a>"));
      }
      default: return open({}, {});
    }
  }

  Html link_target(const MD_ATTRIBUTE& href) const {
    const std::string_view text(href.text, href.size);
    if (text.starts_with('#')) return "#" + heading_id(id_prefix_, text.substr(1));
    if (!text.starts_with("https://") && !text.starts_with("http://") && !text.starts_with("mailto:")) return {};
    Html target;
    for (std::size_t part = 0; href.substr_offsets[part] < href.size; ++part) {
      const MD_OFFSET begin = href.substr_offsets[part];
      target += text_run(href.substr_types[part], text.substr(begin, href.substr_offsets[part + 1] - begin));
    }
    return target;
  }

  void leave_span(MD_SPANTYPE /*type*/, void* /*detail*/) {
    passage_.body += span_ends_.back();
    span_ends_.pop_back();
  }

  void add_text(MD_TEXTTYPE type, const MD_CHAR* data, MD_SIZE size) {
    const std::string_view text(data, size);
    const char* source = file_.text.data();
    if (std::less_equal<>()(source, data) && std::less<>()(data, source + file_.text.size())) {
      note_place(static_cast<std::size_t>(data - source), size);
    }
    passage_.text += text;
    passage_.body += type == MD_TEXT_BR ? markup("<br>") : text_run(type, text);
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
  Document& document_;
  Passage passage_;
  std::vector<Html> span_ends_;
  bool in_code_ = false;
  bool in_table_ = false;
  std::exception_ptr failure_;
};

// Bare rules and plain text are cut at empty lines, and before each rule number.
void read_plain(const SourceFile& file, Document& document) {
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

Document read_passages(const SourceFile& file, const std::string& id_prefix) {
  Document document{.path = file.path, .markdown = file.markdown};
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
  for (const char letter : words) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == ' ' || letter == '-') id += '-';
    if (byte >= 0x80 || letter == '_' || std::isalnum(byte)) id += static_cast<char>(std::tolower(byte));
  }
  return id;
}

}  // namespace ruleproof::html
