// Domains, and what runs over them: binders, quantifiers and `in`.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

Domain resolve_domain(Context& c, syntax::ExprId id, const Type& expected) {
  const syntax::Expr& text = c.tree.exprs[id];
  if (text.kind == Written::range)
    return {Domain::Kind::range, int_type, {expect(c, text.args[0], int_type), expect(c, text.args[1], int_type)}};
  if (text.kind == Written::list) {
    Domain domain{Domain::Kind::list, expected};
    domain.items = infer_alike(c, text.args, domain.type);
    if (text.args.empty()) domain.type = expected.kind == TypeKind::unknown ? int_type : expected;
    return domain;
  }
  if (names_a_pile(c, id)) return pile_domain(c, id);
  if (text.kind != Written::name) {
    c.mistakes.add(text.span, "expected a domain: `bool`, an enum, a set, `{a, b}`, a range or a type of unit");
    return {};
  }
  const auto is_it = [&](LocalId id) {
    return c.book.locals[id].is_subset() && c.book.locals[id].name == text.name.text;
  };
  if (std::ranges::any_of(c.scope.locals, is_it)) {
    const LocalId subset = find_local(c, text.name.text);
    refer(c, text.name, c.book.locals[subset].span);
    return {Domain::Kind::subset, c.book.locals[subset].members, {add(c, {Op::local, {}, text.span, subset.index})}};
  }
  Symbol* symbol = find_symbol(c, text.name.text);
  if (symbol == nullptr && text.name.text != "bool" && text.name.text != "int") {
    unknown_name(c, text.name, "enum, set or type of unit", names_in_scope(c));
    return {};
  }
  if (symbol == nullptr || symbol->kind != Symbol::Kind::set) return {Domain::Kind::whole, resolve_type(c, id, false)};
  refer(c, text.name, *symbol);
  use(c, *symbol, text.span);
  return symbol->members;
}

Binders check_binders(Context& c, const syntax::Binders& text) {
  Binders result;
  for (const syntax::Binder& binder : text.list) {
    Domain domain = resolve_domain(c, binder.domain);
    result.list.push_back({declare_local(c, binder.name, domain.type), std::move(domain)});
  }
  result.where = condition(c, text.where);
  return result;
}

ExprId infer_member(Context& c, syntax::ExprId value, syntax::ExprId domain, Span span) {
  Domain members;
  ExprId member;
  if (c.tree.exprs[domain].kind == Written::list) {
    std::vector<syntax::ExprId> all{value};
    all.insert(all.end(), c.tree.exprs[domain].args.begin(), c.tree.exprs[domain].args.end());
    members.kind = Domain::Kind::list;
    members.items = infer_alike(c, all, members.type);
    member = members.items.front();
    members.items.erase(members.items.begin());
  } else {
    members = resolve_domain(c, domain);
    member = expect(c, value, members.type);
  }
  return add(c, {Op::member, bool_type, span, 0, {member}, {{{LocalId(), std::move(members)}}}});
}

ExprId infer_quantifier(Context& c, const syntax::Expr& text) {
  // A book's own `count(x in S)` is a call with a test for its argument.
  Symbol* own = find_symbol(c, text.name.text);
  const bool def = own != nullptr && own->kind == Symbol::Kind::def;
  if ((def || (own != nullptr && own->kind == Symbol::Kind::ruling)) && text.args.empty() && !text.binders.where &&
      (def ? c.tree.defs[own->index].params : c.tree.rulings[own->index].params).size() == text.binders.list.size() &&
      names_a_value(c, text.binders.list[0].name.text)) {
    refer(c, text.name, *own);
    use(c, *own, text.name.span);
    const std::vector<LocalId> params = params_of(c, *own);
    std::vector<ExprId> args;
    for (const syntax::Binder& binder : text.binders.list) {
      const ExprId member = infer_name(c, binder.name, {});
      const Domain domain = resolve_domain(c, binder.domain, Type(c.book.exprs[member].type));
      require(c, member, domain.type);
      args.push_back(add(c, {Op::member, bool_type, binder.name.span, 0, {member}, {{{LocalId(), domain}}}}));
      require(c, args.back(), c.book.locals[params[args.size() - 1]].type);
    }
    return call(c, *own, std::move(args), text.span);
  }
  const std::string& word = text.name.text;
  const Op op = word == "min" ? Op::least : word == "max" ? Op::greatest : operator_named(word);
  if (op == Op::count && !text.args.empty())
    return mistake(c, text.span, "`count` takes its condition after `where`, and not after `:`");
  if (op != Op::count && text.args.empty()) {
    return mistake(c, text.span,
                   fmt::format("`{0}` needs a `:` and an expression, as in `{0}(x in Domain: …)`", text.name.text));
  }
  const std::size_t locals_before = c.scope.locals.size();
  Expr result{op, op == Op::all || op == Op::some ? bool_type : int_type, text.span};
  result.binders = check_binders(c, text.binders);
  if (op != Op::count) result.args = {expect(c, text.args[0], result.type)};
  c.scope.locals.resize(locals_before);
  return add(c, std::move(result));
}

}  // namespace ruleproof::typed::checking
