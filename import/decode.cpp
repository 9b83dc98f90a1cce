#include "import/decode.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

#include "import/characters.h"
#include "platform/files.h"
#include "platform/input_error.h"

namespace ruleproof {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view what;
};

constexpr std::array signatures{
    Signature{"%PDF-", "a PDF file"},
    Signature{"PK\3\4", "a zip archive, such as a Word document"},
    Signature{"\xD0\xCF\x11\xE0", "an old Word (.doc) or password-protected Office file; save it as .docx or as text"},
    Signature{"{\\rtf", "an RTF file; save it as .docx or as plain text"},
    Signature{"\x89PNG", "a picture"},
    Signature{"\xFF\xD8\xFF", "a picture"},
    Signature{"GIF89a", "a picture"},
    Signature{"\x1F\x8B", "a compressed file; unpack it first"},
};

struct WideEncoding {
  std::size_t width = 2;
  bool big_endian = false;
};

// Without a mark, the spaces, digits and line ends of wide text show as zero bytes, nearly all on one side.
std::optional<WideEncoding> wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return WideEncoding{4, false};
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return WideEncoding{4, true};
  if (bytes.starts_with("\xFF\xFE")) return WideEncoding{2, false};
  if (bytes.starts_with("\xFE\xFF")) return WideEncoding{2, true};
  const std::string_view sample = bytes.substr(0, 4096);
  std::array<std::size_t, 4> zeros{};
  for (std::size_t at = 0; at < sample.size(); ++at) zeros[at % 4] += sample[at] == '\0' ? 1 : 0;
  const std::size_t quarter = sample.size() / 4;
  if (quarter > 0 && std::max(zeros[0], zeros[3]) >= quarter && std::min(zeros[1], zeros[2]) > quarter / 20 &&
      zeros[0] != zeros[3]) {
    return WideEncoding{4, zeros[0] > zeros[3]};
  }
  const auto [fewer, more] = std::minmax({zeros[0] + zeros[2], zeros[1] + zeros[3]});
  if (more <= sample.size() / 50 || fewer * 4 > more) return std::nullopt;
  return WideEncoding{2, more == zeros[0] + zeros[2]};
}

std::string from_wide(const std::string& path, std::string_view bytes, WideEncoding encoding) {
  const auto damaged = [&] {
    return InputError(
        fmt::format("this file begins as UTF-{} text, but is damaged or cut short; save it again as UTF-8",
                    encoding.width * 8),
        path);
  };
  std::size_t at = 0;
  const auto next_unit = [&] {
    if (at + encoding.width > bytes.size()) throw damaged();
    char32_t unit = 0;
    for (std::size_t index = 0; index < encoding.width; ++index) {
      const std::size_t place = encoding.big_endian ? index : encoding.width - 1 - index;
      unit = unit << 8U | static_cast<unsigned char>(bytes[at + place]);
    }
    at += encoding.width;
    return unit;
  };
  std::string utf8;
  while (at < bytes.size()) {
    char32_t code = next_unit();
    if (code >= 0xD800 && code < 0xDC00) {
      const char32_t low = next_unit();
      if (low < 0xDC00 || low > 0xDFFF) throw damaged();
      code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
    }
    if (!utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code))) throw damaged();
    text::append_character(utf8, code);
  }
  return utf8;
}

// A file that is mostly UTF-8 keeps that, and only its stray bytes are read as Windows-1252.
std::string from_narrow(std::string_view bytes) {
  std::size_t sequences = 0;
  std::size_t strays = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const bool ascii = text::is_ascii(bytes[at]);
    const std::size_t size = ascii ? 1 : text::character_at(bytes, at).size;
    if (!ascii) ++(size > 1 ? sequences : strays);
    at += size;
  }
  if (strays == 0) return std::string(bytes);
  constexpr std::u32string_view above_127 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string utf8;
  for (std::size_t at = 0; at < bytes.size();) {
    const std::size_t size = sequences >= strays ? text::character_at(bytes, at).size : 1;
    const auto byte = static_cast<unsigned char>(bytes[at]);
    if (size > 1) {
      utf8 += bytes.substr(at, size);
    } else {
      text::append_character(utf8, byte >= 0x80 && byte < 0xA0 ? above_127[byte - 0x80U] : byte);
    }
    at += size;
  }
  return utf8;
}

void require_no_binary(const std::string& path, std::string_view utf8) {
  const auto controls = std::count_if(utf8.begin(), utf8.end(), [](char c) {
    const auto byte = static_cast<unsigned char>(c);
    return byte < '\t' || (byte > '\r' && byte < 0x1A);
  });
  if (utf8.find('\0') != std::string_view::npos || static_cast<std::size_t>(controls) > 2 + utf8.size() / 50) {
    throw InputError("this is a binary file, or damaged text: it holds zero bytes or other control codes", path);
  }
}

// Also drops byte-order marks, which files that were joined together hold in their middle.
std::string with_plain_line_ends(std::string_view utf8) {
  if (utf8.ends_with('\x1A')) utf8.remove_suffix(1);
  std::string plain;
  plain.reserve(utf8.size());
  for (std::size_t at = 0; at < utf8.size();) {
    if (utf8[at] == '\r') {
      const std::string_view rest = utf8.substr(at);
      at += rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1;
      plain += '\n';
    } else if (text::is_ascii(utf8[at])) {
      plain += utf8[at++];
    } else {
      const text::Character character = text::character_at(utf8, at);
      if (character.code == 0x85 || character.code == 0x2028 || character.code == 0x2029) {
        plain += '\n';
      } else if (character.code != 0xFEFF) {
        plain += utf8.substr(at, character.size);
      }
      at += character.size;
    }
  }
  return plain;
}

// Nothing composes with an ASCII character before it, so each stretch of other characters is composed alone, together
// with the one character that leads into it.
std::string composed(std::string_view utf8) {
  std::string result;
  result.reserve(utf8.size());
  for (auto at = utf8.begin(); at != utf8.end();) {
    auto begin = std::find_if_not(at, utf8.end(), text::is_ascii);
    const auto end = std::find_if(begin, utf8.end(), text::is_ascii);
    if (begin != at) --begin;
    result.append(at, begin);
    utf8proc_uint8_t* bytes = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(&*begin), end - begin, &bytes,
                                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
    if (size < 0) throw std::bad_alloc();
    result.append(bytes, bytes + size);
    at = end;
  }
  return result;
}

}  // namespace

std::string normalised(std::string_view utf8) { return composed(with_plain_line_ends(utf8)); }

DecodedText decode_text(const std::string& path, std::string_view bytes) {
  for (const Signature& signature : signatures) {
    if (!bytes.starts_with(signature.bytes)) continue;
    throw InputError(fmt::format("this is not text, but {}", signature.what), path);
  }
  require_text_size(path, bytes.size());
  const std::optional<WideEncoding> wide = wide_encoding(bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const std::string utf8 = wide ? from_wide(path, bytes, *wide) : from_narrow(bytes);
  require_no_binary(path, utf8);
  return {normalised(utf8)};
}

std::string path_ending(const std::string& path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string::npos || path[dot] == '/' ? "" : text::case_folded(path.substr(dot));
}

bool is_markdown_path(const std::string& path) { return text::among(path_ending(path), " .md .markdown .mdown .mkd "); }

}  // namespace ruleproof
