#include "import/html_events.h"

#include <fmt/core.h>
#include <libxml/HTMLparser.h>

#include <memory>
#include <new>

#include "import/characters.h"
#include "platform/input_error.h"

namespace ruleproof::text {
namespace {

// Old pages leave thousands of tags open. The parser looks through all of them at each end tag that matches none.
constexpr int deepest_page = 10'000;

// libxml2 knows HTML 4, and would show these two as text. Every byte keeps its place.
std::string without_browser_habits(std::string page) {
  // Word writes `<![if !supportLists]>` around each list number.
  for (std::size_t at = page.find("<!["); at != std::string::npos; at = page.find("<![", at + 1)) {
    const std::size_t end = page.find_first_of("<>", at + 1);
    if (end != std::string::npos && page[end] == '>' && page[end - 1] == ']') page.replace(at + 1, 2, "?x");
  }
  for (std::size_t at = page.find("&nbsp"); at != std::string::npos; at = page.find("&nbsp", at + 1)) {
    const std::string_view space = "&#32;";
    if (byte_at(page, at + space.size()) != ';') page.replace(at, space.size(), space);
  }
  return page;
}

const char* chars(const xmlChar* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

struct HtmlEventList {
  // No exception may pass through libxml2, which is C.
  template <class Action>
  static void on(void* parser, const Action& action) noexcept {
    auto* context = static_cast<htmlParserCtxtPtr>(parser);
    auto& list = *static_cast<HtmlEventList*>(context->_private);
    try {
      action(list);
    } catch (const std::bad_alloc&) {
      list.out_of_memory = true;
    }
    list.offset = context->input->consumed + static_cast<std::size_t>(context->input->cur - context->input->base);
    if (list.depth > deepest_page) list.too_deep = true;
    if (list.too_deep || list.out_of_memory) context->instate = XML_PARSER_EOF;
  }

  void open(const xmlChar* name, const xmlChar** attributes) {
    HtmlEvent event{.type = HtmlEvent::Type::open, .text = chars(name), .offset = offset};
    for (; attributes && *attributes; attributes += 2)
      event.attributes.emplace(chars(attributes[0]), chars(attributes[1]));
    events.push_back(std::move(event));
    ++depth;
  }

  void close(const xmlChar* name) {
    events.push_back({.type = HtmlEvent::Type::close, .text = chars(name)});
    --depth;
  }

  void add_text(const xmlChar* text, int size) {
    if (events.empty() || events.back().type != HtmlEvent::Type::text) events.push_back({.offset = offset});
    events.back().text.append(chars(text), static_cast<std::size_t>(size));
  }

  std::vector<HtmlEvent> events;
  std::size_t offset = 0;
  int depth = 0;
  bool too_deep = false;
  bool out_of_memory = false;
};

xmlSAXHandler handlers() {
  using List = HtmlEventList;
  xmlSAXHandler sax{};
  sax.startElement = [](void* parser, const xmlChar* name, const xmlChar** attributes) {
    List::on(parser, [&](List& list) { list.open(name, attributes); });
  };
  sax.endElement = [](void* parser, const xmlChar* name) { List::on(parser, [&](List& list) { list.close(name); }); };
  sax.characters = sax.ignorableWhitespace = [](void* parser, const xmlChar* text, int size) {
    List::on(parser, [&](List& list) { list.add_text(text, size); });
  };
  // A comment is an element with no name, so that the text after it is placed afresh.
  sax.comment = [](void* parser, const xmlChar*) {
    List::on(parser, [](List& list) {
      list.open(nullptr, nullptr);
      list.close(nullptr);
    });
  };
  return sax;
}

}  // namespace

std::vector<HtmlEvent> parse_html(const std::string& path, std::string page) {
  page = without_browser_habits(std::move(page));
  const std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)> parser(htmlNewParserCtxt(), &htmlFreeParserCtxt);
  if (!parser) throw std::bad_alloc();
  HtmlEventList list;
  *parser->sax = handlers();
  parser->_private = &list;
  // With these handlers, it makes no tree to return.
  htmlCtxtReadMemory(parser.get(), page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                     HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                         HTML_PARSE_IGNORE_ENC | static_cast<int>(XML_PARSE_HUGE));
  if (list.out_of_memory) throw std::bad_alloc();
  if (list.too_deep) {
    throw InputError(fmt::format("this page nests its elements beyond the limit of {}", deepest_page), path);
  }
  return std::move(list.events);
}

}  // namespace ruleproof::text
