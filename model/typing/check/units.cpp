// `units` and their fields.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

void register_units(Context& c, const syntax::Units& text) {
  const UnitTypeId id = c.book.unit_types.add({declared(c, text)});
  std::map<std::string, Span> taken;
  for (const syntax::Variable& field : text.fields) {
    if (const auto [first, added] = taken.emplace(field.name.text, field.name.span); !added) {
      c.mistakes.add(field.name.span, fmt::format("`{}` already has a field `{}`", text.name.text, field.name.text),
                     first->second, "it is declared here too");
    }
    c.book.unit_types[id].fields.push_back(register_variable(c, field, id));
  }
}

void resolve_unit_count(Context& c, std::size_t index) {
  const syntax::Units& text = c.tree.units[index];
  const syntax::Expr& written = c.tree.exprs[text.count];
  const bool ranged = written.kind == Written::range;
  const Value lo = constant_of(c, ranged ? written.args[0] : text.count, int_type).value_or(0);
  const Value hi = ranged ? constant_of(c, written.args[1], int_type).value_or(lo) : lo;
  if (lo < 0 || hi < lo) c.mistakes.add(written.span, fmt::format("there cannot be from {} to {} units", lo, hi));
  Value capacity = std::max<Value>(hi, 1);
  Span largest = written.span;
  for (const syntax::Setup& setup : c.tree.setups) {
    Value added = 0;
    for (const syntax::Setup* part : lineage(c, setup)) {
      for (const auto& statement : part->statements) {
        const auto* units = std::get_if<syntax::Add>(&statement);
        if (units != nullptr && units->type.text == text.name.text) added += added_count(c, *units);
      }
    }
    if (added > capacity) largest = setup.name.span;
    capacity = std::max(capacity, added);
  }
  if (capacity > static_cast<Value>(limits::units))
    c.mistakes.give_up(largest, beyond_limit(limits::units, "units of a type"));
  c.book.unit_types[UnitTypeId(index)].count = {lo, hi};
  c.book.unit_types[UnitTypeId(index)].capacity = capacity;
}

ExprId infer_field(Context& c, const syntax::Expr& text, const std::vector<syntax::ExprId>& indexes, Span span) {
  const syntax::Expr& base = c.tree.exprs[text.args[0]];
  if (const Symbol* symbol = base.kind == Written::name && indexes.empty() ? find_symbol(c, base.name.text) : nullptr) {
    const LocalId local = find_local(c, base.name.text);
    const bool hidden = local && c.book.locals[local].type.kind == TypeKind::unit;
    if (!hidden && (symbol->kind == Symbol::Kind::enumeration || symbol->kind == Symbol::Kind::ambiguity)) {
      const EnumId id(symbol->index);
      refer(c, base.name, *symbol);
      if (const ExprId value = enum_constant(c, id, text.name, span)) return value;
      unknown_name(c, text.name, fmt::format("value of `{}`", base.name.text), c.book.enums[id].values);
      return constant(c, 0, {}, span);
    }
  }
  const ExprId unit = infer(c, text.args[0]);
  const Type type = c.book.exprs[unit].type;
  if (type.kind == TypeKind::unknown) return constant(c, 0, {}, span);
  if (!type.unit)
    return mistake(c, base.span, fmt::format("only a unit has fields, and this is {}", describe(c, type)));
  const VariableId field = find_field(c, type.unit, text.name);
  if (!field) return constant(c, 0, {}, span);
  const Variable& variable = c.book.variables[field];
  return indexed(c, {Op::variable, variable.type, span, field.index, {unit}}, variable.name, variable.indexes, indexes);
}

VariableId find_field(Context& c, UnitTypeId type, const syntax::Name& name) {
  std::vector<std::string> names;
  for (const VariableId field : c.book.unit_types[type].fields) {
    names.push_back(c.book.variables[field].name);
    if (names.back() != name.text) continue;
    refer(c, name, c.book.variables[field].span);
    resolve_variable(c, field, *c.variables[field.index].first);
    return field;
  }
  unknown_name(c, name, fmt::format("field of `{}`", c.book.unit_types[type].name), names);
  return {};
}

}  // namespace ruleproof::typed::checking
