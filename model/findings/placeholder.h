// The reason in the `accept` line that a report offers for pasting.
#pragma once

#include <string_view>

namespace ruleproof {

// An `accept` that still has this reason is not taken.
inline constexpr std::string_view placeholder_reason = "WRITE YOUR REASON HERE";
// Earlier releases offered this one and took it, so it is taken still, with a notice.
inline constexpr std::string_view earlier_placeholder_reason = "Say why this is intended";

}  // namespace ruleproof
