// The colours of the terminal reports.
#pragma once

#include <string>
#include <string_view>

#include "reports/terminal/terminal.h"

namespace ruleproof {

namespace ink {
inline constexpr std::string_view bold = "1";
inline constexpr std::string_view faint = "2";
inline constexpr std::string_view red = "1;31";
inline constexpr std::string_view green = "1;32";
inline constexpr std::string_view yellow = "1;33";
inline constexpr std::string_view cyan = "1;36";
inline constexpr std::string_view blue = "34";
}  // namespace ink

// The text must be printable already.
inline std::string painted(const TerminalStyle& style, std::string_view colour, const std::string& text) {
  return style.colour ? "\033[" + std::string(colour) + "m" + text + "\033[0m" : text;
}

}  // namespace ruleproof
