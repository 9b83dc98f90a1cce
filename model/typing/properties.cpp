// Properties, outcomes, mirrors and `accept`.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/findings/kinds.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

void Checker::check_outcome(const syntax::Property& text, RoutineId play) {
  Outcome outcome{declared(text), play, infer(text.condition)};
  const Expr value = book_.exprs[outcome.value];
  if (value.type.kind == TypeKind::unit) {
    mistakes_.add(value.span, "an outcome is a number, an enum value, or true or false, and not a unit");
  } else if (value.type.kind == TypeKind::enumeration && !text.aims.empty()) {
    mistakes_.add(value.span, "the values of an enum have no order, so nobody can want this high or low: use `==`");
  }
  for (const syntax::Aim& aim : text.aims) {
    const Expr who = book_.exprs[infer(aim.player)];
    const auto same = [&](const Aim& other) {
      return other.enumeration == who.type.enumeration && other.player == who.value;
    };
    if (who.type.kind == TypeKind::unknown) continue;
    if (who.type.kind != TypeKind::enumeration || who.op != Op::constant) {
      mistakes_.add(who.span, "an outcome is for or against one player: name a value of an enum");
    } else if (std::any_of(outcome.aims.begin(), outcome.aims.end(), same)) {
      mistakes_.add(who.span, fmt::format("this outcome already says what `{}` wants", sources_.quote(who.span)));
    } else {
      outcome.aims.push_back({who.type.enumeration, who.value, aim.high});
    }
  }
  book_.outcomes.add(std::move(outcome));
}

void Checker::check_property(Symbol& symbol) {
  const syntax::Property& text = tree_.properties[symbol.index];
  const Entered entered(*this, &symbol);
  const RoutineId play = need_play(text.play);
  if (text.word == "outcome") return check_outcome(text, play);
  Property property{declared(text)};
  property.play = play;
  property.kind = text.word == "always"     ? Property::Kind::always
                  : text.word == "possible" ? Property::Kind::possible
                  : text.word == "leads"    ? Property::Kind::leads_to
                                            : Property::Kind::can_reach;
  if (!text.moment.empty()) {
    property.moment = text.moment == "before" ? Property::Moment::before : Property::Moment::after;
    property.routine = need_stage(text.routine);
    // With no step there are no parameters, and each use of one would be told of as a further mistake.
    if (!property.routine) return;
    scope_.locals = book_.routines[property.routine].params;
    scope_.old_allowed = property.moment == Property::Moment::after;
  }
  property.params = resolve_params(text.params);
  for (const LocalId param : property.params) {
    if (book_.locals[param].type.open)
      mistakes_.add(book_.locals[param].span, "the parameters of a `whenever` need bounds: give a range");
  }
  property.condition = condition(text.condition);
  property.goal = condition(text.goal);
  book_.properties.add(std::move(property));
}

std::optional<Mirror::Side> Checker::mirror_side(const syntax::Name& name) {
  const Symbol* symbol = find(name.text);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::def) return DefId(symbol->index);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::ruling) return RulingId(symbol->index);
  symbol = need(name, Symbol::Kind::routine, "step, phase, def or ruling");
  if (symbol == nullptr) return std::nullopt;
  return RoutineId(symbol->index);
}

void Checker::check_mirror(const syntax::Mirror& text) {
  const std::optional<Mirror::Side> a = mirror_side(text.a);
  const std::optional<Mirror::Side> b = mirror_side(text.b);
  if (!a || !b) return;
  if (std::holds_alternative<RoutineId>(*a) != std::holds_alternative<RoutineId>(*b)) {
    mistakes_.add(text.b.span, fmt::format("`{}` is {} and `{}` is {}, so they cannot mirror each other", text.a.text,
                                           describe(*find(text.a.text)), text.b.text, describe(*find(text.b.text))));
  }
  Mirror mirror{declared(text), *a, *b};
  for (const auto& [first, second] : text.swaps) check_swap(mirror, first, second);
  mirror.when = condition(text.when);
  for (const syntax::Name& name : text.except) mirror.except.push_back(need_stage(name));
  book_.mirrors.push_back(std::move(mirror));
}

void Checker::check_swap(Mirror& mirror, syntax::ExprId first, syntax::ExprId second) {
  // `fuel`, or `Plane.fuel`.
  auto variable = [&](syntax::ExprId id) {
    const syntax::Expr& text = tree_.exprs[id];
    const bool field = text.kind == syntax::Expr::Kind::field;
    const Symbol* symbol = find(field ? tree_.exprs[text.args[0]].name.text : text.name.text);
    if (symbol == nullptr || symbol->kind != (field ? Symbol::Kind::units : Symbol::Kind::variable))
      return VariableId();
    return field ? find_field(UnitTypeId(symbol->index), text.name) : VariableId(symbol->index);
  };
  const Span span = tree_.exprs[first].span;
  const char* twice = "each value or variable can be swapped with just one other";
  if (const VariableId a = variable(first), b = variable(second); a && b) {
    auto same = [&](const Type& x, const Type& y) { return compatible(x, y) && x.range == y.range; };
    const Variable& x = book_.variables[a];
    const Variable& y = book_.variables[b];
    if (!compatible(x.type, y.type) ||
        !std::equal(x.indexes.begin(), x.indexes.end(), y.indexes.begin(), y.indexes.end(), same)) {
      mistakes_.add(span, fmt::format("`{}` and `{}` have different types, so they cannot be swapped", x.name, y.name));
    }
    for (const auto& [c, d] : mirror.variables) {
      if (a == c || a == d || b == c || b == d) mistakes_.add(span, twice);
    }
    mirror.variables.emplace_back(a, b);
    return;
  }
  Type type = common_enum({first, second});
  const std::vector<ExprId> values = infer_alike({first, second}, type);
  const Expr& a = book_.exprs[values[0]];
  const Expr& b = book_.exprs[values[1]];
  if (a.type.kind == TypeKind::unknown || b.type.kind == TypeKind::unknown) return;
  if (type.kind != TypeKind::enumeration || a.op != Op::constant || b.op != Op::constant) {
    return mistakes_.add(span, "a mirror swaps two values of one enum, or two variables");
  }
  for (const Mirror::ValueSwap& other : mirror.values) {
    const bool shared = a.value == other.a || a.value == other.b || b.value == other.a || b.value == other.b;
    if (shared && other.enumeration == type.enumeration) mistakes_.add(span, twice);
  }
  mirror.values.push_back({type.enumeration, a.value, b.value});
}

void Checker::check_accept(const syntax::Accept& text) {
  const std::string kind = text.id.substr(0, text.id.find(':'));
  if (!kind_named(kind)) {
    std::vector<std::string> kinds;
    for (const KindInfo& known : all_kinds()) kinds.emplace_back(known.name);
    const std::string meant = closest(kind, kinds);
    mistakes_.add(text.span, fmt::format("an id begins with a kind of finding, and `{}` is none{}", kind,
                                         meant.empty() ? "" : "; did you mean `" + meant + "`?"));
  }
  book_.accepts.push_back({text.span, text.id, text.reason});
}

}  // namespace ruleproof::typed
