// What a name stands for in an expression.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

ExprId infer_symbol(Context& c, Symbol& symbol, const syntax::Name& name, const std::vector<syntax::ExprId>& indexes,
                    Span span) {
  using Kind = Symbol::Kind;
  refer(c, name, symbol);
  const auto index = static_cast<Value>(symbol.index);
  const bool has_value = symbol.kind == Kind::constant || symbol.kind == Kind::ambiguity || symbol.kind == Kind::def ||
                         symbol.kind == Kind::ruling;
  if (symbol.kind != Kind::variable && symbol.kind != Kind::table && (!has_value || !indexes.empty())) {
    return mistake(c, name.span,
                   fmt::format("`{}` is {}, so it {}", name.text, describe(c, symbol),
                               indexes.empty() ? "has no value" : "takes no index"));
  }
  use(c, symbol, name.span);
  if (symbol.header != Progress::done) return constant(c, 0, {}, span);
  if (symbol.kind == Kind::variable) {
    const Variable& variable = c.book.variables[VariableId(symbol.index)];
    if (variable.is_pile && indexes.size() + 1 == variable.indexes.size()) return pile_is_no_value(c, span);
    return indexed(c, {Op::variable, variable.type, span, index}, name.text, variable.indexes, indexes);
  }
  if (symbol.kind == Kind::table) {
    const Table& table = c.book.tables[TableId(symbol.index)];
    return indexed(c, {Op::table, table.type, span, index}, name.text, table.indexes, indexes);
  }
  if (symbol.kind == Kind::ambiguity) {
    const AmbiguityId id = c.ambiguities.at(EnumId(symbol.index));
    const Type type = c.book.ambiguities[id].is_optional_rule ? bool_type : enum_type(c, EnumId(symbol.index));
    return add(c, {Op::reading, type, span, id.index});
  }
  if (symbol.kind != Kind::constant) return call(c, symbol, check_arguments(c, {}, params_of(c, symbol), name), span);
  Expr value = symbol.value ? c.book.exprs[symbol.value] : Expr();
  value.span = span;
  return add(c, std::move(value));
}

}  // namespace

ExprId infer_name(Context& c, const syntax::Name& name, const Type& expected) {
  if (const ExprId value = enum_constant(c, expected.enumeration, name, name.span)) return value;
  if (const LocalId local = find_local(c, name.text)) {
    refer(c, name, c.book.locals[local].span);
    if (c.book.locals[local].is_subset()) {
      return mistake(
          c, name.span,
          fmt::format("`{0}` is a domain, and has no value: write `x in {0}`, `count(x in {0})` or `for x in {0}`",
                      name.text));
    }
    return add(c, {Op::local, c.book.locals[local].type, name.span, local.index});
  }
  Symbol* symbol = find_symbol(c, name.text);
  if (symbol != nullptr && (names_a_value(c, name.text) || !c.enum_values.contains(name.text)))
    return infer_symbol(c, *symbol, name, {}, name.span);
  return infer_enum_value(c, name, expected);
}

ExprId indexed(Context& c, Expr expr, const std::string& name, const std::vector<Type>& types,
               const std::vector<syntax::ExprId>& indexes) {
  if (expr.args.size() > types.size()) return constant(c, 0, {}, expr.span);
  if (expr.args.size() + indexes.size() != types.size()) {
    return mistake(c, expr.span,
                   fmt::format("`{}` takes {}, but is given {}", name,
                               counted(types.size() - expr.args.size(), "index", "indexes"), indexes.size()));
  }
  for (const syntax::ExprId index : indexes) expr.args.push_back(expect(c, index, types[expr.args.size()]));
  return add(c, std::move(expr));
}

ExprId infer_indexed(Context& c, const syntax::Expr& text) {
  std::vector<syntax::ExprId> indexes;
  const syntax::Expr* base = &text;
  for (; base->kind == Written::index; base = &c.tree.exprs[base->args[0]]) indexes.push_back(base->args[1]);
  std::reverse(indexes.begin(), indexes.end());
  if (base->kind == Written::field) return infer_field(c, *base, indexes, text.span);
  if (base->kind != Written::name) return mistake(c, base->span, "only an array or a table takes an index");
  if (find_local(c, base->name.text))
    return mistake(c, base->span, fmt::format("`{}` is a local here, so it takes no index", base->name.text));
  if (Symbol* symbol = find_symbol(c, base->name.text)) return infer_symbol(c, *symbol, base->name, indexes, text.span);
  unknown_name(c, base->name, "array or table", names_in_scope(c));
  return constant(c, 0, {}, text.span);
}

}  // namespace ruleproof::typed::checking
