// A page as the list of its tags and texts, with every element closed. Being flat, it is walked without recursion.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ruleproof::text {

struct HtmlEvent {
  enum class Type : std::uint8_t { open, close, text } type = Type::text;
  // A tag's name in lower case, or text with its entities written out.
  std::string text;
  std::map<std::string, std::string, std::less<>> attributes;
  // Where in the page it is, or a little before.
  std::size_t offset = 0;

  std::string_view attribute(std::string_view name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::string_view() : found->second;
  }
};

// The page is UTF-8, whatever it declares. Throws InputError if it nests too deeply.
std::vector<HtmlEvent> parse_html(const std::string& path, std::string page);

}  // namespace ruleproof::text
