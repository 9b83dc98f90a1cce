// The types of operators, calls, quantifiers and domains.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

using Form = syntax::Expr::Kind;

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

ExprId Checker::constant(Value value, const Type& type, Span span) { return add({Op::constant, type, span, value}); }

ExprId Checker::mistake(Span span, std::string message) {
  mistakes_.add(span, std::move(message));
  return constant(0, {}, span);
}

ExprId Checker::infer(syntax::ExprId id, const Type& expected) {
  const syntax::Expr& text = tree_.exprs[id];
  if (++depth_ > 4 * limits::chain_depth)
    mistakes_.give_up(text.span, beyond_limit(limits::chain_depth, "levels of nesting"));
  const ExprId result = infer_content(text, expected);
  --depth_;
  return result;
}

ExprId Checker::expect(syntax::ExprId id, const Type& type) {
  const ExprId result = infer(id, type);
  require(result, type);
  return result;
}

ExprId Checker::infer_content(const syntax::Expr& text, const Type& expected) {
  switch (text.kind) {
    case Form::number: return constant(text.value, int_type, text.span);
    case Form::boolean: return constant(text.value, bool_type, text.span);
    case Form::none: return constant(0, {.kind = TypeKind::unit}, text.span);
    case Form::unit_number: {
      if (scope_.numbering == nullptr)
        return mistake(text.span, "a unit can be named by its number only in a set-up or an example");
      if (text.value < 1 || text.value > static_cast<Value>(scope_.numbering->size())) {
        return mistake(text.span, fmt::format("there is no unit #{}: this set-up has {}", text.value,
                                              counted(scope_.numbering->size(), "unit")));
      }
      const UnitRef unit = (*scope_.numbering)[static_cast<std::size_t>(text.value - 1)];
      return constant(unit.number, unit_type(unit.type, false), text.span);
    }
    case Form::name: return infer_name(text.name, expected);
    case Form::unary: {
      const Type type = text.name.text == "not" ? bool_type : int_type;
      return add(
          {text.name.text == "not" ? Op::logical_not : Op::negate, type, text.span, 0, {expect(text.args[0], type)}});
    }
    case Form::binary: return infer_binary(text);
    case Form::conditional: {
      const ExprId test = condition(text.args[0]);
      Type type = expected;
      const std::vector<ExprId> arms = infer_alike({text.args[1], text.args[2]}, type);
      return add({Op::conditional, type, text.span, 0, {test, arms[0], arms[1]}});
    }
    case Form::index: return infer_indexed(text);
    case Form::field: return infer_field(text, {}, text.span);
    case Form::call: return infer_call(text, expected);
    case Form::quantifier: return infer_quantifier(text);
    default: return mistake(text.span, "expected a single value here");
  }
}

// The one enum that has all these bare names among its values, if there is just one.
Type Checker::common_enum(const std::vector<syntax::ExprId>& ids) {
  std::map<EnumId, std::size_t> votes;
  for (const syntax::ExprId id : ids) {
    const auto owners = enum_values_.find(tree_.exprs[id].name.text);
    if (tree_.exprs[id].kind != Form::name || owners == enum_values_.end()) return {};
    for (const auto& owner : owners->second) ++votes[owner.first];
  }
  std::erase_if(votes, [&](const auto& vote) { return vote.second < ids.size(); });
  return votes.size() == 1 ? enum_type(votes.begin()->first) : Type();
}

// Expressions that must have one type. `type` comes in as a hint and goes out as that type. Bare names come last, so
// that the others can tell which enum is expected of them.
std::vector<ExprId> Checker::infer_alike(const std::vector<syntax::ExprId>& ids, Type& type) {
  auto rank = [&](std::size_t i) {
    const syntax::Expr& text = tree_.exprs[ids[i]];
    if (text.kind == Form::conditional) return 3;
    if (text.kind != Form::name) return 0;
    if (!enum_values_.contains(text.name.text)) return 1;
    return names_a_value(text.name.text) ? 2 : 4;
  };
  std::vector<std::pair<int, std::size_t>> order;
  for (std::size_t i = 0; i < ids.size(); ++i) order.emplace_back(rank(i), i);
  std::sort(order.begin(), order.end());
  Type hint = type;
  if (hint.kind == TypeKind::unknown && !order.empty() && order[0].first == 4) hint = common_enum(ids);
  type = {};
  std::vector<ExprId> results(ids.size());
  for (const auto& entry : order) {
    const ExprId result = results[entry.second] = infer(ids[entry.second], hint);
    const Type found = book_.exprs[result].type;
    require(result, type);
    if (type.kind == TypeKind::unknown) {
      hint = type = found.kind == TypeKind::integer ? int_type : found;
    } else if (type.kind == TypeKind::unit && found.kind == TypeKind::unit) {
      type.unit = type.unit ? type.unit : found.unit;
      type.range = hull(type.range, found.range);
    }
  }
  return results;
}

ExprId Checker::infer_binary(const syntax::Expr& text) {
  if (text.name.text == "in") return infer_member(text.args[0], text.args[1], text.span);
  const Op op = operator_named(text.name.text);
  if (op == Op::equal || op == Op::not_equal) {
    Type type;
    return add({op, bool_type, text.span, 0, infer_alike(text.args, type)});
  }
  const bool logical = op == Op::implies || op == Op::logical_or || op == Op::logical_and;
  const bool ordering = op >= Op::less && op <= Op::greater_equal;
  const Type operand = logical ? bool_type : int_type;
  const ExprId left = infer(text.args[0]);
  if (ordering && book_.exprs[left].type.kind == TypeKind::enumeration) {
    return mistake(text.name.span, "the values of an enum have no order: use `==`, or `in {a, b}`");
  }
  require(left, operand);
  return add({op, logical || ordering ? bool_type : int_type, text.span, 0, {left, expect(text.args[1], operand)}});
}

ExprId Checker::infer_member(syntax::ExprId value, syntax::ExprId domain, Span span) {
  Domain members;
  ExprId member;
  if (tree_.exprs[domain].kind == Form::list) {
    std::vector<syntax::ExprId> all{value};
    all.insert(all.end(), tree_.exprs[domain].args.begin(), tree_.exprs[domain].args.end());
    members.kind = Domain::Kind::list;
    members.items = infer_alike(all, members.type);
    member = members.items.front();
    members.items.erase(members.items.begin());
  } else {
    members = resolve_domain(domain);
    member = expect(value, members.type);
  }
  return add({Op::member, bool_type, span, 0, {member}, {{{LocalId(), std::move(members)}}}});
}

std::vector<ExprId> Checker::arguments(const std::vector<syntax::ExprId>& args, const std::vector<LocalId>& params,
                                       const syntax::Name& callee) {
  std::vector<ExprId> results;
  if (args.size() != params.size()) {
    mistakes_.add(callee.span, fmt::format("`{}` takes {}, but is given {}", callee.text,
                                           counted(params.size(), "argument"), args.size()));
    return results;
  }
  for (std::size_t i = 0; i < args.size(); ++i) results.push_back(expect(args[i], Type(book_.locals[params[i]].type)));
  return results;
}

ExprId Checker::call(Symbol& callee, std::vector<ExprId> args, Span span) {
  const bool def = callee.kind == Symbol::Kind::def;
  const Type type = def ? book_.defs[DefId(callee.index)].type : book_.rulings[RulingId(callee.index)].type;
  return add({def ? Op::def : Op::ruling, type, span, static_cast<Value>(callee.index), std::move(args)});
}

ExprId Checker::infer_call(const syntax::Expr& text, const Type& expected) {
  Symbol* symbol = find(text.name.text);
  if (symbol != nullptr && (symbol->kind == Symbol::Kind::def || symbol->kind == Symbol::Kind::ruling)) {
    use(*symbol, text.name.span);
    const std::vector<LocalId> params = symbol->kind == Symbol::Kind::def
                                            ? book_.defs[DefId(symbol->index)].params
                                            : book_.rulings[RulingId(symbol->index)].params;
    return call(*symbol, arguments(text.args, params, text.name), text.span);
  }
  if (operator_named(text.name.text) != Op::constant) return infer_builtin(text, expected);
  if (symbol != nullptr) {
    const bool brackets = symbol->kind == Symbol::Kind::table || symbol->kind == Symbol::Kind::variable;
    return mistake(text.name.span,
                   fmt::format("`{}` is {}, so it cannot be called{}", text.name.text, describe(*symbol),
                               brackets ? ": an index goes in square brackets" : ""));
  }
  std::vector<std::string> candidates{"div_down", "div_up", "mod",  "abs", "min", "max",
                                      "count",    "all",    "some", "sum", "old"};
  for (const Def& def : book_.defs) candidates.push_back(def.name);
  for (const Ruling& ruling : book_.rulings) candidates.push_back(ruling.name);
  unknown_name(text.name, "def or ruling", candidates);
  return constant(0, {}, text.span);
}

ExprId Checker::infer_builtin(const syntax::Expr& text, const Type& expected) {
  const Op op = operator_named(text.name.text);
  if (op >= Op::count && op <= Op::sum) {
    return mistake(text.span, fmt::format("`{0}` runs over a domain, as in `{0}(x in Domain{1})`", text.name.text,
                                          op == Op::count ? " where …" : ": …"));
  }
  const bool many = op == Op::min || op == Op::max;
  const std::size_t needed = op == Op::abs || op == Op::old ? 1 : 2;
  if (many ? text.args.size() < needed : text.args.size() != needed) {
    return mistake(text.name.span, fmt::format("`{}` takes {}{}, but is given {}", text.name.text,
                                               many ? "at least " : "", counted(needed, "argument"), text.args.size()));
  }
  if (op == Op::old) {
    if (!scope_.old_allowed) return mistake(text.name.span, "`old` can only be used in a property that says `after`");
    const ExprId inner = infer(text.args[0], expected);
    return add({op, book_.exprs[inner].type, text.span, 0, {inner}});
  }
  std::vector<ExprId> args;
  args.reserve(text.args.size());
  for (const syntax::ExprId arg : text.args) args.push_back(expect(arg, int_type));
  return add({op, int_type, text.span, 0, std::move(args)});
}

ExprId Checker::infer_quantifier(const syntax::Expr& text) {
  // A book's own `count(x in S)` is a call with a test for its argument.
  Symbol* own = find(text.name.text);
  const bool def = own != nullptr && own->kind == Symbol::Kind::def;
  if ((def || (own != nullptr && own->kind == Symbol::Kind::ruling)) && text.args.empty() && !text.binders.where &&
      (def ? tree_.defs[own->index].params : tree_.rulings[own->index].params).size() == text.binders.list.size() &&
      names_a_value(text.binders.list[0].name.text)) {
    use(*own, text.name.span);
    const std::vector<LocalId> params =
        def ? book_.defs[DefId(own->index)].params : book_.rulings[RulingId(own->index)].params;
    std::vector<ExprId> args;
    for (const syntax::Binder& binder : text.binders.list) {
      const ExprId member = infer_name(binder.name, {});
      const Domain domain = resolve_domain(binder.domain, Type(book_.exprs[member].type));
      require(member, domain.type);
      args.push_back(add({Op::member, bool_type, binder.name.span, 0, {member}, {{{LocalId(), domain}}}}));
      require(args.back(), book_.locals[params[args.size() - 1]].type);
    }
    return call(*own, std::move(args), text.span);
  }
  const Op op = operator_named(text.name.text);
  if (op == Op::count && !text.args.empty())
    return mistake(text.span, "`count` takes its condition after `where`, and not after `:`");
  if (op != Op::count && text.args.empty()) {
    return mistake(text.span,
                   fmt::format("`{0}` needs a `:` and an expression, as in `{0}(x in Domain: …)`", text.name.text));
  }
  const std::size_t locals_before = scope_.locals.size();
  Expr result{op, op == Op::all || op == Op::some ? bool_type : int_type, text.span};
  result.binders = bind(text.binders);
  if (op != Op::count) result.args = {expect(text.args[0], result.type)};
  scope_.locals.resize(locals_before);
  return add(std::move(result));
}

Domain Checker::resolve_domain(syntax::ExprId id, const Type& expected) {
  const syntax::Expr& text = tree_.exprs[id];
  if (text.kind == Form::range)
    return {Domain::Kind::range, int_type, {expect(text.args[0], int_type), expect(text.args[1], int_type)}};
  if (text.kind == Form::list) {
    Domain domain{Domain::Kind::list, expected};
    domain.items = infer_alike(text.args, domain.type);
    if (text.args.empty()) domain.type = expected.kind == TypeKind::unknown ? int_type : expected;
    return domain;
  }
  if (text.kind != Form::name) {
    mistakes_.add(text.span, "expected a domain: `bool`, an enum, a set, `{a, b}`, a range or a type of unit");
    return {};
  }
  Symbol* symbol = find(text.name.text);
  if (symbol == nullptr && text.name.text != "bool" && text.name.text != "int") {
    unknown_name(text.name, "enum, set or type of unit", names_in_scope());
    return {};
  }
  if (symbol == nullptr || symbol->kind != Symbol::Kind::set) return {Domain::Kind::whole, resolve_type(id, false)};
  use(*symbol, text.span);
  return symbol->members;
}

Binders Checker::bind(const syntax::Binders& text) {
  Binders result;
  for (const syntax::Binder& binder : text.list) {
    Domain domain = resolve_domain(binder.domain);
    result.list.push_back({declare_local(binder.name, domain.type), std::move(domain)});
  }
  result.where = condition(text.where);
  return result;
}

}  // namespace ruleproof::typed
