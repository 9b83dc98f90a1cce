// Parses `assumed "why"`, which marks a statement or declaration as the modeller's guess.
#include <span>

#include "model/syntax/parser.h"

namespace ruleproof::syntax {

// A field may be called `assumed`, and have a citation.
bool Parser::at_mark(std::size_t ahead) {
  return at("assumed", ahead) && peek(ahead + 1).kind == Token::Kind::string && !at(":", ahead + 2) &&
         !at("[", ahead + 2);
}

void Parser::take_mark() {
  take();
  reasons_.push_back(take().text);
}

void Parser::marks() {
  while (at("assumed") && peek(1).kind == Token::Kind::string) take_mark();
}

// Whether a mark comes next that belongs to the item just read, and not to the one after it.
bool Parser::mark_trails(Span item) {
  if (at(";") && at_mark(1) && !peek(1).starts_line) take();
  if (!at_mark()) return false;
  const auto column = [&](Span span) { return span.begin - code_.rfind('\n', span.begin); };
  return !peek().starts_line || column(peek().span) > column(item) || at("}", 2) || peek(2).kind == Token::Kind::end;
}

void Parser::with_marks(const std::function<void()>& read) {
  const std::size_t outer = reasons_.size();
  const Span first = peek().span;
  const std::size_t entry = tree_.outline.size();
  while (at_mark()) take_mark();
  if (reasons_.size() > outer) {
    while (at(";")) take();
    // With nothing after them, the marks are left for what the body belongs to.
    if (at("}") && open_braces_ > 0) return;
  }
  const Span start = peek().span;
  if (item_starts != nullptr) item_starts->push_back(start);
  const Span word = at("quiet") ? peek(1).span : start;
  read();
  const Span item = since(start);
  while (mark_trails(item)) take_mark();
  for (Listed& listed : std::span(tree_.outline).subspan(entry)) {
    if (listed.opening == start || listed.opening == word) listed.heading.whole = since(first);
  }
  for (std::size_t i = outer; i < reasons_.size(); ++i) tree_.guesses.emplace_back(item, std::move(reasons_[i]));
  reasons_.resize(outer);
}

}  // namespace ruleproof::syntax
