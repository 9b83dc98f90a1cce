#include "import/characters.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/stringoptions.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace ruleproof::text {
namespace {

Class class_of(utf8proc_int32_t code) {
  switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LO: return Class::capital;
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_MC: return Class::small;
    case UTF8PROC_CATEGORY_ND: return Class::digit;
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_CF: return Class::space;
    default: return Class::other;
  }
}

}  // namespace

Character character_at(std::string_view text, std::size_t at) {
  const char byte = byte_at(text, at);
  if (is_ascii(byte)) {
    const auto code = static_cast<char32_t>(static_cast<unsigned char>(byte));
    if (is_letter(byte)) return {code, 1, is_upper(byte) ? Class::capital : Class::small};
    if (is_digit(byte)) return {code, 1, Class::digit};
    return {code, 1, byte == ' ' || (byte >= '\t' && byte <= '\r') ? Class::space : Class::other};
  }
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                                     static_cast<utf8proc_ssize_t>(text.size() - at), &code);
  if (size < 0) return {U'\uFFFD', 1, Class::other};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size), class_of(code)};
}

Character character_before(std::string_view text, std::size_t at) {
  if (at == 0) return {};
  std::size_t begin = at - 1;
  while (begin > 0 && at - begin < 4 && (static_cast<unsigned char>(text[begin]) & 0xC0U) == 0x80U) --begin;
  return character_at(text.substr(0, at), begin);
}

void append_character(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

std::string case_folded(std::string_view text) {
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8Fold(U_FOLD_CASE_DEFAULT, text, sink, nullptr, status);
  return folded;
}

std::string_view trimmed(std::string_view text, std::string_view set) {
  text.remove_prefix(std::min(text.find_first_not_of(set), text.size()));
  return text.substr(0, text.find_last_not_of(set) + 1);
}

bool among(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word, 1); at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (list[at - 1] == ' ' && byte_at(list, at + word.size()) == ' ') return true;
  }
  return false;
}

void blank(std::string& text, std::size_t begin, std::size_t end) {
  std::replace_if(
      text.begin() + static_cast<std::ptrdiff_t>(begin), text.begin() + static_cast<std::ptrdiff_t>(end),
      [](char c) { return c != '\n'; }, ' ');
}

std::size_t line_begin(std::string_view text, std::size_t at) { return at == 0 ? 0 : text.rfind('\n', at - 1) + 1; }

std::size_t line_end(std::string_view text, std::size_t at) { return std::min(text.find('\n', at), text.size()); }

}  // namespace ruleproof::text
