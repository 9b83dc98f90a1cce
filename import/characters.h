// Tests on the characters of UTF-8 text, none of which depends on the locale.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof::text {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
inline bool is_letter(char c) { return is_upper(c) || is_lower(c); }
inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80U; }
inline bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
// The byte at a place, or a line end beyond the text.
inline char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

// The letters of a script that has no cases count as capitals, since a sentence can begin with them.
enum class Class { capital, small, digit, space, other };

struct Character {
  char32_t code = '\n';
  std::size_t size = 1;
  Class type = Class::space;
  bool in_word() const { return type == Class::capital || type == Class::small || type == Class::digit; }
};

// Beyond either end of the text, there is a line end.
Character character_at(std::string_view text, std::size_t at);
Character character_before(std::string_view text, std::size_t at);
void append_character(std::string& text, char32_t code);

// Unicode's folding, which makes texts equal that differ only in case. The length may change.
std::string case_folded(std::string_view text);
std::string_view trimmed(std::string_view text, std::string_view set = " \t\n");
// Whether a list of words, each with a space on both sides, holds this one.
bool among(std::string_view word, std::string_view list);

// Turns all but the line ends into spaces.
void blank(std::string& text, std::size_t begin, std::size_t end);

// Where the line that holds a place begins, and where its line end or the text's end is.
std::size_t line_begin(std::string_view text, std::size_t at);
std::size_t line_end(std::string_view text, std::size_t at);

}  // namespace ruleproof::text
