#include "reports/text/plain_text.h"

#include <utf8proc.h>

#include <algorithm>

namespace ruleproof {
namespace {

struct Utf8Character {
  // Negative for a byte that is not UTF-8.
  utf8proc_int32_t code = -1;
  std::string_view bytes;
};

Utf8Character take_character(std::string_view& text) {
  Utf8Character character;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character.code);
  character.bytes = text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
  text.remove_prefix(character.bytes.size());
  return character;
}

// XML forbids U+FFFE and U+FFFF.
bool is_unsafe(utf8proc_int32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

std::size_t columns_of(const Utf8Character& character) {
  return character.code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character.code));
}

}  // namespace

std::string printable_lines(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Utf8Character character = take_character(text);
    if (character.code == '\t') {
      safe += ' ';
    } else {
      safe += character.code != '\n' && is_unsafe(character.code) ? "\uFFFD" : character.bytes;
    }
  }
  return safe;
}

std::string printable(std::string_view text) {
  std::string safe = printable_lines(text);
  std::replace(safe.begin(), safe.end(), '\n', ' ');
  return safe;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += columns_of(take_character(text));
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

std::string right_aligned(std::string_view text, std::size_t width) {
  return std::string(width - std::min(width, display_width(text)), ' ').append(text);
}

std::string clipped(std::string_view text, std::size_t width) {
  std::string safe = printable(text);
  if (display_width(safe) <= width) return safe;
  std::string kept;
  std::string_view rest = safe;
  for (std::size_t used = 0; !rest.empty();) {
    const Utf8Character character = take_character(rest);
    used += columns_of(character);
    if (used >= width) break;
    kept += character.bytes;
  }
  return kept + "…";
}

std::string wrapped(std::string_view text, std::size_t width, std::size_t indent, std::size_t hanging) {
  const std::string safe = printable(text);
  std::string lines(indent, ' ');
  std::size_t column = indent;
  for (std::size_t start = safe.find_first_not_of(' '); start != std::string::npos;) {
    const std::size_t end = std::min(safe.find(' ', start), safe.size());
    const std::string_view word = std::string_view(safe).substr(start, end - start);
    const std::size_t columns = display_width(word);
    if (lines.size() > indent && column + 1 + columns > width) {
      column = indent + hanging;
      lines.append("\n").append(column, ' ');
    } else if (lines.size() > indent) {
      lines += ' ';
      ++column;
    }
    lines += word;
    column += columns;
    start = safe.find_first_not_of(' ', end);
  }
  return lines + '\n';
}

}  // namespace ruleproof
