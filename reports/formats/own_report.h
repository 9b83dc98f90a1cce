// Tells a report that Ruleproof wrote, in this release or an earlier one, from any other document.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ruleproof {

enum class Written : std::uint8_t { by_others, report, baseline };

// Every format names its maker within this many bytes.
inline constexpr std::size_t report_opening_bytes = 2048;

// From the first `report_opening_bytes` of a file. Line ends and indentation that a tool has changed do not matter.
Written how_written(std::string_view opening);

}  // namespace ruleproof
