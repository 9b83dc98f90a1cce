// The names of a book, for finding one's way in it. They are known even while it has mistakes.
#pragma once

#include <string>
#include <vector>

#include "model/load/load.h"
#include "model/syntax/lexer.h"

namespace ruleproof {

inline bool holds(Span outer, Span inner) {
  return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

std::vector<syntax::Token> tokens_of(const Sources& sources, FileId file);

// The name that touches this point, and the name in its declaration. Both have no file if there is none.
Span name_at(const Draft& draft, Span point);
Span declaration_of(const Draft& draft, Span point);
// In the order of the text, the declaration among them.
std::vector<Span> uses_of(const Draft& draft, Span declaration);

struct Declaration {
  // The word that declares it, or "value" or "field".
  std::string word;
  std::string name;
  std::string citation;
  Span span;
  Span whole;
};

// All but the locals, each before those that it holds.
std::vector<Declaration> declarations_in(const Draft& draft);

struct Completion {
  std::string text;
  // A declaration's word, or "local" or "keyword".
  std::string kind;
  std::string citation;
};

// What may be typed at this point of a block. Nothing in prose, a comment or a string.
std::vector<Completion> completions_at(const Draft& draft, Span point);

// The words of the language, none but a few of which are reserved.
const std::vector<std::string>& keywords();

// The prose just above the block that holds this place; in a .rules file, the comment just above its line. It may
// be empty.
Span paragraph_above(const Sources& sources, Span span);

}  // namespace ruleproof
