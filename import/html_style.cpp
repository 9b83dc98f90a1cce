#include "import/html_style.h"

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find_first_of(separators, at), text.size());
    if (end > at) parts.push_back(trimmed(text.substr(at, end - at)));
  }
  return parts;
}

bool hides(std::string_view declarations) {
  return css_value(declarations, "display") == "none" || css_value(declarations, "visibility") == "hidden";
}

std::string style_sheets(const std::vector<HtmlEvent>& page) {
  std::string css;
  for (std::size_t at = 0; at + 1 < page.size(); ++at) {
    const bool sheet = page[at].type == HtmlEvent::Type::open && page[at].text == "style";
    if (sheet && page[at + 1].type == HtmlEvent::Type::text && page[at].attribute("media") != "print") {
      css += page[at + 1].text;
    }
  }
  for (const auto& [opening, closing] : {std::pair<std::string_view, std::string_view>{"/*", "*/"}, {"<!-", "-"}}) {
    for (std::size_t at = css.find(opening); at != std::string::npos; at = css.find(opening, at)) {
      blank(css, at, std::min(css.find(closing, at + opening.size()), css.size() - closing.size()) + closing.size());
    }
  }
  return css;
}

}  // namespace

std::string css_value(std::string_view declarations, std::string_view property) {
  std::string value;
  for (const std::string_view declaration : split(declarations, ";")) {
    const std::vector<std::string_view> parts = split(declaration, ":!");
    if (parts.size() > 1 && case_folded(parts[0]) == property) value = case_folded(parts[1]);
  }
  return value;
}

// Only rules that hold everywhere count. What another rule shows again, as the tabs of a page are shown in turn, is
// read.
HiddenElements::HiddenElements(const std::vector<HtmlEvent>& page) {
  const std::string sheets = style_sheets(page);
  const std::string_view css = sheets;
  std::set<std::string_view> shown;
  std::vector<std::string_view> open;
  for (std::size_t at = 0, end = css.find_first_of("{}"); end != std::string_view::npos;
       at = end + 1, end = css.find_first_of("{}", at)) {
    const std::string_view piece = css.substr(at, end - at);
    if (css[end] == '{') open.push_back(piece.substr(piece.rfind(';') + 1));
    if (css[end] == '{' || open.empty()) continue;
    if (hides(piece) && open.size() == 1) {
      for (const std::string_view selector : split(open.back(), ",")) selectors_.emplace(selector);
    } else if (!hides(piece) && !(css_value(piece, "display") + css_value(piece, "visibility")).empty()) {
      for (const std::string_view name : split(open.back(), " \n,.#:>+~[")) shown.insert(name);
    }
    open.pop_back();
  }
  std::erase_if(selectors_, [&](std::string_view selector) {
    return shown.contains(selector.substr(selector.find_last_of(".#") + 1));
  });
}

bool HiddenElements::holds(const HtmlEvent& element) const {
  if (element.attributes.contains("hidden") && element.attribute("hidden") != "until-found") return true;
  if (hides(element.attribute("style"))) return true;
  const auto selected = [&](char sign, std::string_view name) {
    const std::string selector = sign + std::string(name);
    return selectors_.contains(selector) || selectors_.contains(element.text + selector);
  };
  return selected('#', element.attribute("id")) ||
         std::ranges::any_of(split(element.attribute("class"), " \t\n"),
                             [&](std::string_view name) { return selected('.', name); });
}

}  // namespace ruleproof::text
