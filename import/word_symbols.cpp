#include "import/word_symbols.h"

#include <charconv>
#include <cstdint>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

// Word adds this to a byte of a symbol font.
constexpr char32_t private_codes = 0xF000;

// A stretch of a font's bytes, and what each shows.
struct Glyphs {
  std::string_view font;
  char32_t first;
  std::u32string_view shown;
};

constexpr Glyphs glyphs[] = {
    {"symbol", 0x20,
     U" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"},
    {"symbol", 0xA2, U"′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…"},
    {"symbol", 0xD6, U"√⋅¬∧∨⇔⇐⇑⇒⇓◊"},
    {"wingdings", 0x6C, U"●❍■□"},
    {"wingdings", 0x80, U"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"},
    {"wingdings", 0xA7, U"▪◻"},
    {"wingdings", 0xAB, U"★"},
    {"wingdings", 0xD8, U"➢"},
    {"wingdings", 0xDF, U"←→↑↓↖↗↙↘←→↑↓"},
    {"wingdings", 0xFB, U"✗✓☒☑"},
};

char32_t glyph_of(std::string_view font, char32_t code) {
  const char32_t byte = code >= private_codes ? code - private_codes : code;
  for (const Glyphs& range : glyphs) {
    if (byte - range.first < range.shown.size() && case_folded(font) == range.font)
      return range.shown[byte - range.first];
  }
  return code;
}

}  // namespace

std::string word_symbol(std::string_view font, std::string_view code) {
  std::uint16_t value = U'\uFFFD';
  std::from_chars(code.data(), code.data() + code.size(), value, 16);
  std::string text;
  append_character(text, glyph_of(font, value));
  return text;
}

std::string with_symbols(std::string_view font, std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size(); at += character_at(text, at).size) {
    const char32_t code = character_at(text, at).code;
    append_character(shown, code >= private_codes ? glyph_of(font, code) : code);
  }
  return shown;
}

}  // namespace ruleproof::text
