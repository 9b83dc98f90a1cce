// Cuts the code of a file into tokens, one at a time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/base/value.h"
#include "model/source/source.h"

namespace ruleproof::syntax {

struct Token {
  // `invalid` stands for text that is no token, and has the reason as its text.
  enum class Kind : std::uint8_t { end, name, reserved, symbol, number, string, invalid } kind = Kind::end;
  // A string without its quotes; a symbol in its plain spelling, however it was typed.
  std::string text;
  Value number = 0;
  Span span;
  bool starts_line = false;
};

class Lexer {
 public:
  // The comments that it passes are added to `comments`, if given.
  Lexer(FileId file, std::string_view code, std::vector<Span>* comments = nullptr)
      : file_(file), code_(code), comments_(comments) {}
  Token next();

 private:
  bool skip_blanks();
  void read_word(Token& token);
  void read_number(Token& token);
  void read_string(Token& token);
  void read_symbol(Token& token);

  FileId file_;
  std::string_view code_;
  std::vector<Span>* comments_;
  std::size_t at_ = 0;
};

// The text with a word processor's dashes, arrows and comparisons in their plain spelling.
std::string plain_symbols(std::string_view text);

}  // namespace ruleproof::syntax
