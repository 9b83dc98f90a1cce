// Blocks, assignments, locals, branches and loops.
#include <fmt/core.h>

#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

Block check_block(Context& c, const syntax::Block& block) {
  const std::size_t locals_before = c.scope.locals.size();
  c.scope.frames.push_back({Frame::Kind::block, &block});
  Block result;
  for (const syntax::StmtId id : block) {
    result.push_back(check_statement(c, id));
    ++c.scope.frames.back().position;
  }
  c.scope.frames.pop_back();
  c.scope.locals.resize(locals_before);
  return result;
}

Block check_within(Context& c, Frame frame, const syntax::Block& block) {
  c.scope.frames.push_back(frame);
  Block result = check_block(c, block);
  c.scope.frames.pop_back();
  return result;
}

// A statement keeps its id, so that a `goto` can name one that is not checked yet.
StmtId check_statement(Context& c, syntax::StmtId id) {
  const syntax::Stmt& text = c.tree.stmts[id];
  c.book.stmts[StmtId(id.index)] = std::visit(
      [&](const auto& what) {
        return Stmt{text.span, check(c, what, text.span)};
      },
      text.what);
  return StmtId(id.index);
}

Assign check(Context& c, const syntax::Assign& text, Span /*span*/) {
  const ExprId target = infer(c, text.target);
  const Expr place = c.book.exprs[target];
  const bool changeable =
      place.op == Op::variable || (place.op == Op::local && c.book.locals[place.id<LocalId>()].changeable);
  if (!changeable && place.type.kind != TypeKind::unknown) {
    c.mistakes.add(place.span, fmt::format("`{}` cannot be changed: only a variable, a field or a `var` local can",
                                           c.sources.quote(place.span)));
  }
  refuse_changing_pile(c, place);
  if (text.op == "=") return {Assign::Kind::set, target, expect(c, text.value, place.type)};
  require(c, target, int_type);
  return {text.op == "+=" ? Assign::Kind::add : Assign::Kind::subtract, target, expect(c, text.value, int_type)};
}

Let check(Context& c, const syntax::Let& text, Span /*span*/) {
  Type type = text.type ? resolve_type(c, text.type, !text.changeable) : Type();
  const ExprId value = expect(c, text.value, type);
  if (!text.type) type = c.book.exprs[value].type.kind == TypeKind::integer ? int_type : c.book.exprs[value].type;
  return {declare_local(c, text.name, type, text.changeable), value};
}

If check(Context& c, const syntax::If& text, Span /*span*/) {
  return {condition(c, text.condition), check_block(c, text.then), check_block(c, text.otherwise)};
}

For check(Context& c, const syntax::For& text, Span /*span*/) {
  const std::size_t locals_before = c.scope.locals.size();
  For result{check_binders(c, text.binders), check_within(c, {Frame::Kind::loop}, text.body)};
  c.scope.locals.resize(locals_before);
  return result;
}

decltype(Stmt::what) check(Context& c, const syntax::Loop& text, Span /*span*/) {
  if (text.counted) return Repeat{expect(c, text.control, int_type), check_within(c, {Frame::Kind::loop}, text.body)};
  return While{condition(c, text.control), check_within(c, {Frame::Kind::loop}, text.body)};
}

}  // namespace ruleproof::typed::checking
