// `choose` and `any order`.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

Chooser check_chooser(Context& c, syntax::ExprId by) {
  if (!by) return {};
  const syntax::Expr& text = c.tree.exprs[by];
  const bool outside = text.kind == Written::name && text.name.text == "outside";
  if (outside && !names_a_value(c, "outside") && !c.enum_values.contains("outside")) return {Chooser::Kind::outside};
  const ExprId who = infer(c, by);
  const Type& type = c.book.exprs[who].type;
  if (type.kind != TypeKind::enumeration && type.kind != TypeKind::unknown) {
    c.mistakes.add(text.span,
                   fmt::format("a chooser is a value of an enum, or `outside`, but this is {}", describe(c, type)));
  }
  return {Chooser::Kind::named, who};
}

Pick check(Context& c, const syntax::Pick& text, Span /*span*/) {
  const Chooser who = check_chooser(c, text.by);
  // A draw takes no other domain.
  if (text.drawn && !names_a_pile(c, text.binders.list[0].domain)) check_pile(c, text.binders.list[0].domain);
  return {check_binders(c, text.binders), who, text.random, text.drawn};
}

Choose check(Context& c, const syntax::Choose& text, Span /*span*/) {
  Choose result{check_chooser(c, text.by)};
  std::set<std::string> taken;
  for (const syntax::Option& option : text.options) {
    const syntax::Name& name = option.heading.name;
    if (!taken.insert(name.text).second)
      c.mistakes.add(name.span, fmt::format("this choice already has an option `{}`", name.text));
    check_sentence(c, option.heading);
    result.options.push_back({declared(c, option.heading), condition(c, option.when), check_block(c, option.body)});
  }
  return result;
}

AnyOrder check(Context& c, const syntax::AnyOrder& text, Span span) {
  const std::size_t locals_before = c.scope.locals.size();
  AnyOrder result{check_chooser(c, text.by), check_binders(c, text.binders)};
  if (!text.binders.list.empty()) {
    result.body = check_within(c, {Frame::Kind::any_order}, text.body);
    c.scope.locals.resize(locals_before);
    return result;
  }
  if (text.body.size() > limits::ordered_items)
    c.mistakes.add(span, beyond_limit(limits::ordered_items, "listed items in `any order`"));
  c.scope.frames.push_back({Frame::Kind::any_order});
  for (const syntax::StmtId item : text.body) {
    if (label(c, item).empty())
      c.mistakes.add(c.tree.stmts[item].span, "an item of `any order` is a `do`, or an inline step or phase");
    result.body.push_back(check_statement(c, item));
  }
  c.scope.frames.pop_back();
  return result;
}

}  // namespace ruleproof::typed::checking
