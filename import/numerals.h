// Writes the count of a list as digits, letters or a Roman numeral.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace ruleproof::text {

enum class Style : std::uint8_t { arabic, upper, lower, upper_roman, lower_roman };

// Digits are padded with zeros to `width`. A value that the style cannot write comes out in digits.
std::string numeral(int value, Style style, std::size_t width = 0);

}  // namespace ruleproof::text
