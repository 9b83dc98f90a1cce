// `mirror`.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

std::optional<Mirror::Side> mirror_side(Context& c, const syntax::Name& name) {
  const Symbol* symbol = find_symbol(c, name.text);
  if (symbol != nullptr) refer(c, name, *symbol);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::def) return DefId(symbol->index);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::ruling) return RulingId(symbol->index);
  symbol = need(c, name, Symbol::Kind::routine, "step, phase, def or ruling");
  if (symbol == nullptr) return std::nullopt;
  return RoutineId(symbol->index);
}

void check_swap(Context& c, Mirror& mirror, syntax::ExprId first, syntax::ExprId second) {
  // `fuel`, or `Plane.fuel`.
  auto variable = [&](syntax::ExprId id) {
    const syntax::Expr& text = c.tree.exprs[id];
    const bool field = text.kind == Written::field;
    const syntax::Name& name = field ? c.tree.exprs[text.args[0]].name : text.name;
    const Symbol* symbol = find_symbol(c, name.text);
    if (symbol == nullptr || symbol->kind != (field ? Symbol::Kind::units : Symbol::Kind::variable))
      return VariableId();
    refer(c, name, *symbol);
    return field ? find_field(c, UnitTypeId(symbol->index), text.name) : VariableId(symbol->index);
  };
  const Span span = c.tree.exprs[first].span;
  const char* twice = "each value or variable can be swapped with just one other";
  if (const VariableId a = variable(first), b = variable(second); a && b) {
    auto same = [&](const Type& x, const Type& y) { return compatible(x, y) && x.range == y.range; };
    const Variable& x = c.book.variables[a];
    const Variable& y = c.book.variables[b];
    if (!compatible(x.type, y.type) ||
        !std::equal(x.indexes.begin(), x.indexes.end(), y.indexes.begin(), y.indexes.end(), same)) {
      c.mistakes.add(span,
                     fmt::format("`{}` and `{}` have different types, so they cannot be swapped", x.name, y.name));
    }
    for (const auto& [one, other] : mirror.variables) {
      if (a == one || a == other || b == one || b == other) c.mistakes.add(span, twice);
    }
    mirror.variables.emplace_back(a, b);
    return;
  }
  Type type = common_enum(c, {first, second});
  const std::vector<ExprId> values = infer_alike(c, {first, second}, type);
  const Expr& a = c.book.exprs[values[0]];
  const Expr& b = c.book.exprs[values[1]];
  if (a.type.kind == TypeKind::unknown || b.type.kind == TypeKind::unknown) return;
  if (type.kind != TypeKind::enumeration || a.op != Op::constant || b.op != Op::constant) {
    return c.mistakes.add(span, "a mirror swaps two values of one enum, or two variables");
  }
  for (const Mirror::ValueSwap& other : mirror.values) {
    const bool shared = a.value == other.a || a.value == other.b || b.value == other.a || b.value == other.b;
    if (shared && other.enumeration == type.enumeration) c.mistakes.add(span, twice);
  }
  mirror.values.push_back({type.enumeration, a.value, b.value});
}

}  // namespace

void check_mirror(Context& c, const syntax::Mirror& text) {
  const std::optional<Mirror::Side> a = mirror_side(c, text.a);
  const std::optional<Mirror::Side> b = mirror_side(c, text.b);
  if (!a || !b) return;
  if (std::holds_alternative<RoutineId>(*a) != std::holds_alternative<RoutineId>(*b)) {
    c.mistakes.add(text.b.span, fmt::format("`{}` is {} and `{}` is {}, so they cannot mirror each other", text.a.text,
                                            describe(c, *find_symbol(c, text.a.text)), text.b.text,
                                            describe(c, *find_symbol(c, text.b.text))));
  }
  Mirror mirror{declared(c, text), *a, *b};
  for (const auto& [first, second] : text.swaps) check_swap(c, mirror, first, second);
  mirror.when = condition(c, text.when);
  for (const syntax::Name& name : text.except) mirror.except.push_back(need_stage(c, name));
  c.book.mirrors.push_back(std::move(mirror));
}

}  // namespace ruleproof::typed::checking
