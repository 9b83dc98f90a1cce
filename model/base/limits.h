// The sizes beyond which a book is refused. They may rise and never fall.
#pragma once

#include <cstddef>

#include "platform/files.h"

namespace ruleproof::limits {

inline constexpr std::size_t text_bytes = most_text_bytes;
inline constexpr std::size_t depth = 200;
// Operators in a row, and `else if`s, deepen the tree without being nesting to a reader.
inline constexpr std::size_t chain_depth = 10'000;
inline constexpr std::size_t units = 1'000;
inline constexpr std::size_t cells = 65'536;
// Of one array, or one pool, in a book that is never run. A product with `cells` fits 64 bits.
inline constexpr std::size_t widened_cells = std::size_t{1} << 40U;
// Those that are filled, of one table that is read from a file or from the prose.
inline constexpr std::size_t grid_cells = 100'000;
inline constexpr std::size_t nodes = 1'000'000;
inline constexpr std::size_t dice = 1'000;
inline constexpr std::size_t sides = 1'000;
inline constexpr std::size_t ordered_items = 8;
inline constexpr std::size_t kinds_of_card = 10'000;
inline constexpr std::size_t cards = 1'000'000;
// This one is part of the meaning of `announce`, and so stays as it is.
inline constexpr std::size_t waiting_triggers = 16;
inline constexpr std::size_t reading_combinations = 64;

}  // namespace ruleproof::limits
