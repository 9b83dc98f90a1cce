// Types: as written, and which of them fit together.
#include <fmt/core.h>

#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

Type enum_type(const Context& c, EnumId id) {
  return {TypeKind::enumeration, id, {}, {0, static_cast<Value>(c.book.enums[id].values.size()) - 1}};
}

Type unit_type(Context& c, UnitTypeId id, bool optional) {
  resolve(c, symbol_of(c, Symbol::Kind::units, id.index));
  return {TypeKind::unit, {}, id, {optional ? 0 : 1, c.book.unit_types[id].capacity}};
}

Type resolve_type(Context& c, syntax::ExprId id, bool int_allowed) {
  const syntax::Expr& text = c.tree.exprs[id];
  if (text.kind == Written::range) {
    const std::optional<Value> lo = constant_of(c, text.args[0], int_type);
    const std::optional<Value> hi = constant_of(c, text.args[1], int_type);
    if (!lo || !hi) return {};
    if (*lo <= *hi) return {.kind = TypeKind::integer, .range = {*lo, *hi}};
    c.mistakes.add(text.span, fmt::format("the range {}..{} is empty, so it cannot be a type", *lo, *hi));
    return {};
  }
  if (text.kind == Written::optional) {
    const Type base = resolve_type(c, text.args[0], int_allowed);
    if (base.kind == TypeKind::unit) return unit_type(c, base.unit, true);
    if (base.kind != TypeKind::unknown) c.mistakes.add(text.span, "only a type of unit can take `?`");
    return {};
  }
  if (text.kind != Written::name) {
    c.mistakes.add(text.span, "expected a type: `bool`, an enum, a range such as `0..6`, or a type of unit");
    return {};
  }
  if (const Symbol* symbol = find_symbol(c, text.name.text)) {
    if (text.name.text != "bool" && text.name.text != "int") refer(c, text.name, *symbol);
    if (symbol->kind == Symbol::Kind::enumeration) return enum_type(c, EnumId(symbol->index));
    if (symbol->kind == Symbol::Kind::units) return unit_type(c, UnitTypeId(symbol->index), false);
  }
  if (text.name.text == "bool") return bool_type;
  if (text.name.text == "int") {
    if (int_allowed) return int_type;
    c.mistakes.add(text.span, "`int` has no bounds: give a range here, such as `0..10`");
  } else if (const Symbol* symbol = find_symbol(c, text.name.text)) {
    c.mistakes.add(text.span,
                   fmt::format("`{}` is {}, but a type is needed here", text.name.text, describe(c, *symbol)));
  } else {
    std::vector<std::string> candidates{"bool", "int"};
    for (const Enum& other : c.book.enums) candidates.push_back(other.name);
    for (const UnitType& other : c.book.unit_types) candidates.push_back(other.name);
    unknown_name(c, text.name, "type", candidates);
  }
  return {};
}

Type resolve_index_type(Context& c, syntax::ExprId id) {
  const Type type = resolve_type(c, id, false);
  if (type.kind != TypeKind::unit || type.range.lo > 0) return type;
  c.mistakes.add(c.tree.exprs[id].span, "an index cannot be `none`: leave out the `?`");
  return {};
}

bool compatible(const Type& a, const Type& b) {
  if (a.kind == TypeKind::unknown || b.kind == TypeKind::unknown) return true;
  return a.kind == b.kind && a.enumeration == b.enumeration && (!a.unit || !b.unit || a.unit == b.unit);
}

std::string describe(const Context& c, const Type& type) {
  if (type.kind == TypeKind::boolean) return "true or false";
  if (type.kind == TypeKind::integer) return "a number";
  if (type.kind == TypeKind::unit && !type.unit) return "`none`";
  return fmt::format("a {} `{}`", type.unit ? "unit of" : "value of",
                     type.unit ? c.book.unit_types[type.unit].name : show_type(c.book, type));
}

void require(Context& c, ExprId expr, const Type& type) {
  const Expr& found = c.book.exprs[expr];
  if (compatible(found.type, type)) return;
  c.mistakes.add(found.span, fmt::format("expected {}, but this is {}{}", describe(c, type), describe(c, found.type),
                                         hex_for_number(c, found, type)));
}

}  // namespace ruleproof::typed::checking
