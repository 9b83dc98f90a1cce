// Parses `replace` and `withdraw`, and lists every declaration for them, whatever its kind.
#include "model/syntax/parser.h"

namespace ruleproof::syntax {

void Parser::list(Listed::Role role) {
  unnamed_ = tree_.outline.size();
  tree_.outline.push_back({role, peek().span});
}

void Parser::listed_declaration() {
  word_.clear();
  if (at("withdraw")) return withdrawal();
  list(at("replace") ? Listed::Role::replacement : Listed::Role::original);
  if (accept("replace")) {
    if (at("assume") || at("accept")) {
      abandon(peek().span, "an `" + peek().text + "` has no name to be replaced by: write `withdraw` and then the " +
                               "old one word for word, and the new one below it");
    }
    if (at("include") || at("replace") || at("withdraw") || !(at("quiet") || at_declaration(false)))
      expected("the whole new declaration, as in `replace step drink { … }`");
  }
  const std::size_t entry = tree_.outline.size() - 1;
  const Span start = peek().span;
  const bool assumes = at("assume");
  const bool accepts = at("accept");
  declaration();
  unnamed_.reset();
  if (assumes) tree_.outline[entry].heading.name = words_since(start);
  if (accepts) tree_.outline[entry].heading.name = {"accept \"" + tree_.accepts.back().id + "\"", start};
}

Name Parser::words_since(Span start) const {
  Name words{.span = since(start)};
  Lexer lexer(start.file, code_.substr(start.begin, words.span.end - start.begin));
  for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) words.text += token.text + " ";
  return words;
}

void Parser::withdrawal() {
  const Span opening = take().span;
  const Span start = peek().span;
  std::vector<Name> gone;
  if (at("accept") && peek(1).kind == Token::Kind::string) {
    take();
    gone = {{"accept \"" + plain_symbols(take().text) + "\"", since(start)}};
    if (peek().kind == Token::Kind::string) take();
  } else if (at("assume") && !peek(1).starts_line && at_declaration(false)) {
    assume();
    gone = {words_since(start)};
  } else {
    // `withdraw step drink` says the same.
    if (at_declaration(false) && !peek(1).starts_line) take();
    gone = names("the name of a declaration");
  }
  for (Name& name : gone) tree_.outline.push_back({Listed::Role::withdrawal, opening, {std::move(name)}});
}

}  // namespace ruleproof::syntax
