// The types of literals and operators.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

ExprId infer_binary(Context& c, const syntax::Expr& text) {
  if (text.name.text == "in") return infer_member(c, text.args[0], text.args[1], text.span);
  const Op op = operator_named(text.name.text);
  if (op == Op::equal || op == Op::not_equal) {
    Type type;
    return add(c, {op, bool_type, text.span, 0, infer_alike(c, text.args, type)});
  }
  const bool logical = op == Op::implies || op == Op::logical_or || op == Op::logical_and;
  const bool ordering = op >= Op::less && op <= Op::greater_equal;
  const Type operand = logical ? bool_type : int_type;
  const ExprId left = infer(c, text.args[0], c.tree.exprs[text.args[0]].kind == Written::number ? operand : Type());
  if (ordering && c.book.exprs[left].type.kind == TypeKind::enumeration &&
      hex_for_number(c, c.book.exprs[left], operand).empty()) {
    return mistake(c, text.name.span, "the values of an enum have no order: use `==`, or `in {a, b}`");
  }
  require(c, left, operand);
  return add(c,
             {op, logical || ordering ? bool_type : int_type, text.span, 0, {left, expect(c, text.args[1], operand)}});
}

ExprId infer_content(Context& c, const syntax::Expr& text, const Type& expected) {
  switch (text.kind) {
    case Written::number: return infer_numeral(c, text, expected);
    case Written::boolean: return constant(c, text.value, bool_type, text.span);
    case Written::none: return constant(c, 0, {.kind = TypeKind::unit}, text.span);
    case Written::unit_number: {
      if (c.scope.numbering == nullptr)
        return mistake(c, text.span, "a unit can be named by its number only in a set-up or an example");
      if (text.value < 1 || text.value > static_cast<Value>(c.scope.numbering->size())) {
        return mistake(c, text.span,
                       fmt::format("there is no unit #{}: this set-up has {}", text.value,
                                   counted(c.scope.numbering->size(), "unit")));
      }
      const UnitRef unit = (*c.scope.numbering)[static_cast<std::size_t>(text.value - 1)];
      return constant(c, unit.number, unit_type(c, unit.type, false), text.span);
    }
    case Written::name: return infer_name(c, text.name, expected);
    case Written::unary: {
      const Type type = text.name.text == "not" ? bool_type : int_type;
      return add(c, {text.name.text == "not" ? Op::logical_not : Op::negate,
                     type,
                     text.span,
                     0,
                     {expect(c, text.args[0], type)}});
    }
    case Written::binary: return infer_binary(c, text);
    case Written::conditional: {
      const ExprId test = condition(c, text.args[0]);
      Type type = expected;
      const std::vector<ExprId> arms = infer_alike(c, {text.args[1], text.args[2]}, type);
      return add(c, {Op::conditional, type, text.span, 0, {test, arms[0], arms[1]}});
    }
    case Written::index: return infer_indexed(c, text);
    case Written::field: return infer_field(c, text, {}, text.span);
    case Written::call: return infer_call(c, text, expected);
    case Written::quantifier: return infer_quantifier(c, text);
    case Written::path: return infer_path(c, text);
    case Written::range:
    case Written::list:
    case Written::optional: break;
  }
  return mistake(c, text.span, "expected a single value here");
}

}  // namespace

Op operator_named(std::string_view text) {
  static const std::map<std::string_view, Op> operators{
      {"implies", Op::implies}, {"or", Op::logical_or},     {"and", Op::logical_and},
      {"==", Op::equal},        {"!=", Op::not_equal},      {"<", Op::less},
      {"<=", Op::less_equal},   {">", Op::greater},         {">=", Op::greater_equal},
      {"+", Op::add},           {"-", Op::subtract},        {"*", Op::multiply},
      {"/", Op::divide},        {"div_down", Op::div_down}, {"div_up", Op::div_up},
      {"mod", Op::mod},         {"abs", Op::abs},           {"min", Op::min},
      {"max", Op::max},         {"count", Op::count},       {"all", Op::all},
      {"some", Op::some},       {"sum", Op::sum},           {"old", Op::old}};
  const auto found = operators.find(text);
  return found == operators.end() ? Op::constant : found->second;
}

ExprId constant(Context& c, Value value, const Type& type, Span span) {
  return add(c, {Op::constant, type, span, value});
}

ExprId mistake(Context& c, Span span, std::string message) {
  c.mistakes.add(span, std::move(message));
  return constant(c, 0, {}, span);
}

ExprId infer(Context& c, syntax::ExprId id, const Type& expected) {
  const syntax::Expr& text = c.tree.exprs[id];
  if (++c.depth > 4 * limits::chain_depth)
    c.mistakes.give_up(text.span, beyond_limit(limits::chain_depth, "levels of nesting"));
  const ExprId result = infer_content(c, text, expected);
  --c.depth;
  return result;
}

ExprId expect(Context& c, syntax::ExprId id, const Type& type) {
  const ExprId result = infer(c, id, type);
  require(c, result, type);
  return result;
}

std::vector<ExprId> infer_alike(Context& c, const std::vector<syntax::ExprId>& ids, Type& type) {
  auto rank = [&](std::size_t i) {
    const syntax::Expr& text = c.tree.exprs[ids[i]];
    if (text.kind == Written::conditional) return 3;
    if (text.kind == Written::number) return rank_of_numeral(c, text);
    if (text.kind != Written::name) return 0;
    if (!c.enum_values.contains(text.name.text)) return 1;
    return names_a_value(c, text.name.text) ? 2 : 4;
  };
  std::vector<std::pair<int, std::size_t>> order;
  for (std::size_t i = 0; i < ids.size(); ++i) order.emplace_back(rank(i), i);
  std::sort(order.begin(), order.end());
  Type hint = type;
  if (hint.kind == TypeKind::unknown && !order.empty() && order[0].first == 4) hint = common_enum(c, ids);
  type = {};
  std::vector<ExprId> results(ids.size());
  for (const auto& entry : order) {
    const ExprId result = results[entry.second] = infer(c, ids[entry.second], hint);
    const Type found = c.book.exprs[result].type;
    require(c, result, type);
    if (type.kind == TypeKind::unknown) {
      hint = type = found.kind == TypeKind::integer ? int_type : found;
    } else if (type.kind == TypeKind::unit && found.kind == TypeKind::unit) {
      type.unit = type.unit ? type.unit : found.unit;
      type.range = hull(type.range, found.range);
    }
  }
  return results;
}

}  // namespace ruleproof::typed::checking
