// Parses expressions, domains, types and binders.
#include <array>

#include "model/base/limits.h"
#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

constexpr std::array<Operator, 14> core_operators{{{"implies", implication},
                                                   {"or", disjunction},
                                                   {"and", conjunction},
                                                   {"==", comparison},
                                                   {"!=", comparison},
                                                   {"<", comparison},
                                                   {"<=", comparison},
                                                   {">", comparison},
                                                   {">=", comparison},
                                                   {"in", comparison, "", true},
                                                   {"+", addition},
                                                   {"-", addition},
                                                   {"*", product},
                                                   {"/", product}}};

}  // namespace

ExprId Parser::add(Expr expr, Span start) {
  expr.span = since(start);
  for (const ExprId arg : expr.args) expr.height = std::max(expr.height, tree_.exprs[arg].height + 1);
  if (expr.height > limits::chain_depth) {
    mistakes_.give_up(previous_, beyond_limit(limits::chain_depth, "levels of nesting in a chain of operators"));
  }
  if (tree_.exprs.size() >= 2 * limits::nodes)
    mistakes_.give_up(previous_, beyond_limit(limits::nodes, "lowered nodes"));
  return tree_.exprs.add(std::move(expr));
}

ExprId Parser::expression() {
  const Level level(*this);
  return binary(implication);
}

const Operator* Parser::next_operator() {
  const std::string_view word = peek().kind == Token::Kind::string ? std::string_view() : peek().text;
  for (const Operator& op : sugar_.operators) {
    if (op.word == word && (op.second_word.empty() || at(op.second_word, 1))) return &op;
  }
  for (const Operator& op : core_operators) {
    if (op.word == word) return &op;
  }
  return nullptr;
}

// Reads operators of this precedence and tighter.
ExprId Parser::binary(int level) {
  const Span start = peek().span;
  ExprId left;
  if (level <= negation && accept("not")) {
    const Level inner(*this);
    left = add({.kind = Expr::Kind::unary, .name = {"not", start}, .args = {binary(negation)}}, start);
  } else {
    left = unary();
  }
  for (const Operator* found = next_operator(); found != nullptr && found->precedence >= level;
       found = next_operator()) {
    const Token first = take();
    Name op{first.text, first.span};
    if (!found->second_word.empty()) op = {first.text + " " + take().text, since(first.span)};
    const Level chain(*this, true);
    const int tighter = found->precedence == implication ? implication : found->precedence + 1;
    const ExprId right = found->takes_domain ? domain() : binary(tighter);
    if (const Operator* next = next_operator();
        found->precedence == comparison && next != nullptr && next->precedence == comparison) {
      abandon(peek().span, "comparisons cannot be chained: write `a < b and b < c`");
    }
    left = add({.kind = Expr::Kind::binary, .name = std::move(op), .args = {left, right}}, start);
  }
  return left;
}

ExprId Parser::domain() {
  const Span start = peek().span;
  if (accept("{")) {
    Expr list{.kind = Expr::Kind::list};
    items_until("}", [&] { list.args.push_back(expression()); });
    return add(std::move(list), start);
  }
  const ExprId lo = binary(addition);
  if (!accept("..")) return lo;
  return add({.kind = Expr::Kind::range, .args = {lo, binary(addition)}}, start);
}

ExprId Parser::type() {
  const Span start = peek().span;
  if (!at_name() && peek().kind != Token::Kind::number && !at("-") && !at("(")) expected("a type");
  const ExprId base = domain();
  return accept("?") ? add({.kind = Expr::Kind::optional, .args = {base}}, start) : base;
}

ExprId Parser::unary() {
  const Span start = peek().span;
  if (accept("-")) {
    const Level level(*this);
    return add({.kind = Expr::Kind::unary, .name = {"-", start}, .args = {unary()}}, start);
  }
  ExprId value = primary();
  while (true) {
    if (accept("[")) {
      const ExprId index = expression();
      if (at(",")) abandon(peek().span, "each index has brackets of its own: write `a[i][j]`");
      expect("]");
      value = add({.kind = Expr::Kind::index, .args = {value, index}}, start);
    } else if (accept(".")) {
      // `Hex.0503`
      const bool digits = peek().kind == Token::Kind::number;
      Name field = digits ? Name{take().text, previous_} : name("the name of a field");
      value = add({.kind = Expr::Kind::field, .name = std::move(field), .args = {value}}, start);
    } else {
      return value;
    }
  }
}

ExprId Parser::primary() {
  const Span start = peek().span;
  if (peek().kind == Token::Kind::number) {
    const Token digits = take();
    const Value value = digits.number;
    if (at_name() && peek().span.begin == previous_.end) {
      abandon(start,
              "an expression cannot roll dice: write `roll x = " + std::to_string(value) + peek().text + "` first");
    }
    return add({.kind = Expr::Kind::number, .value = value, .name = {digits.text, start}}, start);
  }
  if (at("true") || at("false")) return add({.kind = Expr::Kind::boolean, .value = take().text == "true"}, start);
  if (accept("none")) return add({.kind = Expr::Kind::none}, start);
  if (at("if")) return conditional();
  if (accept("#")) {
    if (peek().kind != Token::Kind::number) expected("the number of a unit");
    return add({.kind = Expr::Kind::unit_number, .value = take().number}, start);
  }
  if (accept("(")) {
    ExprId inner = expression();
    if (accept("..")) inner = add({.kind = Expr::Kind::range, .args = {inner, expression()}}, start);
    expect(")");
    // The span takes in the brackets, so that the text of any expression can be quoted or replaced as a whole.
    tree_.exprs[inner].span = since(start);
    return inner;
  }
  if (!at_name()) expected("a value");
  if (const auto read = reader_in(sugar_.values)) {
    if (const ExprId value = read(*this)) return value;
  }
  if (at("(", 1)) return call();
  return add({.kind = Expr::Kind::name, .name = name("a value")}, start);
}

ExprId Parser::conditional() {
  const Span start = take().span;
  const ExprId condition = expression();
  expect("then");
  const ExprId then = expression();
  expect("else");
  const Level chain(*this, true);
  return add({.kind = Expr::Kind::conditional, .args = {condition, then, binary(implication)}}, start);
}

ExprId Parser::call() {
  const bool folds =
      at("count") || at("all") || at("some") || at("sum") || ((at("min") || at("max")) && colon_follows(2, false));
  const bool quantifier = folds && at_name(2) && at("in", at_words(3) ? 5 : 3);
  Expr expr{.kind = quantifier ? Expr::Kind::quantifier : Expr::Kind::call, .name = name("a name")};
  const Span start = expr.name.span;
  if (quantifier) {
    expect("(");
    expr.binders = binders();
    if (accept(":")) expr.args = {expression()};
    expect(")");
  } else {
    expr.args = arguments();
  }
  return add(std::move(expr), start);
}

std::vector<ExprId> Parser::arguments() {
  std::vector<ExprId> args;
  if (accept("(")) items_until(")", [&] { args.push_back(expression()); });
  return args;
}

Binders Parser::binders() {
  Binders result;
  do {
    if (!result.list.empty() && at(")")) break;
    if (result.list.size() >= limits::depth)
      mistakes_.give_up(peek().span, beyond_limit(limits::depth, "levels of nesting"));
    Name bound = declared_name("a name");
    expect("in");
    const Level level(*this);
    result.list.push_back({std::move(bound), domain()});
  } while (accept(","));
  if (accept("where")) result.where = expression();
  return result;
}

}  // namespace ruleproof::syntax
