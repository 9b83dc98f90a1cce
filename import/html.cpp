#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "import/characters.h"
#include "import/converters.h"
#include "import/html_events.h"
#include "import/html_style.h"
#include "import/markdown_writer.h"
#include "import/numerals.h"

namespace ruleproof::text {
namespace {

// Lists that are nested more deeply are indented no further.
constexpr std::size_t deepest_indent = 10;
// How far on in the page a word is sought, past the entities and spaces before it.
constexpr std::size_t word_reach = 400;

int html_integer(std::string_view text, int otherwise) {
  // Six digits leave room to count on.
  const std::string_view digits = trimmed(text).substr(0, 6);
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

struct HtmlList {
  // Absent for bullets.
  std::optional<Style> style;
  int next = 1;
};

HtmlList html_list(const HtmlEvent& element) {
  const std::string_view css = element.attribute("style");
  const std::string styles = " " + css_value(css, "list-style") + " " + css_value(css, "list-style-type") + " ";
  // A list that counts down is a ranking, not a numbering.
  if (element.text != "ol" || among("none", styles) || element.attributes.contains("reversed")) return {};
  const std::string_view type = element.attribute("type");
  HtmlList list{Style::arabic, html_integer(element.attribute("start"), 1)};
  if (type == "a" || among("lower-alpha", styles) || among("lower-latin", styles)) list.style = Style::lower;
  if (type == "A" || among("upper-alpha", styles) || among("upper-latin", styles)) list.style = Style::upper;
  if (type == "i" || among("lower-roman", styles)) list.style = Style::lower_roman;
  if (type == "I" || among("upper-roman", styles)) list.style = Style::upper_roman;
  return list;
}

bool is_block(std::string_view tag) {
  return among(tag,
               " p div section article aside header footer nav main blockquote center address figure figcaption dl dt"
               " dd ol ul caption pre hr details summary form fieldset ");
}

// Browsers read `&#150;` and its neighbours, which are control codes, as the bytes of Windows-1252.
std::string without_control_codes(std::string text) {
  for (std::size_t at = text.find('\xC2'); at != std::string::npos; at = text.find('\xC2', at + 1)) {
    if (character_at(text, at).code >= U'\u00A0') continue;
    std::string meant;
    text.replace(at, 2, icu::UnicodeString(&text[at + 1], 1, "windows-1252").toUTF8String(meant));
  }
  return text;
}

class PageReader {
 public:
  PageReader(const std::string& path, const std::string& page)
      : path_(path), page_(page), events_(parse_html(path, page)), hidden_(events_) {}

  ImportedText read() {
    for (; at_ < events_.size(); ++at_) {
      const HtmlEvent& event = events_[at_];
      if (event.type == HtmlEvent::Type::open) enter(event);
      if (event.type == HtmlEvent::Type::close) leave(event.text);
      if (event.type == HtmlEvent::Type::text) write_text(without_control_codes(event.text), event.offset);
    }
    ImportedText imported = writer_.finish();
    imported.notice = std::move(notice_);
    return imported;
  }

 private:
  // Moves to the end of the element that has just opened, and returns its text.
  std::string pass_element() {
    std::string text;
    for (int depth = 1; depth > 0 && ++at_ < events_.size();) {
      const HtmlEvent& event = events_[at_];
      if (event.type == HtmlEvent::Type::text) text += event.text;
      if (event.type == HtmlEvent::Type::open) ++depth;
      if (event.type == HtmlEvent::Type::close) --depth;
    }
    return text;
  }

  void pass_hidden(const HtmlEvent& element) {
    const std::string text = pass_element();
    if (!notice_.empty() || std::ranges::none_of(text, is_digit)) return;
    const std::string_view before = std::string_view(page_).substr(0, element.offset);
    notice_ = fmt::format("{}:{}: text that the page hides, as it does here, was not read.", path_,
                          std::count(before.begin(), before.end(), '\n') + 1);
  }

  void enter(const HtmlEvent& element) {
    const std::string_view tag = element.text;
    if (among(tag, " title script style template svg select datalist textarea noscript iframe del s strike ")) {
      pass_element();
      return;
    }
    // A page that hides all of itself does so only until it has loaded.
    if (!among(tag, " html body ") && hidden_.holds(element)) return pass_hidden(element);
    if (tag == "code" && preformatted_ > 0) return writer_.write_code(pass_element());
    if (is_block(tag)) writer_.end_paragraph();
    const std::string top = css_value(element.attribute("style"), "top");
    if (is_block(tag) && !top.empty()) writer_.set_top(html_integer(top, 0));
    if (tag == "br") writer_.end_line();
    if (tag == "table") writer_.begin_table();
    if (tag == "tr") writer_.begin_row();
    if (tag == "td" || tag == "th") {
      writer_.begin_cell(html_integer(element.attribute("colspan"), 1), html_integer(element.attribute("rowspan"), 1));
    }
    // Or a footnote's number would read as one more digit of the number before it.
    if (tag == "sup") writer_.write("^");
    if (tag == "pre") ++preformatted_;
    if (tag == "b" || tag == "strong") ++bold_;
    if (tag == "ol" || tag == "ul") lists_.push_back(html_list(element));
    if (tag == "li") writer_.begin_marked(item_marks(element));
    if (among(tag, " h1 h2 h3 h4 h5 h6 ")) {
      writer_.begin_marked(std::string(static_cast<std::size_t>(tag[1] - '0'), '#') + ' ');
    }
  }

  void leave(std::string_view tag) {
    if (tag == "pre") --preformatted_;
    if (tag == "b" || tag == "strong") --bold_;
    if ((tag == "ol" || tag == "ul") && !lists_.empty()) lists_.pop_back();
    if (among(tag, " li h1 h2 h3 h4 h5 h6 ")) writer_.end_marked();
    if (among(tag, " td th tr ")) writer_.end_cell();
    if (tag == "table") writer_.end_table();
    if (is_block(tag)) writer_.end_paragraph();
  }

  std::string item_marks(const HtmlEvent& item) {
    if (lists_.empty()) return "- ";
    HtmlList& list = lists_.back();
    const std::string indent(4 * std::min(lists_.size() - 1, deepest_indent), ' ');
    if (!list.style) return indent + "- ";
    const int value = html_integer(item.attribute("value"), list.next);
    list.next = value + 1;
    return indent + numeral(value, *list.style) + ". ";
  }

  // Entities make the text differ from the page, so each word is sought there afresh.
  void write_text(std::string_view words, std::size_t original) {
    writer_.set_bold(bold_ > 0);
    original = std::min(original, page_.size());
    int line_ends = 0;
    for (std::size_t at = 0; at < words.size();) {
      std::size_t end = at;
      while (end < words.size() && character_at(words, end).type != Class::space) end += character_at(words, end).size;
      if (end == at) {
        end += character_at(words, at).size;
        if (preformatted_ > 0 && words[at] == '\n') ++line_ends > 1 ? writer_.end_paragraph() : writer_.end_line();
      } else {
        const std::size_t found = std::string_view(page_).substr(original, word_reach).find(words.substr(at, end - at));
        if (found != std::string_view::npos) original += found;
        writer_.set_origin(original);
        original = std::min(original + end - at, page_.size());
        line_ends = 0;
      }
      writer_.write(words.substr(at, end - at));
      at = end;
    }
  }

  const std::string& path_;
  const std::string& page_;
  const std::vector<HtmlEvent> events_;
  const HiddenElements hidden_;
  std::size_t at_ = 0;
  MarkdownWriter writer_;
  std::vector<HtmlList> lists_;
  int preformatted_ = 0;
  int bold_ = 0;
  std::string notice_;
};

}  // namespace

ImportedText html_to_markdown(const std::string& path, std::string page) {
  ImportedText imported = PageReader(path, page).read();
  imported.page = std::move(page);
  return imported;
}

}  // namespace ruleproof::text
