// Reads one label: its marks, its number, and how the words after it begin.
#pragma once

#include <optional>
#include <string_view>

#include "model/prose/labels.h"

namespace ruleproof::text {

// `prose` ends where the line does. The standing comes from the label alone, not from what is before it.
std::optional<Label> read_label(std::string_view prose, std::size_t start, bool opens_line);

}  // namespace ruleproof::text
