// Parses the statements of plays, phases, steps and procedures.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/syntax/habits.h"
#include "model/syntax/parser.h"

namespace ruleproof::syntax {

Block Parser::block() {
  const Level level(*this);
  marks();
  const Span opening = peek().span;
  expect("{");
  const std::size_t braces = open_braces_;
  Block body;
  while (!accept("}")) {
    if (accept(";")) continue;
    if (peek().kind == Token::Kind::end || at_declaration(true)) {
      if (peek().kind == Token::Kind::end) {
        mistakes_.add(opening, "this `{` is never closed");
      } else {
        mistakes_.add(peek().span,
                      fmt::format("`{}` cannot stand inside a body: is a `}}` missing above?", peek().text));
      }
      open_braces_ = braces - 1;
      break;
    }
    const Span start = peek().span;
    const std::size_t names_before = names_read_.size();
    try {
      with_marks([&] { statement(body); });
    } catch (const Abandon&) {
      recover(start, braces, names_before);
    }
  }
  return body;
}

void Parser::statement(Block& into) {
  refuse_stray_words();
  quiet();
  const Span start = peek().span;
  if (tree_.stmts.size() >= limits::nodes) mistakes_.give_up(start, beyond_limit(limits::nodes, "lowered nodes"));
  const auto add_statement = [&](Stmt::What what) { into.push_back(tree_.stmts.add({since(start), std::move(what)})); };
  if (at("choose") && at("together", 1) && at("{", 2)) return choose_together(into);
  const auto read = reader_in(sugar_.statements);
  if (read == nullptr || at_assignment()) return add_statement(core_statement());
  for (Stmt::What& what : read(*this)) add_statement(std::move(what));
}

Stmt::What Parser::core_statement() {
  const Span start = peek().span;
  if (at_assignment()) return assignment();
  if (at("let") || at("var")) return let();
  if (accept("if")) return if_statement();
  if (accept("for")) return For{binders(), block()};
  if (at("repeat") || at("while")) return Loop{take().text == "repeat", expression(), block()};
  if (accept("do")) return Do{name("the name of a phase, step or procedure"), arguments()};
  if (at("break") || at("return") || at("stop")) return Jump{take().text};
  if (at("goto")) return Jump{take().text, name("the name of a step or phase")};
  if (accept("any")) return any_order();
  if (accept("choose")) {
    if (at("by") || at("{")) return choose_among_options();
    return pick();
  }
  if (accept("roll")) {
    if (at("in", at_words(1) ? 3 : 1)) return Pick{.binders = binders(), .random = true};
    return roll();
  }
  if (accept("check")) {
    Check check{heading("a name for the check")};
    expect(":");
    check.condition = expression();
    words(check.heading);
    check.heading.whole = since(start);
    return check;
  }
  if (at("phase") || at("step")) {
    list(Listed::Role::inline_stage);
    word_ = take().text;
    Routine inner = routine();
    if (!inner.params.empty()) {
      mistakes_.add(inner.name.span,
                    "a phase or step with parameters cannot stand inline: declare it outside, and `do` it here");
    }
    words(inner);
    inner.is_inline = true;
    inner.whole = since(start);
    tree_.routines.push_back(std::move(inner));
    return Inline{tree_.routines.size() - 1};
  }
  if (!at_name()) expected("a statement");
  std::vector<std::string> words{"let",  "var",  "for",    "repeat", "while", "do",    "break", "return",
                                 "stop", "goto", "choose", "roll",   "check", "phase", "step"};
  for (const auto& entry : sugar_.statements) words.push_back(entry.first);
  const std::string meant = closest(peek().text, words);
  const std::string mend(mend_for_statement(peek().text, peek(1).text));
  const std::string hint = !mend.empty()    ? mend
                           : !meant.empty() ? "did you mean `" + meant + "`?"
                                            : "to run a step, write `do " + peek().text + "`";
  abandon(start, fmt::format("`{}` does not begin a statement; {}", peek().text, hint));
}

bool Parser::at_assignment() {
  return at("#") || (at_name() && (at("=", 1) || at("+=", 1) || at("-=", 1) || at("[", 1) || at(".", 1)));
}

Assign Parser::assignment() {
  const ExprId target = unary();
  if (!at("=") && !at("+=") && !at("-=")) expected("`=`, `+=` or `-=`");
  return {target, take().text, expression()};
}

Let Parser::let() {
  const bool changeable = take().text == "var";
  Let result{.name = declared_name("a name"), .changeable = changeable};
  if (changeable || at(":")) {
    if (!accept(":")) expected("a `:` and a type, such as `0..6`");
    result.type = type();
  }
  expect("=");
  result.value = expression();
  return result;
}

If Parser::if_statement() {
  If result{expression(), block()};
  if (!accept("else")) return result;
  const Level chain(*this, true);
  if (at("if")) {
    statement(result.otherwise);
  } else {
    result.otherwise = block();
  }
  return result;
}

ExprId Parser::chooser() { return accept("by") ? expression() : ExprId(); }

Option Parser::option() {
  Option result{heading("a name for the option")};
  if (accept("when")) result.when = expression();
  words(result.heading);
  return result;
}

Choose Parser::choose_among_options() {
  Choose result{chooser()};
  expect("{");
  while (!accept("}")) {
    if (accept(";") || accept(",")) continue;
    with_marks([&] {
      const Span start = peek().span;
      if (!accept("option")) expected("`option` or `}`");
      Option next = option();
      next.body = block();
      words(next.heading);
      next.heading.whole = since(start);
      result.options.push_back(std::move(next));
    });
  }
  return result;
}

AnyOrder Parser::any_order() {
  expect("order");
  AnyOrder result{chooser()};
  if (accept("for")) result.binders = binders();
  result.body = block();
  return result;
}

}  // namespace ruleproof::syntax
