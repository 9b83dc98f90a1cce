// What a mirror promises, tried state by state: B does from a state what A does from its image, with all exchanged.
#pragma once

#include <cstdint>

#include "model/typing/book.h"

namespace ruleproof::oracle {

enum class Likeness : std::uint8_t {
  differs,
  // No difference in play was seen. The two sides may still be written differently, which is a finding too.
  plays_alike,
  // Of defs and rulings: every state was tried, and gave the same value with no fault.
  equal,
};

// Throws TooLarge.
Likeness likeness_of(const typed::Book& book, const typed::Mirror& mirror);

}  // namespace ruleproof::oracle
