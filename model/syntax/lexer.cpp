#include "model/syntax/lexer.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>
#include <charconv>

#include "import/characters.h"
#include "platform/stop.h"

namespace ruleproof::syntax {
namespace {

constexpr std::array<std::string_view, 15> reserved_words{
    "and", "or", "not", "implies", "if", "then", "else", "in", "where", "when", "by", "true", "false", "none", "any"};

// The longest comes first.
constexpr std::array<std::string_view, 28> symbols{"<->", "->", "..", "==", "!=", "<=", ">=", "+=", "-=", "{",
                                                   "}",   "(",  ")",  "[",  "]",  ",",  ";",  ":",  ".",  "=",
                                                   "<",   ">",  "+",  "-",  "*",  "/",  "?",  "#"};

// U+F0E0 is the arrow that Word makes of "-->".
constexpr std::array<std::pair<std::string_view, std::string_view>, 17> typeset_symbols{{{"\u2010", "-"},
                                                                                         {"\u2011", "-"},
                                                                                         {"\u2012", "-"},
                                                                                         {"\u2013", "-"},
                                                                                         {"\u2014", "-"},
                                                                                         {"\u2212", "-"},
                                                                                         {"\u2192", "->"},
                                                                                         {"\u27F6", "->"},
                                                                                         {"\uF0E0", "->"},
                                                                                         {"\u2190", "<-"},
                                                                                         {"\u2194", "<->"},
                                                                                         {"\u2264", "<="},
                                                                                         {"\u2265", ">="},
                                                                                         {"\u2260", "!="},
                                                                                         {"\u00D7", "*"},
                                                                                         {"\u2025", ".."},
                                                                                         {"\u2026", ".."}}};

struct Character {
  utf8proc_int32_t code = 0;
  std::size_t length = 1;
};

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  Character character;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character.code);
  character.length = length > 0 ? static_cast<std::size_t>(length) : 1;
  return character;
}

bool is_digit(utf8proc_int32_t code) { return code >= '0' && code <= '9'; }

bool is_letter(utf8proc_int32_t code) {
  const auto category = utf8proc_category(code);
  return code == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO);
}

bool continues_name(utf8proc_int32_t code) {
  const auto category = utf8proc_category(code);
  return is_letter(code) || (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_NL);
}

bool is_blank(utf8proc_int32_t code) {
  return (code >= '\t' && code <= '\r') || code == 0x200B || code == 0xFEFF ||
         utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

bool is_quote(utf8proc_int32_t code) {
  return std::u32string_view(U"\"“”„«»").find(static_cast<char32_t>(code)) != std::u32string_view::npos;
}

// The plain spelling of the first character, and that character's length.
std::pair<std::string_view, std::size_t> first_plain(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) >= 0x80) {
    for (const auto& [typeset, plain] : typeset_symbols) {
      if (text.starts_with(typeset)) return {plain, typeset.size()};
    }
  }
  return {text.substr(0, 1), 1};
}

// For a bar: whether its line begins and ends with bars that stand alone, or is a line of dashes, or stands above one.
bool is_table_row(std::string_view code, std::size_t bar) {
  const auto line_at = [&](std::size_t at) {
    const std::size_t begin = text::line_begin(code, at);
    return text::trimmed(code.substr(begin, text::line_end(code, at) - begin));
  };
  const auto is_dashes = [](std::string_view line) {
    return line.find("--") != std::string_view::npos && text::trimmed(line, " |:-").empty();
  };
  const std::string_view line = line_at(bar);
  const std::size_t next = text::line_end(code, bar) + 1;
  return (line.starts_with('|') && line.ends_with('|') && line.size() > 2) || is_dashes(line) ||
         (next < code.size() && is_dashes(line_at(next)));
}

void reject(Token& token, std::string reason) {
  token.kind = Token::Kind::invalid;
  token.text = std::move(reason);
}

}  // namespace

std::string plain_symbols(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [spelling, length] = first_plain(text);
    plain += spelling;
    text.remove_prefix(length);
  }
  return plain;
}

Token Lexer::next() {
  stop_point();
  const std::size_t previous_end = at_;
  Token token;
  token.starts_line = skip_blanks();
  const std::size_t begin = at_;
  if (at_ == code_.size()) {
    token.span = {file_, static_cast<std::uint32_t>(previous_end), static_cast<std::uint32_t>(previous_end)};
    return token;
  }
  const Character first = first_character(code_.substr(at_));
  if (is_letter(first.code)) {
    read_word(token);
  } else if (is_digit(first.code)) {
    read_number(token);
  } else if (is_quote(first.code)) {
    read_string(token);
  } else {
    read_symbol(token);
  }
  token.span = {file_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)};
  return token;
}

bool Lexer::skip_blanks() {
  bool new_line = at_ == 0;
  while (at_ < code_.size()) {
    if (code_[at_] == ' ') {
      ++at_;
    } else if (code_.substr(at_, 2) == "//") {
      const auto begin = static_cast<std::uint32_t>(at_);
      at_ = std::min(code_.find('\n', at_), code_.size());
      if (comments_ != nullptr) comments_->push_back({file_, begin, static_cast<std::uint32_t>(at_)});
    } else if (const Character character = first_character(code_.substr(at_)); is_blank(character.code)) {
      new_line = new_line || character.code == '\n';
      at_ += character.length;
    } else {
      break;
    }
  }
  return new_line;
}

void Lexer::read_word(Token& token) {
  const std::size_t begin = at_;
  for (Character next = first_character(code_.substr(at_)); continues_name(next.code);
       next = first_character(code_.substr(at_))) {
    at_ += next.length;
  }
  token.text = code_.substr(begin, at_ - begin);
  const bool reserved = std::find(reserved_words.begin(), reserved_words.end(), token.text) != reserved_words.end();
  token.kind = token.text == "_" ? Token::Kind::symbol : reserved ? Token::Kind::reserved : Token::Kind::name;
}

void Lexer::read_number(Token& token) {
  const std::size_t begin = at_;
  while (at_ < code_.size() && is_digit(code_[at_])) ++at_;
  token.kind = Token::Kind::number;
  token.text = code_.substr(begin, at_ - begin);
  const std::string_view rest = code_.substr(at_);
  const bool digit_follows = rest.size() > 1 && is_digit(rest[1]);
  const bool after_hash = begin > 0 && code_[begin - 1] == '#';
  if (std::from_chars(&code_[begin], code_.data() + at_, token.number).ec != std::errc()) {
    reject(token, "this number passes the limit of 64 bits");
  } else if (digit_follows && rest[0] == '.' && !after_hash) {
    ++at_;
    while (at_ < code_.size() && is_digit(code_[at_])) ++at_;
    reject(token, "numbers are whole: count in smaller parts, such as halves, or put a rule number in quotes");
  } else if (is_letter(first_character(rest).code) && !(digit_follows && (rest[0] == 'd' || rest[0] == 'D'))) {
    read_word(token);
    reject(token, "a name cannot begin with a digit");
  }
}

void Lexer::read_string(Token& token) {
  const Character opening = first_character(code_.substr(at_));
  at_ += opening.length;
  // Between straight quotes, curly ones are text.
  const std::size_t straight = opening.code == '"' ? code_.find_first_of("\"\n", at_) : std::string_view::npos;
  const bool ends_straight = straight != std::string_view::npos && code_[straight] == '"';
  token.kind = Token::Kind::string;
  while (at_ < code_.size() && code_[at_] != '\n') {
    const std::string_view rest = code_.substr(at_);
    const std::size_t escape = rest.starts_with("\\\"") || rest.starts_with("\\\\") ? 1 : 0;
    const Character next = first_character(rest.substr(escape));
    at_ += next.length + escape;
    if (escape == 0 && (ends_straight ? next.code == '"' : is_quote(next.code))) return;
    token.text += next.code == 0xA0 ? " " : rest.substr(escape, next.length);
  }
  reject(token, "this string is not closed on its line");
}

void Lexer::read_symbol(Token& token) {
  // A symbol may be part plain and part typeset, as an arrow made of a dash and `>` is.
  std::string spelling;
  std::size_t end = at_;
  const std::size_t begin = at_;
  while (spelling.size() < symbols[0].size() && end < code_.size()) {
    const auto [plain, length] = first_plain(code_.substr(end));
    spelling += plain;
    end += length;
    if (std::find(symbols.begin(), symbols.end(), spelling) != symbols.end()) {
      token.kind = Token::Kind::symbol;
      token.text = spelling;
      at_ = end;
    }
  }
  if (at_ > begin) return;
  const Character character = first_character(code_.substr(at_));
  const std::string_view text = code_.substr(at_, character.length);
  at_ += character.length;
  if (text == "|" && is_table_row(code_, begin)) {
    at_ = std::min(code_.find('\n', at_), code_.size());
    reject(token,
           "this is a row of a Markdown table: move the table up into the prose, and write `table NAME[ROW][COLUMN]: "
           "TYPE from above` here");
  } else if (text == "&" || text == "|" || text == "!" || text == "%") {
    if (code_.substr(at_).starts_with(text)) ++at_;
    const char* word = text == "&" ? "and" : text == "|" ? "or" : text == "!" ? "not" : "mod(a, b)";
    reject(token, fmt::format("`{}` is not part of the language: write `{}`", text, word));
  } else if (text == "'" || text == "‘" || text == "’") {
    reject(token, "single quotes are not part of the language: write \"…\"");
  } else if (character.code > ' ' && character.code < 0x7F) {
    reject(token, fmt::format("`{}` is not part of the language", text));
  } else {
    reject(token, fmt::format("the character U+{:04X} is not part of the language", character.code));
  }
}

}  // namespace ruleproof::syntax
