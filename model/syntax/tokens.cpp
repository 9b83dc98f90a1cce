// The parser's view of the tokens, and its recovery from mistakes.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/syntax/habits.h"
#include "model/syntax/parser.h"

namespace ruleproof::syntax {

Parser::Level::Level(Parser& parser, bool chained) : depth_(chained ? parser.chaining_ : parser.nesting_) {
  const std::size_t limit = chained ? limits::chain_depth : limits::depth;
  // The body and the expression that all else stands in are no nesting.
  if (depth_ > limit + 1) parser.mistakes_.give_up(parser.peek().span, beyond_limit(limit, "levels of nesting"));
  ++depth_;
}

const Token& Parser::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) ahead_.push_back(lexer_.next());
  return ahead_[ahead];
}

Token Parser::take() {
  if (peek().kind == Token::Kind::end) return peek();
  if (at("{")) ++open_braces_;
  if (at("}") && open_braces_ > 0) --open_braces_;
  Token token = std::move(ahead_.front());
  ahead_.pop_front();
  previous_ = token.span;
  if (token.kind == Token::Kind::name) names_read_.push_back(token.text);
  return token;
}

bool Parser::at(std::string_view text, std::size_t ahead) {
  const Token& token = peek(ahead);
  return token.kind != Token::Kind::string && token.text == text;
}

std::string_view Parser::spelling(std::size_t ahead) {
  const Span span = peek(ahead).span;
  return code_.substr(span.begin, span.end - span.begin);
}

bool Parser::accept(std::string_view text) {
  if (item_starts != nullptr && text == ";") item_starts->push_back(peek().span);
  if (!at(text)) return false;
  take();
  return true;
}

void Parser::expect(std::string_view text) {
  if (!accept(text)) expected(fmt::format("`{}`", text));
}

Name Parser::name(std::string_view what) {
  if (peek().kind == Token::Kind::reserved) {
    abandon(peek().span, fmt::format("expected {}, but `{}` is a reserved word", what, peek().text));
  }
  if (!at_name()) expected(what);
  Token token = take();
  return {std::move(token.text), token.span};
}

std::vector<Name> Parser::names(std::string_view what) {
  std::vector<Name> list{name(what)};
  while (accept(",")) list.push_back(name(what));
  return list;
}

std::string Parser::string(std::string_view what) {
  if (peek().kind != Token::Kind::string) expected(fmt::format("{} in quotes", what));
  return take().text;
}

void Parser::expected(std::string_view what) {
  const Token& token = peek();
  if (token.kind == Token::Kind::invalid) abandon(token.span, token.text);
  const std::string found = token.kind == Token::Kind::end      ? "the end of the rules"
                            : token.kind == Token::Kind::string ? "a string"
                                                                : "`" + token.text + "`";
  const std::string_view mend = mend_for_token(word_, what, token.kind == Token::Kind::string ? "" : token.text);
  abandon(token.span, fmt::format("expected {}, but found {}{}{}", what, found, mend.empty() ? "" : "; ", mend));
}

void Parser::abandon(Span span, std::string message) {
  mistakes_.add(span, std::move(message));
  throw Abandon{};
}

bool Parser::colon_follows(std::size_t ahead, bool within_item) {
  for (std::size_t depth = 0; peek(ahead).kind != Token::Kind::end; ++ahead) {
    if (at("(", ahead) || at("[", ahead) || at("{", ahead)) ++depth;
    if ((at(")", ahead) || at("]", ahead) || at("}", ahead)) && depth-- == 0) return false;
    if (depth == 0 && at(":", ahead)) return true;
    if (depth == 0 && within_item && (at(",", ahead) || at(";", ahead))) return false;
    if (depth > limits::depth) mistakes_.give_up(peek(ahead).span, beyond_limit(limits::depth, "levels of nesting"));
  }
  return false;
}

void Parser::recover(Span start, std::size_t braces, std::size_t names_before) {
  if (peek().span == start) take();
  while (peek().kind != Token::Kind::end) {
    const bool level = open_braces_ <= braces;
    if (peek().starts_line && at_declaration(!level || braces > 0)) break;
    if (level && braces > 0 && (at("}") || at(";") || (peek().starts_line && (at_name() || at("if") || at("any"))))) {
      break;
    }
    take();
  }
  open_braces_ = braces;
  tree_.lost_names.insert(names_read_.begin() + static_cast<std::ptrdiff_t>(names_before), names_read_.end());
}

}  // namespace ruleproof::syntax
