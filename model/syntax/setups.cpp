// Parses set-ups and examples.
#include "model/syntax/parser.h"

namespace ruleproof::syntax {

Setup Parser::setup() {
  Setup result{heading("a name for the " + word_), word_ == "example"};
  while (!accept("{")) {
    if (result.is_example && result.play.text.empty() && accept("of")) {
      result.play = name("the name of a play");
    } else if (result.from.text.empty() && accept("from")) {
      result.from = name("the name of a set-up");
    } else {
      expected("`{`");
    }
  }
  while (!accept("}")) {
    if (!accept(";")) setup_statement(result);
  }
  return result;
}

void Parser::setup_statement(Setup& setup) {
  if (at_assignment()) {
    setup.statements.emplace_back(assignment());
  } else if (at("add")) {
    setup.statements.emplace_back(add_units());
  } else if (at("move")) {
    setup.statements.emplace_back(read_move(*this));
  } else if (at("draw") || at("draws")) {
    abandon(peek().span,
            "a set-up leaves nothing to chance: place a card with `move`, and list what the run draws in `rolls`");
  } else if (!setup.is_example) {
    expected("`add`, an assignment or `}`");
  } else if (at("rolls") || at("picks")) {
    const bool rolls = take().text == "rolls";
    if (at(";") || at("}")) return;
    do {
      if (rolls) {
        setup.rolls.push_back(unary());
        continue;
      }
      ScriptPick& pick = setup.picks.emplace_back(ScriptPick{unary()});
      if (!accept("by")) continue;
      pick.chooser = at("outside") ? Name{"outside", take().span} : name("the name of a player");
    } while (accept(",") && !at("}"));
  } else if (at("expect") || at("ask")) {
    std::vector<ExprId>& list = take().text == "expect" ? setup.expects : setup.asks;
    list.push_back(expression());
  } else if (at("until")) {
    sentence(setup.until);
    setup.until.text = plain_symbols(setup.until.text);
  } else {
    expected("`add`, an assignment, `rolls`, `picks`, `expect`, `ask`, `until` or `}`");
  }
}

Add Parser::add_units() {
  const Span start = take().span;
  Add result;
  // With no `;`, only the name itself tells `add N Plane` from `add Plane` and the start of the next statement.
  const bool next_statement = at("add", 1) || at("rolls", 1) || at("picks", 1) || at("expect", 1) || at("ask", 1) ||
                              (at("move", 1) && at("from", 3)) || peek(2).kind == Token::Kind::string || at("=", 2) ||
                              at("[", 2) || at(".", 2);
  const bool counted_by_name = (at_name(1) && !next_statement) || at("+", 1) || at("-", 1) || at("*", 1) || at("(", 1);
  if (!at_name() || counted_by_name) result.count = expression();
  result.type = name("the name of a type of unit");
  if (accept("{")) {
    while (!accept("}")) {
      if (accept(",") || accept(";")) continue;
      Name field = name("the name of a field");
      expect(":");
      result.fields.emplace_back(std::move(field), expression());
    }
  }
  result.span = since(start);
  return result;
}

}  // namespace ruleproof::syntax
