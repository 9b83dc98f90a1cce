// What a name, an index or a field refers to.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

// Whether it is a local, or a declaration that has a value.
bool Checker::names_a_value(const std::string& name) {
  using Kind = Symbol::Kind;
  const auto is_local = [&](LocalId local) { return book_.locals[local].name == name; };
  if (std::any_of(scope_.locals.begin(), scope_.locals.end(), is_local)) return true;
  const Symbol* symbol = find(name);
  if (symbol == nullptr) return false;
  switch (symbol->kind) {
    case Kind::constant:
    case Kind::ambiguity: return true;
    case Kind::variable: return tree_.variables[symbol->index].indexes.empty();
    case Kind::def: return tree_.defs[symbol->index].params.empty();
    case Kind::ruling: return tree_.rulings[symbol->index].params.empty();
    default: return false;
  }
}

std::optional<Value> Checker::enum_value(EnumId id, const std::string& name) const {
  const auto owners = enum_values_.find(name);
  if (owners == enum_values_.end() || !owners->second.contains(id)) return std::nullopt;
  return owners->second.at(id);
}

ExprId Checker::infer_name(const syntax::Name& name, const Type& expected) {
  if (const std::optional<Value> value = enum_value(expected.enumeration, name.text)) {
    return constant(*value, enum_type(expected.enumeration), name.span);
  }
  if (const LocalId local = find_local(name.text))
    return add({Op::local, book_.locals[local].type, name.span, local.index});
  Symbol* symbol = find(name.text);
  if (symbol != nullptr && (names_a_value(name.text) || !enum_values_.contains(name.text)))
    return infer_symbol(*symbol, name, {}, name.span);
  return infer_enum_value(name, expected);
}

ExprId Checker::infer_enum_value(const syntax::Name& name, const Type& expected) {
  const auto owners = enum_values_.find(name.text);
  if (owners == enum_values_.end()) {
    const bool dice = name.text.size() > 1 && name.text[0] == 'd' &&
                      name.text.find_first_not_of("0123456789", 1) == std::string::npos;
    if (dice)
      return mistake(name.span, fmt::format("an expression cannot roll dice: write `roll x = {}` first", name.text));
    const bool near = expected.enumeration && !closest(name.text, book_.enums[expected.enumeration].values).empty();
    unknown_name(name, "value", near ? book_.enums[expected.enumeration].values : names_in_scope());
    return constant(0, {}, name.span);
  }
  if (owners->second.size() == 1)
    return constant(owners->second.begin()->second, enum_type(owners->second.begin()->first), name.span);
  std::vector<std::string> spellings;
  for (const auto& owner : owners->second)
    spellings.push_back(fmt::format("`{}.{}`", book_.enums[owner.first].name, name.text));
  // Where the expected type is unknown because of an earlier mistake, this would only be its echo.
  if (expected.kind == TypeKind::unknown && mistakes_.any()) return constant(0, {}, name.span);
  if (expected.kind != TypeKind::unknown) {
    return mistake(name.span, fmt::format("expected {}, but this is {}", describe(expected), listed(spellings, "or")));
  }
  return mistake(name.span,
                 fmt::format("`{}` is a value of several enums: write {}", name.text, listed(spellings, "or")));
}

ExprId Checker::infer_symbol(Symbol& symbol, const syntax::Name& name, const std::vector<syntax::ExprId>& indexes,
                             Span span) {
  using Kind = Symbol::Kind;
  const auto index = static_cast<Value>(symbol.index);
  const bool has_value = symbol.kind == Kind::constant || symbol.kind == Kind::ambiguity || symbol.kind == Kind::def ||
                         symbol.kind == Kind::ruling;
  if (symbol.kind != Kind::variable && symbol.kind != Kind::table && (!has_value || !indexes.empty())) {
    return mistake(name.span, fmt::format("`{}` is {}, so it {}", name.text, describe(symbol),
                                          indexes.empty() ? "has no value" : "takes no index"));
  }
  use(symbol, name.span);
  if (symbol.header != Progress::done) return constant(0, {}, span);
  switch (symbol.kind) {
    case Kind::variable: {
      const Variable& variable = book_.variables[VariableId(symbol.index)];
      return indexed({Op::variable, variable.type, span, index}, name.text, variable.indexes, indexes);
    }
    case Kind::table: {
      const Table& table = book_.tables[TableId(symbol.index)];
      return indexed({Op::table, table.type, span, index}, name.text, table.indexes, indexes);
    }
    case Kind::ambiguity:
      return add({Op::reading, enum_type(EnumId(symbol.index)), span, ambiguities_.at(EnumId(symbol.index)).index});
    case Kind::constant: {
      Expr value = symbol.value ? book_.exprs[symbol.value] : Expr();
      value.span = span;
      return add(std::move(value));
    }
    default: {
      const auto params = symbol.kind == Kind::def ? book_.defs[DefId(symbol.index)].params
                                                   : book_.rulings[RulingId(symbol.index)].params;
      return call(symbol, arguments({}, params, name), span);
    }
  }
}

// Adds the indexes to those that the expression has already.
ExprId Checker::indexed(Expr expr, const std::string& name, const std::vector<Type>& types,
                        const std::vector<syntax::ExprId>& indexes) {
  if (expr.args.size() > types.size()) return constant(0, {}, expr.span);
  if (expr.args.size() + indexes.size() != types.size()) {
    return mistake(expr.span,
                   fmt::format("`{}` takes {}, but is given {}", name,
                               counted(types.size() - expr.args.size(), "index", "indexes"), indexes.size()));
  }
  for (const syntax::ExprId index : indexes) expr.args.push_back(expect(index, types[expr.args.size()]));
  return add(std::move(expr));
}

ExprId Checker::infer_indexed(const syntax::Expr& text) {
  std::vector<syntax::ExprId> indexes;
  const syntax::Expr* base = &text;
  for (; base->kind == syntax::Expr::Kind::index; base = &tree_.exprs[base->args[0]]) indexes.push_back(base->args[1]);
  std::reverse(indexes.begin(), indexes.end());
  if (base->kind == syntax::Expr::Kind::field) return infer_field(*base, indexes, text.span);
  if (base->kind != syntax::Expr::Kind::name) return mistake(base->span, "only an array or a table takes an index");
  if (find_local(base->name.text))
    return mistake(base->span, fmt::format("`{}` is a local here, so it takes no index", base->name.text));
  if (Symbol* symbol = find(base->name.text)) return infer_symbol(*symbol, base->name, indexes, text.span);
  unknown_name(base->name, "array or table", names_in_scope());
  return constant(0, {}, text.span);
}

ExprId Checker::infer_field(const syntax::Expr& text, const std::vector<syntax::ExprId>& indexes, Span span) {
  const syntax::Expr& base = tree_.exprs[text.args[0]];
  if (const Symbol* symbol =
          base.kind == syntax::Expr::Kind::name && indexes.empty() ? find(base.name.text) : nullptr) {
    const LocalId local = find_local(base.name.text);
    const bool hidden = local && book_.locals[local].type.kind == TypeKind::unit;
    if (!hidden && (symbol->kind == Symbol::Kind::enumeration || symbol->kind == Symbol::Kind::ambiguity)) {
      const EnumId id(symbol->index);
      if (const std::optional<Value> value = enum_value(id, text.name.text))
        return constant(*value, enum_type(id), span);
      unknown_name(text.name, fmt::format("value of `{}`", base.name.text), book_.enums[id].values);
      return constant(0, {}, span);
    }
  }
  const ExprId unit = infer(text.args[0]);
  const Type type = book_.exprs[unit].type;
  if (type.kind == TypeKind::unknown) return constant(0, {}, span);
  if (!type.unit) return mistake(base.span, fmt::format("only a unit has fields, and this is {}", describe(type)));
  const VariableId field = find_field(type.unit, text.name);
  if (!field) return constant(0, {}, span);
  const Variable& variable = book_.variables[field];
  return indexed({Op::variable, variable.type, span, field.index, {unit}}, variable.name, variable.indexes, indexes);
}

VariableId Checker::find_field(UnitTypeId type, const syntax::Name& name) {
  std::vector<std::string> names;
  for (const VariableId field : book_.unit_types[type].fields) {
    names.push_back(book_.variables[field].name);
    if (names.back() != name.text) continue;
    resolve_variable(field, *variables_[field.index].first);
    return field;
  }
  unknown_name(name, fmt::format("field of `{}`", book_.unit_types[type].name), names);
  return {};
}

}  // namespace ruleproof::typed
