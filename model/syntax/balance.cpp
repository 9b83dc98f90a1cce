// Parses `balance`: the one place where a number may have decimals or a percent sign.
#include <charconv>

#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

Balance::Bound read_bound(Parser& parser) {
  const bool negative = parser.accept("-");
  const std::string_view digits = parser.spelling();
  Balance::Bound bound;
  const char* const end = digits.end();
  const auto [stop, error] = std::from_chars(digits.begin(), end, bound.value);
  if (error != std::errc() || stop != end || parser.at_name()) parser.expected("a number, such as `45%` or `2.5`");
  parser.take();
  bound.percent = parser.spelling() == "%";
  if (bound.percent) parser.take();
  bound.value *= negative ? -1 : 1;
  return bound;
}

bool read_best_for(Parser& parser, Balance& balance) {
  if (balance.best_for || !parser.at("best") || !parser.at("for", 1)) return false;
  parser.take();
  parser.take();
  if (!parser.at_name()) parser.expected("the name of a player");
  balance.best_for = parser.unary();
  return true;
}

void read_promise(Parser& parser, Balance& balance) {
  balance.outcome = parser.name("the name of an outcome");
  for (const char* sign : {"==", "!=", "<=", ">=", "<", ">"}) {
    if (!balance.comparison.empty() || !parser.at(sign)) continue;
    const Span place = parser.take().span;
    if (parser.spelling(1) == "%" || parser.peek().kind == Token::Kind::invalid)
      parser.abandon(place, "a balance gives both ends of its range, as in `in 45%..100%`");
    balance.comparison = sign;
    balance.compared = parser.unary();
  }
  if (!parser.accept("in")) parser.expected("`in` and a range, as in `attacker_wins in 45%..55%`");
  const Span start = parser.peek().span;
  balance.least = read_bound(parser);
  if (!parser.accept("..")) parser.expected("`..` and the other end of the range, as in `45%..55%`");
  balance.most = read_bound(parser);
  balance.range = parser.since(start);
}

}  // namespace

Property Parser::balance() {
  Property result{heading("a name for the balance"), word_};
  while (!accept(":")) {
    if (result.play.text.empty() && accept("of")) {
      result.play = name("the name of a play");
    } else if (result.balance.setup.text.empty() && accept("from")) {
      result.balance.setup = name("the name of a set-up");
    } else if (!read_best_for(*this, result.balance)) {
      expected("`from SETUP`, `of PLAY`, `best for WHO` or `:`");
    }
    late_citation(result);
  }
  read_promise(*this, result.balance);
  if (at("with") && at("best", 1)) take();
  read_best_for(*this, result.balance);
  return result;
}

}  // namespace ruleproof::syntax
