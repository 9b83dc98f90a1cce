// `choose` and `any order`.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/typing/check/constructs.h"
#include "model/typing/walk.h"

namespace ruleproof::typed::checking {
namespace {

// All that a domain can ever hold.
Type type_of_members(Context& c, const Domain& domain, Span span) {
  Type type = domain.type;
  if (type.kind == TypeKind::unit && type.range.lo == 0)
    c.mistakes.add(span, "a member of this could be `none`: go over the type of unit, with a `where`");
  if (type.kind != TypeKind::integer || domain.kind == Domain::Kind::subset) return type;
  const auto varies = [&](ExprId item) {
    bool found = false;
    walk_expression(c.book, item, [&](const Expr& part) { found |= part.op == Op::local || part.op == Op::variable; });
    return found;
  };
  type = {.kind = TypeKind::integer};
  if (std::ranges::any_of(domain.items, varies)) {
    c.mistakes.add(span,
                   "`choose some` needs constant bounds: put the rest in a `where`, as in `n in 1..6 where n <= k`");
    return type;
  }
  for (std::size_t i = 0; i < domain.items.size(); ++i) {
    const Value item = evaluate(c, domain.items[i]).value_or(0);
    type.range = i == 0 ? Interval{item, item} : hull(type.range, {item, item});
  }
  if (type.range.size() > limits::cells) c.mistakes.add(span, beyond_limit(limits::cells, "state cells"));
  return type;
}

void keep_secrets(Context& c, const Pick& pick, Span together) {
  const auto look = [&](const Expr& expr) {
    if (expr.op != Op::local) return;
    const Local& local = c.book.locals[expr.id<LocalId>()];
    const Span own = c.book.locals[pick.binders.list[0].local].span;
    if (local.span < together || !(local.span < own) || local.span.file != own.file) return;
    c.mistakes.add(expr.span,
                   fmt::format("`{}` is picked in secret at the same time, so this pick cannot depend on it: "
                               "use it after the `choose together`",
                               local.name));
  };
  for (const ExprId root : expressions_in(c.book, {{}, pick})) walk_expression(c.book, root, look);
}

}  // namespace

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
  const std::size_t locals_before = c.scope.locals.size();
  Pick result{check_binders(c, text.binders), who, text.random, text.drawn, {}, text.seat, text.seats};
  if (text.seat > 0) keep_secrets(c, result, text.together);
  if (text.subset.text.empty()) return result;
  c.scope.locals.resize(locals_before);
  const Type members =
      type_of_members(c, result.binders.list[0].domain, c.tree.exprs[text.binders.list[0].domain].span);
  result.subset = declare_local(c, text.subset, {});
  c.book.locals[result.subset].members = members;
  return result;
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
