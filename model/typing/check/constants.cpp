// `const` and `set`.
#include <fmt/core.h>

#include <charconv>

#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

void resolve_constant(Context& c, Symbol& symbol) {
  const syntax::Const& text = c.tree.consts[symbol.index];
  const ExprId body = infer(c, text.value);
  const Type type = c.book.exprs[body].type;
  if (type.kind == TypeKind::unit) c.mistakes.add(text.name.span, "a constant cannot be a unit");
  if (type.kind == TypeKind::unknown || type.kind == TypeKind::unit) return;
  c.book.constants.push_back(text.name.text);
  if (const auto define = c.defines.find(text.name.text); define != c.defines.end()) {
    const std::string& given = define->second;
    std::optional<Value> value;
    if (type.kind == TypeKind::enumeration) {
      value = enum_value(c, type.enumeration, given);
    } else if (type.kind == TypeKind::boolean) {
      if (given == "true" || given == "false") value = given == "true";
    } else {
      Value number = 0;
      const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), number);
      if (error == std::errc() && end == given.data() + given.size() && number != no_value) value = number;
    }
    if (value) {
      symbol.value = constant(c, *value, type, text.name.span);
    } else {
      c.mistakes.add(text.name.span, fmt::format("-D gives `{}` the value `{}`, but it must be {}", text.name.text,
                                                 given, describe(c, type)));
    }
  } else if (needs_reading(c, body)) {
    const DefId def = c.book.defs.add({declared(c, text), {}, type, body});
    symbol.value = add(c, {Op::def, type, text.name.span, def.index});
  } else if (const std::optional<Value> value = evaluate(c, body)) {
    symbol.value = constant(c, *value, type, text.name.span);
  }
  if (symbol.value && c.book.exprs[symbol.value].op == Op::constant)
    c.book.named_constants.push_back({declared(c, text), symbol.value});
}

void resolve_set(Context& c, Symbol& symbol) {
  const syntax::ExprId members = c.tree.sets[symbol.index].members;
  // The members are enum values, whatever else has their names.
  Domain domain = resolve_domain(c, members, common_enum(c, c.tree.exprs[members].args));
  for (ExprId& item : domain.items) {
    const std::optional<Value> value = evaluate(c, item);
    const Span span = c.book.exprs[item].span;
    item = constant(c, value.value_or(0), value ? domain.type : Type(), span);
  }
  c.book.sets.push_back({declared(c, c.tree.sets[symbol.index]), domain});
  symbol.members = std::move(domain);
}

}  // namespace ruleproof::typed::checking
