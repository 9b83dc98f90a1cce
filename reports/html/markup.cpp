#include "reports/html/markup.h"

#include <algorithm>
#include <stdexcept>

#include "platform/stop.h"

namespace ruleproof::html {

Html::Html(std::string_view text) {
  constexpr std::string_view replacement = "\uFFFD";
  markup_.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool high_control = byte == 0xC2 && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
    if (high_control) ++at;
    switch (byte) {
      case '&': markup_ += "&amp;"; break;
      case '<': markup_ += "&lt;"; break;
      case '>': markup_ += "&gt;"; break;
      case '"': markup_ += "&quot;"; break;
      case '\n':
      case '\t': markup_ += text[at]; break;
      default: markup_ += high_control || byte < ' ' || byte == 0x7F ? replacement : text.substr(at, 1);
    }
  }
}

Html Html::trusted(std::string_view markup) {
  Html result;
  result.markup_ = markup;
  return result;
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

Html fill_pattern(Pattern pattern, std::initializer_list<Html> parts) {
  stop_point();
  Html result;
  std::string_view rest = pattern.text;
  for (const Html& part : parts) {
    const std::size_t slot = rest.find("{}");
    if (slot == std::string_view::npos) throw std::logic_error("too many parts for " + std::string(pattern.text));
    result += Html::trusted(rest.substr(0, slot));
    result += part;
    rest.remove_prefix(slot + 2);
  }
  if (rest.find("{}") != std::string_view::npos)
    throw std::logic_error("too few parts for " + std::string(pattern.text));
  return result += Html::trusted(rest);
}

Html around(Pattern pattern, const Html& part) { return part.empty() ? Html() : markup(pattern, part); }

Html phrase(std::string_view text) {
  Html result;
  while (true) {
    const std::size_t open = text.find('`');
    const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
    if (close == std::string_view::npos) return result += text;
    result += markup("{}<code>{}</code>", text.substr(0, open), text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
}

Html sentence(std::string text) {
  const std::size_t word_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  const bool is_word =
      word_end == std::string::npos || std::string_view(" ,.:'-").find(text[word_end]) != std::string_view::npos;
  if (!text.empty() && word_end != 0 && is_word) text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return phrase(text);
}

Html full_sentence(const std::string& text) {
  return sentence(text.empty() || text.ends_with('.') || text.ends_with('?') ? text : text + ".");
}

std::string without_tags(const Html& html) {
  std::string text;
  bool in_tag = false;
  for (const char byte : html.str()) {
    in_tag = in_tag || byte == '<';
    if (!in_tag) text += byte == '\n' ? ' ' : byte;
    in_tag = in_tag && byte != '>';
  }
  return text;
}

}  // namespace ruleproof::html
