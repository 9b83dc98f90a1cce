// Reads `cards`, `pile`, `draw` and `move`. Cards are an enum and a pile is a variable, each with a little more to it.
// `draw c from A to B` stands for a pick by chance among the cards of A, and then `move c from A to B`.
#include <fmt/core.h>

#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

std::vector<Copies> read_copies(Parser& parser) {
  std::vector<Copies> list;
  parser.expect("{");
  parser.items_until("}", [&] {
    if (parser.peek().kind == Token::Kind::number && parser.at_name(1)) {
      const std::size_t card = parser.at("x", 1) && parser.at_name(2) ? 2 : 1;
      parser.abandon(parser.peek().span, fmt::format("the number of copies follows the card: write `{}: {}`",
                                                     parser.peek(card).text, parser.peek().number));
    }
    Copies& next = list.emplace_back(Copies{parser.declared_name("the name of a card")});
    if (parser.accept(":")) {
      next.count = parser.expression();
      parser.called(next.card);
    } else if (parser.at("=") || parser.at("*") || parser.peek().kind == Token::Kind::number) {
      parser.expected(fmt::format("a `:` and the number of copies, as in `{}: 4`", next.card.text));
    }
  });
  return list;
}

void read_cards(Parser& parser) {
  const Span start = parser.take().span;
  Enum cards{parser.heading("a name for the cards, such as `Card`"), "cards"};
  for (Copies& copies : read_copies(parser)) {
    cards.values.push_back(std::move(copies.card));
    cards.copies.push_back(copies.count);
  }
  parser.words(cards);
  cards.whole = parser.since(start);
  parser.tree().enums.push_back(std::move(cards));
}

void read_pile(Parser& parser) {
  const Span start = parser.take().span;
  Variable pile{parser.heading("a name for the pile"), parser.indexes()};
  pile.is_pile = true;
  parser.late_citation(pile);
  if (!parser.accept(":"))
    parser.expected(fmt::format("a `:` and the name of its cards, as in `pile {}: Card`", pile.name.text));
  pile.type = parser.type();
  parser.words(pile);
  if (parser.accept("=")) {
    if (parser.at("any")) {
      parser.abandon(parser.peek().span, "a pile cannot start as `any`: start the deck as `all`, and deal with `draw`");
    }
    pile.holds_all = parser.accept("all");
    if (!pile.holds_all && !parser.at("{")) parser.expected("`all`, or cards in braces");
    if (!pile.holds_all) pile.holds = read_copies(parser);
  }
  parser.words(pile);
  pile.must_clear_by = parser.must_clear();
  parser.words(pile);
  pile.whole = parser.since(start);
  parser.tree().variables.push_back(std::move(pile));
}

// Many books have a step of one of these names.
[[noreturn]] void refuse_form(Parser& parser, const Token& word, std::string_view form) {
  parser.abandon(word.span, fmt::format("{}; to run a step, write `do {}`", form, word.text));
}

void refuse_number(Parser& parser, std::string_view one) {
  if (parser.peek().kind != Token::Kind::number) return;
  parser.abandon(parser.peek().span,
                 fmt::format("cards go one at a time: write `repeat {} {{ {} }}`", parser.peek().number, one));
}

ExprId read_destination(Parser& parser, std::string_view otherwise) {
  if (parser.at("into") || parser.at("onto") || parser.at("->"))
    parser.abandon(parser.peek().span, fmt::format("write `to` in place of `{}`", parser.peek().text));
  if (!parser.accept("to")) parser.expected(fmt::format("`to` and the pile that the card goes to{}", otherwise));
  return parser.unary();
}

std::vector<Stmt::What> read_draw(Parser& parser) {
  const Token word = parser.take();
  refuse_number(parser, "draw c from … to …");
  if (!parser.at_name() || !parser.at("from", parser.at("called", 1) ? 3 : 1))
    refuse_form(parser, word, "a draw names its card and two piles, as in `draw c from deck to hand`");
  const Name card = parser.declared_name("a name for the card");
  const ExprId drawn = parser.tree().exprs.add({.kind = Expr::Kind::name, .span = card.span, .name = card});
  parser.take();
  const ExprId from = parser.unary();
  const ExprId to = read_destination(parser, ", which may be the one that it came from");
  return {Pick{.binders = {{{card, from}}}, .random = true, .drawn = true}, Move{drawn, from, to, true}};
}

std::vector<Stmt::What> read_move_statement(Parser& parser) { return {read_move(parser)}; }

std::vector<Stmt::What> read_shuffle(Parser& parser) {
  refuse_form(parser, parser.take(),
              "a pile is in no order, so it needs no shuffling: to shuffle cards in, write `move all from … to …`");
}

}  // namespace

Move read_move(Parser& parser) {
  constexpr std::string_view form = "a move names a card, or `all`, and two piles, as in `move c from hand to spent`";
  const Token word = parser.take();
  refuse_number(parser, "move … from … to …");
  const bool value_follows = parser.at_name() || parser.at("if") || (parser.at("(") && !parser.at(")", 1));
  if (!value_follows || (parser.peek().starts_line && !parser.at("from", 1))) refuse_form(parser, word, form);
  if (parser.at("(") && parser.at(",", 2)) refuse_form(parser, word, form);
  const ExprId card = parser.expression();
  if (!parser.accept("from")) refuse_form(parser, word, form);
  return {card, parser.unary(), read_destination(parser, "")};
}

void add_cards(Sugar& sugar) {
  sugar.declarations["cards"] = read_cards;
  sugar.declarations["pile"] = read_pile;
  sugar.statements["draw"] = read_draw;
  sugar.statements["move"] = read_move_statement;
  sugar.statements["shuffle"] = read_shuffle;
}

}  // namespace ruleproof::syntax
