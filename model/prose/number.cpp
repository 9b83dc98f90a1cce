#include "model/prose/number.h"

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

constexpr std::size_t most_parts = 9;

// Only those made of I, V, X and L: the others spell too many words.
int roman_value(std::string_view letters) {
  const std::string lower = case_folded(letters);
  if (lower.size() > 8 || lower.find_first_not_of("ivxl") != std::string::npos) return 0;
  for (int value = 1; value < 90; ++value) {
    if (numeral(value, Style::lower_roman) == lower) return value;
  }
  return 0;
}

// Reads a run of digits, of capitals or of small letters, and moves past it.
std::optional<Part> read_part(std::string_view text, std::size_t& at, char joint) {
  const char first = byte_at(text, at);
  const auto same_class = is_digit(first) ? is_digit : is_upper(first) ? is_upper : is_lower;
  std::size_t end = at;
  while (same_class(byte_at(text, end))) ++end;
  const std::string_view token = text.substr(at, end - at);
  Part part{.joint = joint};
  if (token.empty()) return std::nullopt;
  if (is_digit(first)) {
    if (token.size() > (joint == 0 ? 4U : 3U)) return std::nullopt;
    for (const char digit : token) part.value = part.value * 10 + (digit - '0');
    part.width = static_cast<std::uint8_t>(first == '0' ? token.size() : 0);
  } else if (token.size() == 1 && !is_one_of(first, "iI")) {
    part.style = is_upper(first) ? Style::upper : Style::lower;
    part.value = first - (is_upper(first) ? 'A' : 'a') + 1;
  } else {
    part.style = is_upper(first) ? Style::upper_roman : Style::lower_roman;
    part.value = is_one_of(first, "ivxlIVXL") ? roman_value(token) : 0;
    if (part.value == 0) return std::nullopt;
  }
  at = end;
  return part;
}

bool read_next_part(std::string_view text, WrittenNumber& written) {
  const char next = byte_at(text, written.end);
  const Part& last = written.number.back();
  const char joint = is_one_of(next, ".(") ? next : '\0';
  if (joint == 0 && (last.joint == '(' || is_digit(next) == (last.style == Style::arabic))) return false;
  if (joint == 0 && is_digit(next) && (written.number.size() > 1 || is_lower(text[written.end - 1]))) return false;
  std::size_t at = written.end + (joint == 0 ? 0 : 1);
  const std::optional<Part> part = read_part(text, at, joint);
  if (!part || (joint == '(' && byte_at(text, at++) != ')')) return false;
  if (joint == '.' && part->style != Style::arabic && character_at(text, at).in_word()) return false;
  written.number.push_back(*part);
  written.end = at;
  return true;
}

// Two readings of one style, if the parts have such.
std::optional<std::pair<int, int>> comparable_values(const Part& a, const Part& b) {
  if (a.style == b.style) return std::pair(a.value, b.value);
  std::optional<std::pair<int, int>> best;
  for (const Part& one : readings_of(a)) {
    for (const Part& other : readings_of(b)) {
      if (one.style == other.style && (!best || other.value == one.value + 1)) best = {one.value, other.value};
    }
  }
  return best;
}

}  // namespace

std::optional<WrittenNumber> read_number(std::string_view text, std::size_t at) {
  const std::optional<Part> first = read_part(text, at, 0);
  if (!first || (first->style != Style::arabic && is_letter(byte_at(text, at)))) return std::nullopt;
  WrittenNumber written{{*first}, at};
  while (written.number.size() < most_parts && read_next_part(text, written)) continue;
  const Character next = character_at(text, written.end);
  const bool runs_on = next.in_word() && (next.size < 3 || next.type != Class::capital);
  if (runs_on || (next.code == '.' && is_digit(byte_at(text, written.end + 1)))) return std::nullopt;
  return written;
}

std::vector<Part> readings_of(const Part& part) {
  std::vector<Part> readings{part};
  const std::string letters = spelled(part);
  if (letters.size() != 1 || !is_one_of(letters[0], "ivxlIVXL")) return readings;
  const bool upper = is_upper(letters[0]);
  if (part.style == Style::upper || part.style == Style::lower) {
    readings.push_back({upper ? Style::upper_roman : Style::lower_roman, roman_value(letters), part.joint});
  } else {
    readings.push_back({upper ? Style::upper : Style::lower, letters[0] - (upper ? 'A' : 'a') + 1, part.joint});
  }
  return readings;
}

std::string spelled(const Part& part) { return numeral(part.value, part.style, part.width); }

std::string spelled(const Number& number) {
  std::string text;
  for (const Part& part : number) {
    if (part.joint != 0) text += part.joint;
    text += spelled(part);
    if (part.joint == '(') text += ')';
  }
  return text;
}

std::string key_of(const Number& number) {
  std::string key;
  for (const Part& part : number) {
    const bool one_run_of_digits =
        !key.empty() && is_digit(key.back()) && part.style == Style::arabic && part.joint == 0;
    if (!key.empty() && !one_run_of_digits) key += '.';
    key += spelled(part);
  }
  return key;
}

Number without_end_zeros(Number number) {
  while (number.size() > 1 && number.back().value == 0) number.pop_back();
  return number;
}

bool is_full(const Number& number) {
  const auto dotted_digits = [](const Part& part) { return part.joint == '.' && part.style == Style::arabic; };
  if (std::any_of(number.begin(), number.end(), dotted_digits)) return true;
  return number.size() > 1 && number[0].style == Style::upper_roman && number[1].joint == '.';
}

bool opens_its_chapter(const Number& number) {
  return std::all_of(number.begin() + 1, number.end(), [](const Part& part) { return part.value <= 1; });
}

bool looks_like_fraction(const Number& number) {
  if (number.size() != 2 || number[0].style != Style::arabic) return false;
  return number[0].value == 0 || among(spelled(number[1]), " 5 50 25 75 33 66 67 ");
}

std::size_t shared_parts(const Number& a, const Number& b) {
  const auto same = [](const Part& one, const Part& other) {
    return one.style == other.style && one.value == other.value;
  };
  return static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end(), same).first - a.begin());
}

bool comes_before(const Number& a, const Number& b) {
  const std::size_t shared = shared_parts(a, b);
  if (shared == a.size() || shared == b.size()) return a.size() < b.size();
  const auto values = comparable_values(a[shared], b[shared]);
  return !values || values->first < values->second;
}

bool follows(const Number& last, const Number& next) {
  std::size_t fresh = shared_parts(last, next);
  if (fresh == next.size()) return false;
  if (fresh < last.size()) {
    const auto values = comparable_values(last[fresh], next[fresh]);
    if (values ? values->second != values->first + 1 : fresh == 0) return false;
    if (values || next[fresh].style != Style::arabic) ++fresh;
  }
  return std::all_of(next.begin() + static_cast<std::ptrdiff_t>(fresh), next.end(),
                     [](const Part& part) { return part.value <= 1; });
}

bool lies_under(const Number& inner, const Number& outer) {
  const Number stem = without_end_zeros(outer);
  const std::size_t shared = shared_parts(inner, stem);
  if (shared >= without_end_zeros(inner).size()) return false;
  // 3.1.1 may stand under 3.1a.
  const bool lettered = stem.back().style != Style::arabic && inner[shared].style == Style::arabic;
  return shared == stem.size() || (lettered && shared > 1 && shared + 1 == stem.size());
}

}  // namespace ruleproof::text
