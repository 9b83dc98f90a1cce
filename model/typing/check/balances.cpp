// `balance`.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

OutcomeId need_outcome(Context& c, const syntax::Name& name) {
  std::vector<std::string> names;
  for (const OutcomeId id : c.book.outcomes.ids()) {
    names.push_back(c.book.outcomes[id].name);
    if (names.back() != name.text) continue;
    refer(c, name, c.book.outcomes[id].span);
    return id;
  }
  if (const Symbol* symbol = find_symbol(c, name.text)) {
    c.mistakes.add(name.span, fmt::format("`{0}` is {1}, but a balance is about an outcome: declare one, as in "
                                          "`outcome NAME: {0}`",
                                          name.text, describe(c, *symbol)));
  } else {
    unknown_name(c, name, "outcome", names);
  }
  return {};
}

void check_measure(Context& c, const syntax::Balance& text, Balance& balance) {
  const Type type = c.book.exprs[c.book.outcomes[balance.outcome].value].type;
  balance.is_chance = text.compared || type.kind == TypeKind::boolean;
  if (text.compared) {
    balance.comparison = operator_named(text.comparison);
    balance.compared = constant_of(c, text.compared, type).value_or(0);
  }
  const bool is_equality = balance.comparison == Op::equal || balance.comparison == Op::not_equal;
  if (type.kind == TypeKind::enumeration && !is_equality) {
    c.mistakes.add(text.outcome.span, fmt::format("the values of an enum have no mean and no order: write `{} == {}`",
                                                  text.outcome.text, c.book.enums[type.enumeration].values.front()));
    balance.is_chance = true;
  }
}

void check_range(Context& c, const syntax::Balance& text, Balance& balance) {
  const auto value = [](syntax::Balance::Bound bound) { return bound.percent ? bound.value / 100 : bound.value; };
  balance.least = value(text.least);
  balance.most = value(text.most);
  const auto lacks_sign = [](syntax::Balance::Bound bound) { return !bound.percent && bound.value > 1; };
  if (!balance.is_chance && (text.least.percent || text.most.percent)) {
    c.mistakes.add(text.range,
                   fmt::format("`{0}` is a number, so this is about its mean: leave out the `%`, or promise a "
                               "chance, as in `{0} >= 1 in 45%..55%`",
                               text.outcome.text));
  } else if (balance.is_chance && (lacks_sign(text.least) || lacks_sign(text.most))) {
    c.mistakes.add(text.range, fmt::format("this is a chance: write `{}%..{}%`", text.least.value, text.most.value));
  } else if (balance.is_chance && (balance.least < 0 || balance.most > 1)) {
    c.mistakes.add(text.range, "a chance lies between 0% and 100%");
  } else if (balance.least > balance.most) {
    c.mistakes.add(text.range, "write the lower end of the range first");
  }
}

// A player raises the figure, unless the outcome itself is against them.
void check_best_for(Context& c, syntax::ExprId player, Balance& balance) {
  const Expr who = c.book.exprs[infer(c, player)];
  if (who.type.kind == TypeKind::unknown) return;
  if (who.type.kind != TypeKind::enumeration || who.op != Op::constant)
    return c.mistakes.add(who.span, "best play is for one player: name a value of an enum");
  Aim wish{who.type.enumeration, who.value};
  for (const Aim& aim : c.book.outcomes[balance.outcome].aims) {
    if (aim.enumeration == wish.enumeration && aim.player == wish.player && !balance.comparison) wish = aim;
  }
  balance.best_for = wish;
}

void check_play(Context& c, const syntax::Property& text, Balance& balance) {
  const Outcome& outcome = c.book.outcomes[balance.outcome];
  const auto example = std::ranges::find(c.book.examples, balance.setup, &Example::name);
  balance.play = !text.play.text.empty()            ? need_play(c, text.play)
                 : outcome.play                     ? outcome.play
                 : example != c.book.examples.end() ? example->play
                 : c.book.plays.size() == 1         ? c.book.plays[0]
                                                    : RoutineId();
  if (!balance.play && text.play.text.empty()) {
    c.mistakes.add(text.name.span, fmt::format("this book has several plays: say which one, as in `balance {} of {}`",
                                               text.name.text, c.book.routines[c.book.plays[0]].name));
  } else if (balance.play && outcome.play && balance.play != outcome.play) {
    c.mistakes.add(text.balance.outcome.span,
                   fmt::format("`{}` is an outcome of `{}` alone", outcome.name, c.book.routines[outcome.play].name));
  }
}

}  // namespace

void check_balance(Context& c, Symbol& symbol) {
  const syntax::Property& text = c.tree.properties[symbol.index];
  const Entered entered(c, &symbol);
  Balance balance{declared(c, text)};
  balance.setup = text.balance.setup.text;
  if (!balance.setup.empty()) need(c, text.balance.setup, Symbol::Kind::setup, "set-up");
  balance.outcome = need_outcome(c, text.balance.outcome);
  if (!balance.outcome) return;
  check_play(c, text, balance);
  check_measure(c, text.balance, balance);
  check_range(c, text.balance, balance);
  if (text.balance.best_for) check_best_for(c, text.balance.best_for, balance);
  c.book.balances.push_back(std::move(balance));
}

}  // namespace ruleproof::typed::checking
