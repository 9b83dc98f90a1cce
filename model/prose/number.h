// Rule numbers in every style: reading them, writing them, and which may come after which.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/numerals.h"

namespace ruleproof::text {

struct Part {
  Style style = Style::arabic;
  int value = 0;
  // What joins it to the part before: '.', '(' or nothing.
  char joint = 0;
  // Digits are padded with zeros to this width.
  std::uint8_t width = 0;
};

// `3.2.3(ii)` has four parts. A number is never empty.
using Number = std::vector<Part>;

struct WrittenNumber {
  Number number;
  std::size_t end = 0;
};

// The number that begins at a place and ends where a word does. Dice, and dates with a full year, are none.
std::optional<WrittenNumber> read_number(std::string_view text, std::size_t at);
// `C` may be the third letter or a hundred. The likelier reading comes first.
std::vector<Part> readings_of(const Part& part);

std::string spelled(const Part& part);
std::string spelled(const Number& number);
// The same for `3.1a` and `3.1(a)`.
std::string key_of(const Number& number);
// `19.1.0` is another name for 19.1.
Number without_end_zeros(Number number);
// Whether it is an address in the whole text, as `3.1` and `II.C` are. Short numbers (`1`, `a`, `2b`) restart.
bool is_full(const Number& number);
// Whether it is the first of its chapter, as `4.0` and `4.1.1` are.
bool opens_its_chapter(const Number& number);
// Whether it could be a quantity with a half or a quarter in it.
bool looks_like_fraction(const Number& number);

// How many parts the two begin with in common.
std::size_t shared_parts(const Number& a, const Number& b);
bool comes_before(const Number& a, const Number& b);
// Whether `next` can come directly after `last` with nothing missing.
bool follows(const Number& last, const Number& next);
// Whether `inner` is one of the rules under `outer`.
bool lies_under(const Number& inner, const Number& outer);

}  // namespace ruleproof::text
