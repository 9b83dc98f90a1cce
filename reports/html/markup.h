// HTML as a type of its own. A string becomes markup only by being escaped, so a book's text stays text.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace ruleproof::html {

class Html {
 public:
  Html() = default;
  // Text, made safe for an element's content and for an attribute in double quotes. Control characters are replaced.
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  template <std::integral Number>
  Html(Number number) : markup_(std::to_string(number)) {}

  // For markup that no book wrote.
  static Html trusted(std::string_view markup);

  Html& operator+=(const Html& more);
  bool empty() const { return markup_.empty(); }
  const std::string& str() const { return markup_; }

 private:
  std::string markup_;
};

// Markup with a `{}` for each part. It can only be made from a literal.
struct Pattern {
  consteval Pattern(const char* literal) : text(literal) {}
  std::string_view text;
};

Html fill_pattern(Pattern pattern, std::initializer_list<Html> parts);

template <typename... Parts>
Html markup(Pattern pattern, const Parts&... parts) {
  return fill_pattern(pattern, {Html(parts)...});
}

// The pattern around a part, or nothing if the part is empty.
Html around(Pattern pattern, const Html& part);
// A message, with what stands between backticks set as code.
Html phrase(std::string_view text);
// The same with a capital, unless it opens with a name.
Html sentence(std::string text);
// The same, ending in a full stop.
Html full_sentence(const std::string& text);
// Its text alone, still escaped.
std::string without_tags(const Html& html);

}  // namespace ruleproof::html
