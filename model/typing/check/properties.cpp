// Properties, outcomes and `accept`.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/findings/kinds.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

void check_outcome(Context& c, const syntax::Property& text, RoutineId play) {
  Outcome outcome{declared(c, text), play, infer(c, text.condition)};
  const Expr value = c.book.exprs[outcome.value];
  if (value.type.kind == TypeKind::unit) {
    c.mistakes.add(value.span, "an outcome is a number, an enum value, or true or false, and not a unit");
  } else if (value.type.kind == TypeKind::enumeration && !text.aims.empty()) {
    c.mistakes.add(value.span, "the values of an enum have no order, so nobody can want this high or low: use `==`");
  }
  for (const syntax::Aim& aim : text.aims) {
    const Expr who = c.book.exprs[infer(c, aim.player)];
    const auto same = [&](const Aim& other) {
      return other.enumeration == who.type.enumeration && other.player == who.value;
    };
    if (who.type.kind == TypeKind::unknown) continue;
    if (who.type.kind != TypeKind::enumeration || who.op != Op::constant) {
      c.mistakes.add(who.span, "an outcome is for or against one player: name a value of an enum");
    } else if (std::any_of(outcome.aims.begin(), outcome.aims.end(), same)) {
      c.mistakes.add(who.span, fmt::format("this outcome already says what `{}` wants", c.sources.quote(who.span)));
    } else {
      outcome.aims.push_back({who.type.enumeration, who.value, aim.high});
    }
  }
  check_sentence(c, text, value.type);
  c.book.outcomes.add(std::move(outcome));
}

}  // namespace

void check_property(Context& c, Symbol& symbol) {
  const syntax::Property& text = c.tree.properties[symbol.index];
  if (text.word == "balance") return;
  const Entered entered(c, &symbol);
  const RoutineId play = need_play(c, text.play);
  if (text.word == "outcome") return check_outcome(c, text, play);
  Property property{declared(c, text)};
  property.play = play;
  property.kind = text.word == "always"     ? Property::Kind::always
                  : text.word == "possible" ? Property::Kind::possible
                  : text.word == "leads"    ? Property::Kind::leads_to
                                            : Property::Kind::can_reach;
  if (!text.moment.empty()) {
    property.moment = text.moment == "before" ? Property::Moment::before : Property::Moment::after;
    property.routine = need_stage(c, text.routine);
    // With no step there are no parameters, and each use of one would be told of as a further mistake.
    if (!property.routine) return;
    c.scope.locals = c.book.routines[property.routine].params;
    c.scope.old_allowed = property.moment == Property::Moment::after;
  }
  property.params = resolve_params(c, text.params);
  for (const LocalId param : property.params) {
    if (c.book.locals[param].type.open)
      c.mistakes.add(c.book.locals[param].span, "the parameters of a `whenever` need bounds: give a range");
  }
  property.condition = condition(c, text.condition);
  property.goal = condition(c, text.goal);
  check_sentence(c, text);
  c.book.properties.add(std::move(property));
}

Check check(Context& c, const syntax::Check& text, Span /*span*/) {
  const Symbol* other = find_symbol(c, text.heading.name.text);
  if (other != nullptr && other->kind == Symbol::Kind::property) {
    c.mistakes.add(text.heading.name.span,
                   fmt::format("the name `{}` is already taken by {}", text.heading.name.text, describe(c, *other)));
  }
  Property property{declared(c, text.heading), Property::Kind::check};
  property.condition = condition(c, text.condition);
  check_sentence(c, text.heading);
  return {c.book.properties.add(std::move(property))};
}

void check_finding_id(Context& c, const std::string& id, Span span) {
  const std::string kind = id.substr(0, id.find(':'));
  if (!kind_named(kind)) {
    std::vector<std::string> kinds;
    for (const KindInfo& known : all_kinds()) kinds.emplace_back(known.name);
    const std::string meant = closest(kind, kinds);
    c.mistakes.add(span, fmt::format("an id begins with a kind of finding, and `{}` is none{}", kind,
                                     meant.empty() ? "" : "; did you mean `" + meant + "`?"));
  }
}

void check_accept(Context& c, const syntax::Accept& text) {
  check_finding_id(c, text.id, text.span);
  c.book.accepts.push_back({text.span, text.id, text.reason});
}

}  // namespace ruleproof::typed::checking
