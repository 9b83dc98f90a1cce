#include "import/numerals.h"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

constexpr int largest_roman = 3999;
constexpr int alphabet = 26;

std::string roman(int value) {
  constexpr std::array worths{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
  constexpr std::array signs{"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};
  std::string text;
  for (std::size_t at = 0; at < worths.size(); ++at) {
    for (; value >= worths[at]; value -= worths[at]) text += signs[at];
  }
  return text;
}

// After `Z`, word processors go on with `AA` and `BB`.
std::string lettered(int value) {
  std::string letters(static_cast<std::size_t>((value - 1) / alphabet) + 1, 'A');
  for (char& letter : letters) letter = static_cast<char>('A' + (value - 1) % alphabet);
  return letters;
}

}  // namespace

std::string numeral(int value, Style style, std::size_t width) {
  if (style == Style::arabic || value < 1 || value > largest_roman) {
    return width == 0 ? std::to_string(value) : fmt::format("{:0{}}", value, width);
  }
  const std::string capitals = style == Style::upper || style == Style::lower ? lettered(value) : roman(value);
  return style == Style::upper || style == Style::upper_roman ? capitals : case_folded(capitals);
}

}  // namespace ruleproof::text
