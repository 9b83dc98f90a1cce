// Small random books, as text.
#pragma once

#include <cstdint>
#include <string>

namespace ruleproof::oracle {

// What a book is sure to have. Apart from edits, any book may have any of it.
enum class Focus : std::uint8_t {
  anything,
  units,
  mirrors,
  maps,
  // Piles and events, most often.
  cards,
  // The text holds two editions: see `edition` in book_text.h.
  edits,
  // Nothing but that: see marker_book.h.
  markers,
};

// A well-typed book, the same for a seed on any machine. Each declaration and statement has a line of its own. A named
// set-up may miss the assumptions.
std::string random_book(std::uint64_t seed, Focus focus = Focus::anything);

}  // namespace ruleproof::oracle
