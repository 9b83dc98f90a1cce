// Types: as written, and which of them fit together.
#include <fmt/core.h>

#include "model/typing/cells.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

Type Checker::enum_type(EnumId id) const {
  return {TypeKind::enumeration, id, {}, {0, static_cast<Value>(book_.enums[id].values.size()) - 1}};
}

Type Checker::unit_type(UnitTypeId id, bool optional) {
  resolve(symbol_of(Symbol::Kind::units, id.index));
  return {TypeKind::unit, {}, id, {optional ? 0 : 1, book_.unit_types[id].capacity}};
}

Type Checker::resolve_type(syntax::ExprId id, bool int_allowed) {
  const syntax::Expr& text = tree_.exprs[id];
  if (text.kind == syntax::Expr::Kind::range) {
    const std::optional<Value> lo = constant_of(text.args[0], int_type);
    const std::optional<Value> hi = constant_of(text.args[1], int_type);
    if (!lo || !hi) return {};
    if (*lo <= *hi) return {.kind = TypeKind::integer, .range = {*lo, *hi}};
    mistakes_.add(text.span, fmt::format("the range {}..{} is empty, so it cannot be a type", *lo, *hi));
    return {};
  }
  if (text.kind == syntax::Expr::Kind::optional) {
    const Type base = resolve_type(text.args[0], int_allowed);
    if (base.kind == TypeKind::unit) return unit_type(base.unit, true);
    if (base.kind != TypeKind::unknown) mistakes_.add(text.span, "only a type of unit can take `?`");
    return {};
  }
  if (text.kind != syntax::Expr::Kind::name) {
    mistakes_.add(text.span, "expected a type: `bool`, an enum, a range such as `0..6`, or a type of unit");
    return {};
  }
  if (const Symbol* symbol = find(text.name.text)) {
    if (symbol->kind == Symbol::Kind::enumeration) return enum_type(EnumId(symbol->index));
    if (symbol->kind == Symbol::Kind::units) return unit_type(UnitTypeId(symbol->index), false);
  }
  if (text.name.text == "bool") return bool_type;
  if (text.name.text == "int") {
    if (int_allowed) return int_type;
    mistakes_.add(text.span, "`int` has no bounds: give a range here, such as `0..10`");
  } else if (const Symbol* symbol = find(text.name.text)) {
    mistakes_.add(text.span, fmt::format("`{}` is {}, but a type is needed here", text.name.text, describe(*symbol)));
  } else {
    std::vector<std::string> candidates{"bool", "int"};
    for (const Enum& other : book_.enums) candidates.push_back(other.name);
    for (const UnitType& other : book_.unit_types) candidates.push_back(other.name);
    unknown_name(text.name, "type", candidates);
  }
  return {};
}

Type Checker::resolve_index_type(syntax::ExprId id) {
  const Type type = resolve_type(id, false);
  if (type.kind != TypeKind::unit || type.range.lo > 0) return type;
  mistakes_.add(tree_.exprs[id].span, "an index cannot be `none`: leave out the `?`");
  return {};
}

bool Checker::compatible(const Type& a, const Type& b) const {
  if (a.kind == TypeKind::unknown || b.kind == TypeKind::unknown) return true;
  return a.kind == b.kind && a.enumeration == b.enumeration && (!a.unit || !b.unit || a.unit == b.unit);
}

std::string Checker::describe(const Type& type) const {
  if (type.kind == TypeKind::boolean) return "true or false";
  if (type.kind == TypeKind::integer) return "a number";
  if (type.kind == TypeKind::unit && !type.unit) return "`none`";
  return fmt::format("a {} `{}`", type.unit ? "unit of" : "value of",
                     type.unit ? book_.unit_types[type.unit].name : show_type(book_, type));
}

void Checker::require(ExprId expr, const Type& type) {
  const Expr& found = book_.exprs[expr];
  if (compatible(found.type, type)) return;
  mistakes_.add(found.span, fmt::format("expected {}, but this is {}", describe(type), describe(found.type)));
}

}  // namespace ruleproof::typed
