// Prose as sentences of words and signs, whatever its format and however its lines are wrapped.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "import/characters.h"
#include "model/prose/placed_text.h"

namespace ruleproof::questions::wording {

struct Token {
  // `code` is also an address or a file's name. A `number` has a digit in it: "4", "1.5", "2d6".
  enum class Type : std::uint8_t { word, number, sign, code };
  // In lower case.
  std::string_view text;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Type type = Type::sign;
  bool capital = false;
  bool bold = false;

  bool is_word() const { return type == Type::word; }
  // The list is as for `text::among`.
  bool is(std::string_view list) const { return !text.empty() && text::among(text, list); }
};

// Without its rule number, its bullet and the marks of emphasis. Each cell of a table is one.
struct Sentence {
  const text::PlacedText* text = nullptr;
  std::vector<Token> tokens;
  // The sentences of one paragraph, item or row share it.
  std::size_t paragraph = 0;
  text::Topic topic = text::Topic::rules;
  bool heading = false;
  bool in_table = false;

  int size() const { return static_cast<int>(tokens.size()); }
  // Beyond either end, an empty sign.
  const Token& operator[](int at) const;
  // The first token from `from` on that is in the list, or `size()`.
  int find(std::string_view list, int from = 0) const;
  bool has(std::string_view list) const { return find(list) < size(); }
  // The tokens from `first` to `last`, as they are written but on one line.
  std::string written(int first, int last) const;
  std::string written() const { return written(0, size() - 1); }
};

// Holds the text of the tokens.
using Vocabulary = std::unordered_set<std::string>;

void read_sentences(const text::PlacedText& text, Vocabulary& vocabulary, std::vector<Sentence>& sentences);

}  // namespace ruleproof::questions::wording
