// The little that the questions on prose know of English words. All words are in lower case.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ruleproof::questions::wording {

// "the", "of", "may": it names nothing.
bool is_function_word(std::string_view word);
// Without the ending of a plural or a possessive.
std::string singular(std::string_view word);
// What "move", "moves", "moved", "mover" and "moving" share.
std::string stem(std::string_view word);
// Of "12" or "twelve".
std::optional<int> whole_number(std::string_view word);

struct Dice {
  // 0 where none is written.
  int count = 0;
  int sides = 0;
};
// Of "d6" or "2d6".
std::optional<Dice> dice_in(std::string_view word);

}  // namespace ruleproof::questions::wording
