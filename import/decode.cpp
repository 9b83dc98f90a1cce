#include "import/decode.h"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include "import/characters.h"
#include "platform/files.h"
#include "platform/input_error.h"

namespace ruleproof {
namespace {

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

// The encodings that books may have. ICU knows more, but takes some short English texts for Polish or for EBCDIC.
constexpr std::string_view encodings =
    " UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE ISO-8859-1 windows-1252 windows-1251 KOI8-R ";
// ICU is sure of UTF-8 only from its fourth character beyond ASCII. With fewer, it takes good English for Windows-1252.
constexpr int copies_shown = 4;
// ICU's score, out of 100, for an encoding that nothing speaks for or against.
constexpr int no_evidence = 10;

void require_success(UErrorCode status) {
  if (U_FAILURE(status)) throw std::runtime_error(fmt::format("ICU failed: {}", u_errorName(status)));
}

struct Encoding {
  std::string name;
  int confidence = 0;
};

Encoding encoding_of(std::string_view bytes) {
  // Most books are plain ASCII, and guessing takes longer than all the rest of loading a small one.
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte > 0 && byte < 0x80; })) return {"UTF-8", 100};
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  std::string shown;
  for (int copy = 0; copy < copies_shown; ++copy) shown += bytes;
  // The tags of a page say nothing of its language.
  ucsdet_enableInputFilter(detector.getAlias(), 1);
  ucsdet_setText(detector.getAlias(), shown.data(), static_cast<int>(shown.size()), &status);
  require_success(status);
  int count = 0;
  const UCharsetMatch** likeliest_first = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(likeliest_first, static_cast<std::size_t>(count))) {
    const std::string name = ucsdet_getName(match, &status);
    if (!text::among(name, encodings)) continue;
    // As in browsers, since the two differ only where ISO-8859-1 has control codes.
    return {name == "ISO-8859-1" ? "windows-1252" : name, ucsdet_getConfidence(match, &status)};
  }
  return {};
}

std::string converted(const std::string& path, std::string_view bytes, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
  // A stray byte in UTF-8 spoils one character, but in wider text all that follows.
  if (encoding != "UTF-8") {
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  }
  require_success(status);
  const icu::UnicodeString text(bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(), status);
  if (U_FAILURE(status)) {
    throw InputError(
        fmt::format("this file begins as {} text, but is damaged or cut short; save it again as UTF-8", encoding),
        path);
  }
  std::string utf8;
  return text.toUTF8String(utf8);
}

void require_no_binary(const std::string& path, std::string_view utf8) {
  // Old printer files have a few control codes, and random bytes one in twelve.
  constexpr std::size_t bytes_to_a_control = 50;
  const auto controls = std::count_if(utf8.begin(), utf8.end(), [](char c) {
    const auto byte = static_cast<unsigned char>(c);
    return byte < '\t' || (byte > '\r' && byte < 0x1A);
  });
  if (utf8.find('\0') != std::string_view::npos ||
      static_cast<std::size_t>(controls) > 2 + utf8.size() / bytes_to_a_control) {
    throw InputError(
        "this is a binary file, or damaged text: it holds zero bytes or other control codes; if it is text, save it as "
        "UTF-8",
        path);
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
      // Word processors export Shift+Enter as a vertical tab. Were it no line end, a comment would run on past it.
      plain += utf8[at] == '\v' ? '\n' : utf8[at];
      ++at;
    } else {
      const text::Character character = text::character_at(utf8, at);
      if (character.code == 0x85 || character.code == 0x2028 || character.code == 0x2029) {
        plain += '\n';
      } else if (character.code != 0xFEFF) {
        text::append_character(plain, character.code);
      }
      at += character.size;
    }
  }
  return plain;
}

// Shows the first word that another encoding would spell otherwise. Quotes and dashes are the same in all of Windows'.
std::string guess_notice(const std::string& path, std::string_view utf8, const std::string& encoding) {
  constexpr int most_letters = 20;
  for (std::size_t at = 0; at < utf8.size(); at += text::character_at(utf8, at).size) {
    const text::Character character = text::character_at(utf8, at);
    if (character.size == 1 || !(character.in_word() || character.code == U'\uFFFD')) continue;
    std::size_t begin = at;
    std::size_t end = at + character.size;
    for (int count = 0; count < most_letters; ++count) {
      if (text::character_before(utf8, begin).in_word()) begin -= text::character_before(utf8, begin).size;
      if (text::character_at(utf8, end).in_word()) end += text::character_at(utf8, end).size;
    }
    return fmt::format(
        "{}:{}: the encoding of this file had to be guessed. As {}, it has `{}` here. If that is not what you wrote, "
        "save the file as UTF-8.",
        path, std::count(utf8.begin(), utf8.begin() + at, '\n') + 1, encoding, utf8.substr(begin, end - begin));
  }
  return "";
}

Encoding encoding_of_text(const std::string& path, std::string_view bytes) {
  for (const Signature& signature : signatures) {
    if (!bytes.starts_with(signature.bytes)) continue;
    throw InputError(fmt::format("this is not text, but {}", signature.what), path);
  }
  require_text_size(path, bytes.size());
  Encoding encoding = encoding_of(bytes);
  if (encoding.confidence <= no_evidence) {
    throw InputError("this is a binary file, or text in an encoding that cannot be told; save it as UTF-8", path);
  }
  return encoding;
}

}  // namespace

std::string normalised(std::string_view utf8) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(status);
  require_success(status);
  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  composer->normalizeUTF8(0, with_plain_line_ends(utf8), sink, nullptr, status);
  require_success(status);
  return composed;
}

DecodedText decode_text(const std::string& path, std::string_view bytes) {
  const Encoding encoding = encoding_of_text(path, bytes);
  const std::string utf8 = converted(path, bytes, encoding.name);
  require_no_binary(path, utf8);
  DecodedText decoded{normalised(utf8)};
  if (encoding.confidence < 100 && utf8 != bytes) decoded.notice = guess_notice(path, decoded.text, encoding.name);
  return decoded;
}

WrittenText as_written(const std::string& path, std::string_view bytes) {
  const Encoding encoding = encoding_of_text(path, bytes);
  WrittenText text{converted(path, bytes, encoding.name), encoding.name};
  require_no_binary(path, text.utf8);
  return text;
}

std::optional<std::string> encoded(const WrittenText& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(text.encoding.c_str(), &status));
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  require_success(status);
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text.utf8);
  const int room = UCNV_GET_MAX_BYTES_FOR_STRING(wide.length(), ucnv_getMaxCharSize(converter.getAlias()));
  std::string bytes(static_cast<std::size_t>(room), '\0');
  const int size = wide.extract(bytes.data(), room, converter.getAlias(), status);
  if (U_FAILURE(status)) return std::nullopt;
  bytes.resize(static_cast<std::size_t>(size));
  return bytes;
}

std::string path_ending(const std::string& path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string::npos || path[dot] == '/' ? "" : text::case_folded(path.substr(dot));
}

bool is_markdown_path(const std::string& path) { return text::among(path_ending(path), " .md .markdown .mdown .mkd "); }

}  // namespace ruleproof
