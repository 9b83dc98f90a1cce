// Parses `die`, and `roll` with the words that may follow its dice.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "model/base/limits.h"
#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

// What may follow the dice, in the order in which it is written and done.
enum DiceClause : std::size_t { reroll_each, reroll_picked, exploding, keep, hitting, no_clause };
constexpr std::array<std::string_view, no_clause> clause_words{"reroll", "reroll up to", "exploding", "keep",
                                                               "hitting"};

DiceClause next_clause(Parser& parser) {
  if (parser.at_assignment()) return no_clause;
  if (parser.at("reroll") && parser.at("up", 1)) return reroll_picked;
  if (!parser.at_name()) return no_clause;
  return static_cast<DiceClause>(std::ranges::find(clause_words, parser.peek().text) - clause_words.begin());
}

bool at_comparison(Parser& parser) {
  return parser.at("<=") || parser.at(">=") || parser.at("==") || parser.at("<") || parser.at(">");
}

// `d6`
bool at_numbered_die(Parser& parser, std::size_t ahead = 0) {
  const std::string& word = parser.peek(ahead).text;
  return parser.at_name(ahead) && word.size() >= 2 && (word[0] == 'd' || word[0] == 'D') &&
         word.find_first_not_of("0123456789", 1) == std::string::npos;
}

// `4dF`, `4Omen`, `d%` and `DICE Omen`.
void refuse_misspelt_dice(Parser& parser) {
  const Span span = parser.peek().span;
  const std::string_view typed = parser.spelling();
  const std::size_t digits = typed.find_first_not_of("0123456789");
  if (typed == "d" && parser.spelling(1) == "%") parser.abandon(span, "write `d100`");
  if (parser.peek().kind == Token::Kind::invalid && digits > 0 && digits < typed.size() && typed[digits] != '.') {
    const std::string_view count = typed.substr(0, digits);
    const std::string_view die = typed.substr(digits);
    parser.abandon(span, die == "d" ? fmt::format("give the sides with no space, as in `{}d6`", count)
                         : die == "dF" || die == "df"
                             ? fmt::format("declare `die Fate {{ -1, 0, 1 }}`, and roll `{} Fate`", count)
                             : fmt::format("write `{} {}`, with a space", count, die));
  }
  const Token& next = parser.peek(1);
  if (parser.at_name() && !at_numbered_die(parser) && parser.at_name(1) && !next.starts_line && next.text[0] >= 'A' &&
      next.text[0] <= 'Z' && (parser.peek(2).starts_line || parser.at(";", 2) || parser.at("}", 2)))
    parser.abandon(span, fmt::format("put the number of dice in parentheses: `({}) {}`", typed, next.text));
}

// None of these begins a statement.
void refuse_other_words(Parser& parser) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> mends{{
      {" ! explode explodes open ace ",
       "for a die that is rolled again on its top face, write `exploding up to 20`, with "
       "the most that it can come to"},
      {" rerolling rerolls rerolled re ", "write `reroll <= 2`, or `reroll up to 1 by WHO`"},
      {" keeping take taking best worst highest lowest kh kl ", "write `keep highest 2`, or `keep lowest 2`"},
      {" drop dropping discard ", "say which dice are kept: for 4d6 without the lowest, write `4d6 keep highest 3`"},
      {" advantage disadvantage ", "write `2d20 keep highest 1`, or `2d20 keep lowest 1`"},
  }};
  if (parser.at_assignment() || parser.peek().starts_line) return;
  const std::string word = fmt::format(" {} ", parser.spelling(parser.at("with") ? 1 : 0));
  for (const auto& [words, mend] : mends) {
    if (words.find(word) != std::string_view::npos) parser.abandon(parser.peek().span, std::string(mend));
  }
}

void read_dice(Parser& parser, Roll& roll) {
  const Span start = parser.peek().span;
  refuse_misspelt_dice(parser);
  if (parser.at("(")) {
    roll.count = parser.primary();
  } else if (parser.peek().kind == Token::Kind::number) {
    roll.count = parser.add({.kind = Expr::Kind::number, .value = parser.take().number}, start);
  } else {
    roll.count = parser.tree().exprs.add(
        {.kind = Expr::Kind::number, .span = {start.file, start.begin, start.begin}, .value = 1});
  }
  if (at_numbered_die(parser)) {
    const std::string& word = parser.peek().text;
    const bool read = std::from_chars(&word[1], word.data() + word.size(), roll.sides).ec == std::errc();
    if (!read || roll.sides > static_cast<Value>(limits::sides))
      parser.abandon(parser.peek().span, beyond_limit(limits::sides, "sides on a die"));
    if (roll.sides < 1) parser.abandon(parser.peek().span, "a die needs at least one side");
  } else if (!parser.at_name() || parser.at_assignment() || (at_numbered_die(parser, 1) && !parser.at("=", 2))) {
    parser.expected("dice, such as `d6`, `2d6` or `(n) d6`");
  }
  roll.die = parser.name("a die");
}

// It takes no operator, so that `keep highest 2 + 1` cannot be taken for a sum of two dice and 1.
ExprId read_amount(Parser& parser, std::string_view what) {
  if (parser.at_assignment() || next_clause(parser) != no_clause || parser.at("}") || parser.at(";") ||
      parser.at("by") || parser.peek().starts_line)
    parser.expected(what);
  return parser.unary();
}

void read_clause(Parser& parser, DiceClause clause, Roll& roll) {
  parser.take();
  if (clause == reroll_each) {
    if (parser.peek().kind == Token::Kind::invalid)
      parser.abandon(parser.peek().span, "say which dice to reroll by a comparison, as in `reroll == 1`");
    if (!at_comparison(parser) && !parser.at("!="))
      parser.expected("which dice to reroll, as in `reroll <= 2`, `reroll == 1` or `reroll up to 1 by WHO`");
    roll.reroll_comparison = parser.take().text;
    roll.reroll_threshold = read_amount(parser, "a face, as in `reroll <= 2`");
  } else if (clause == reroll_picked) {
    parser.take();
    parser.expect("to");
    roll.rerolls = read_amount(parser, "how many dice, as in `reroll up to 1 by WHO`");
    roll.by = parser.chooser();
  } else if (clause == exploding) {
    const char* wanted = "the most that a die can come to, as in `exploding up to 20`";
    if (!parser.accept("up") || !parser.accept("to")) parser.expected(wanted);
    roll.cap = read_amount(parser, wanted);
  } else if (clause == keep) {
    if (parser.peek().kind == Token::Kind::number) {
      parser.abandon(
          parser.peek().span,
          fmt::format("say which dice are kept: write `keep highest {0}` or `keep lowest {0}`", parser.peek().text));
    }
    if (!parser.at("highest") && !parser.at("lowest")) parser.expected("`highest` or `lowest`, as in `keep highest 3`");
    roll.keeps_highest = parser.take().text == "highest";
    roll.kept = read_amount(parser, "how many dice to keep, as in `keep highest 1`");
  } else {
    if (!at_comparison(parser)) parser.expected("`<=`, `>=`, `==`, `<` or `>`");
    roll.comparison = parser.take().text;
    roll.threshold = parser.expression();
  }
}

void read_clauses(Parser& parser, Roll& roll) {
  DiceClause last = no_clause;
  for (DiceClause clause = next_clause(parser); clause != no_clause; clause = next_clause(parser)) {
    if (clause == last) parser.abandon(parser.peek().span, fmt::format("a roll takes one `{}`", clause_words[last]));
    if (last != no_clause && clause < last) {
      parser.abandon(parser.peek().span,
                     fmt::format("write `{} …` before `{} …`: dice are rerolled, then explode, then are kept, and then "
                                 "hit, and the words stand in that order",
                                 clause_words[clause], clause_words[last]));
    }
    read_clause(parser, clause, roll);
    last = clause;
  }
}

}  // namespace

Roll Parser::roll() {
  Roll result{declared_name("a name for the result")};
  expect("=");
  if (accept("for")) {
    result.binders = binders();
    expect(":");
  }
  const Span start = peek().span;
  read_dice(*this, result);
  read_clauses(*this, result);
  refuse_other_words(*this);
  if (result.threshold) return result;
  if (at_comparison(*this)) {
    abandon(peek().span,
            fmt::format("this could mean two things. To count the dice that pass, write `hitting {0} …`; to test "
                        "their sum, roll it first and then write `{1} {0} …`",
                        peek().text, result.name.text));
  }
  if (at("+") || at("-") || at("*") || at("/"))
    abandon(since(start), "a roll is dice alone: roll first, and work with the result in a `let`");
  return result;
}

Die Parser::die() {
  Die result{heading("a name for the die")};
  expect("{");
  items_until("}", [&] { result.faces.push_back(expression()); });
  return result;
}

}  // namespace ruleproof::syntax
