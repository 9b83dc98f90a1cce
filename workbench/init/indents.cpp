#include "workbench/init/indents.h"

#include <algorithm>
#include <vector>

#include "import/characters.h"
#include "model/prose/label_reader.h"

namespace ruleproof {
namespace {

constexpr std::size_t code_indent = 4;

// The width of "- " or "12. " at the start of a line, or 0.
std::size_t item_mark_width(std::string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const bool marked = text::is_one_of(text::byte_at(line, digits), digits == 0 ? "-*+" : ".)");
  return marked && text::is_one_of(text::byte_at(line, digits + 1), " \t") ? digits + 2 : 0;
}

std::string_view fence_of(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~")) return "";
  const std::string_view fence = line.substr(0, line.find_first_not_of(line[0]));
  return line.find('`', fence.size()) == std::string_view::npos ? fence : "";
}

bool opens_with_short_number(std::string_view line) {
  const std::optional<text::Label> label = text::read_label(line, 0, true);
  return label && !is_full(label->number) && label->standing >= text::Standing::likely;
}

}  // namespace

std::string without_code_indents(std::string_view markdown) {
  std::string result;
  // Where the text of each open list item begins.
  std::vector<std::size_t> margins{0};
  std::string_view fence;
  std::size_t excess = 0;
  for (std::size_t at = 0; at < markdown.size(); at = text::line_end(markdown, at) + 1) {
    const std::string_view whole = markdown.substr(at, text::line_end(markdown, at) - at);
    const std::size_t blanks = std::min(whole.find_first_not_of(" \t"), whole.size());
    const std::string_view line = whole.substr(blanks);
    const std::size_t indent =
        blanks + (code_indent - 1) * static_cast<std::size_t>(std::ranges::count(whole.substr(0, blanks), '\t'));
    const bool fenced = !fence.empty();
    if (fenced) {
      if (line.starts_with(fence)) fence = "";
    } else if (!line.empty()) {
      while (indent < margins.back()) margins.pop_back();
      excess = indent - margins.back() >= code_indent ? indent - margins.back() : 0;
      fence = fence_of(line.substr(item_mark_width(line)));
      if (excess == 0 && item_mark_width(line) > 0) margins.push_back(indent + item_mark_width(line));
    }
    result += excess == 0 ? std::string(whole.substr(0, blanks)) : std::string(indent - std::min(indent, excess), ' ');
    // The reader of numbers counts each as two spaces.
    const std::size_t kept = excess > 0 && !fenced && opens_with_short_number(line) ? excess : 0;
    for (std::size_t width = 0; width < kept; width += 2) result += "\u00A0";
    result.append(line) += '\n';
  }
  return result;
}

}  // namespace ruleproof
