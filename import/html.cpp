#include <fmt/core.h>
#include <gumbo.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>
#include <span>

#include "import/characters.h"
#include "import/converters.h"
#include "import/markdown_writer.h"
#include "import/numerals.h"
#include "platform/input_error.h"

namespace ruleproof::text {
namespace {

// Old pages leave thousands of tags open. The parser takes time by the square of this, and stack by this.
constexpr int deepest_page = 5000;

InputError nested_too_deeply(const std::string& path) {
  return InputError(fmt::format("this page nests its elements beyond the limit of {}", deepest_page), path);
}

void require_shallow_page(const std::string& path, std::string_view page) {
  std::map<std::string, int> open;
  int depth = 0;
  for (std::size_t at = page.find('<'); at != std::string_view::npos; at = page.find('<', at + 1)) {
    const bool closes = byte_at(page, at + 1) == '/';
    const std::string_view rest = page.substr(at + (closes ? 2 : 1), 20);
    const std::string name = case_folded(rest.substr(0, rest.find_first_of(" \t\n/>")));
    if (!is_letter(byte_at(name, 0)) ||
        among(name, " p li dd dt tr td th a option br hr img meta link input col wbr area source path use ")) {
      continue;
    }
    int& count = open[name];
    const int change = !closes ? 1 : count > 0 ? -1 : 0;
    count += change;
    depth += change;
    if (depth > deepest_page) throw nested_too_deeply(path);
  }
}

std::span<const GumboNode* const> children_of(const GumboElement& element) {
  return {reinterpret_cast<const GumboNode* const*>(element.children.data), element.children.length};
}

std::string_view html_attribute(const GumboElement& element, const char* name) {
  const GumboAttribute* attribute = gumbo_get_attribute(&element.attributes, name);
  return attribute ? attribute->value : "";
}

int html_integer(const GumboElement& element, const char* name, int otherwise) {
  const std::string_view digits = trimmed(html_attribute(element, name)).substr(0, 6);
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

struct HtmlList {
  // Absent for bullets.
  std::optional<Style> style;
  int next = 1;
};

HtmlList html_list(const GumboElement& element) {
  const std::string css = case_folded(html_attribute(element, "style"));
  const auto styled = [&](std::string_view name) {
    return css.find(name, css.find("list-style")) != std::string::npos;
  };
  if (element.tag != GUMBO_TAG_OL || styled("none")) return {};
  const std::string_view type = html_attribute(element, "type");
  HtmlList list{Style::arabic};
  if (type == "a" || styled("lower-alpha") || styled("lower-latin")) list.style = Style::lower;
  if (type == "A" || styled("upper-alpha") || styled("upper-latin")) list.style = Style::upper;
  if (type == "i" || styled("lower-roman")) list.style = Style::lower_roman;
  if (type == "I" || styled("upper-roman")) list.style = Style::upper_roman;
  // A list that counts down is a ranking, not a numbering.
  if (gumbo_get_attribute(&element.attributes, "reversed")) return {};
  list.next = html_integer(element, "start", 1);
  return list;
}

class PageReader {
 public:
  PageReader(const std::string& path, const std::string& page) : path_(path), page_(page) {}

  ImportedText read(const GumboNode& root) {
    visit(root, 0);
    return {.text = writer_.finish(), .markdown = true, .page = page_, .origins = writer_.take_origins()};
  }

 private:
  void visit(const GumboNode& node, int depth) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) return write_text(node.v.text);
    if (node.type != GUMBO_NODE_ELEMENT) return;
    if (depth > deepest_page) throw nested_too_deeply(path_);
    const GumboElement& element = node.v.element;
    const std::string_view tag = gumbo_normalized_tagname(element.tag);
    if (!enter(element, tag)) return;
    for (const GumboNode* child : children_of(element)) visit(*child, depth + 1);
    leave(tag);
  }

  static bool is_block(std::string_view tag) {
    return among(tag,
                 " p div section article aside header footer nav main blockquote center address figure figcaption dl dt"
                 " dd ol ul li table tr caption pre hr details summary form fieldset h1 h2 h3 h4 h5 h6 ");
  }

  // Returns whether the element's contents are to be read.
  bool enter(const GumboElement& element, std::string_view tag) {
    const bool hidden = gumbo_get_attribute(&element.attributes, "hidden") != nullptr;
    if (hidden || among(tag, " head script style svg select textarea noscript del s strike ")) return false;
    if (tag == "code" && preformatted_ > 0) {
      std::string code;
      gather(element, code, 0);
      writer_.write_code(code);
      return false;
    }
    if (is_block(tag)) writer_.end_paragraph();
    if (tag == "br") writer_.end_line();
    if (tag == "tr") writer_.begin_row();
    if (tag == "td" || tag == "th") writer_.begin_cell();
    // Or a footnote's number would read as one more digit of the number before it.
    if (tag == "sup") writer_.write("^");
    if (tag == "pre") ++preformatted_;
    if (tag == "b" || tag == "strong") ++bold_;
    if (tag == "ol" || tag == "ul") lists_.push_back(html_list(element));
    if (tag == "li") writer_.begin_marked(item_marks(element));
    if (tag.size() == 2 && tag[0] == 'h' && is_digit(tag[1])) {
      writer_.begin_marked(std::string(static_cast<std::size_t>(tag[1] - '0'), '#') + ' ');
    }
    return true;
  }

  void leave(std::string_view tag) {
    if (tag == "pre") --preformatted_;
    if (tag == "b" || tag == "strong") --bold_;
    if (tag == "ol" || tag == "ul") lists_.pop_back();
    if (among(tag, " li h1 h2 h3 h4 h5 h6 ")) writer_.end_marked();
    if (tag == "tr") writer_.begin_marked("");
    if (is_block(tag)) writer_.end_paragraph();
  }

  std::string item_marks(const GumboElement& item) {
    if (lists_.empty()) return "- ";
    HtmlList& list = lists_.back();
    const std::string indent(4 * std::min<std::size_t>(lists_.size() - 1, 10), ' ');
    if (!list.style) return indent + "- ";
    const int value = html_integer(item, "value", list.next);
    list.next = value + 1;
    return indent + numeral(value, *list.style) + ". ";
  }

  static void gather(const GumboElement& element, std::string& code, int depth) {
    for (const GumboNode* child : children_of(element)) {
      if (child->type == GUMBO_NODE_TEXT || child->type == GUMBO_NODE_WHITESPACE) code += child->v.text.text;
      if (child->type == GUMBO_NODE_ELEMENT && depth < deepest_page) gather(child->v.element, code, depth + 1);
    }
  }

  // Entities make the text differ from the page, so each word is sought there afresh.
  void write_text(const GumboText& node) {
    writer_.set_bold(bold_ > 0);
    const std::string_view words = node.text;
    std::size_t original = std::min<std::size_t>(node.start_pos.offset, page_.size());
    int line_ends = 0;
    for (std::size_t at = 0; at < words.size();) {
      std::size_t end = at;
      while (end < words.size() && character_at(words, end).type != Class::space) end += character_at(words, end).size;
      if (end == at) {
        end += character_at(words, at).size;
        if (preformatted_ > 0 && words[at] == '\n') ++line_ends > 1 ? writer_.end_paragraph() : writer_.end_line();
        writer_.write(words.substr(at, end - at));
      } else {
        const std::string_view word = words.substr(at, end - at);
        const std::size_t found = std::string_view(page_).substr(original, 400).find(word);
        if (found != std::string_view::npos) original += found;
        writer_.write_from(word, original);
        original = std::min(original + word.size(), page_.size());
        line_ends = 0;
      }
      at = end;
    }
  }

  const std::string& path_;
  const std::string& page_;
  MarkdownWriter writer_;
  std::vector<HtmlList> lists_;
  int preformatted_ = 0;
  int bold_ = 0;
};

}  // namespace

ImportedText html_to_markdown(const std::string& path, std::string page) {
  require_shallow_page(path, page);
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> output(
      gumbo_parse_with_options(&options, page.data(), page.size()), destroy);
  return PageReader(path, page).read(*output->root);
}

}  // namespace ruleproof::text
