// The statements of plays, phases, steps and procedures, but for jumps.
#include <fmt/core.h>

#include <utility>

#include "model/base/limits.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

void Checker::check_routine(RoutineId id) {
  const syntax::Routine& text = tree_.routines[id.index];
  if (text.word == "play" && !text.params.empty()) {
    mistakes_.add(text.params[0].name.span, "a play takes no parameters: use a variable that starts as `any`");
  }
  const Entered entered(*this, &symbol_of(Symbol::Kind::routine, id.index), book_.routines[id].params);
  book_.routines[id].body = check_within({.kind = Frame::Kind::routine, .routine = id}, text.body);
}

Block Checker::check_block(const syntax::Block& block) {
  const std::size_t locals_before = scope_.locals.size();
  scope_.frames.push_back({Frame::Kind::block, &block});
  Block result;
  for (const syntax::StmtId id : block) {
    result.push_back(check_statement(id));
    ++scope_.frames.back().position;
  }
  scope_.frames.pop_back();
  scope_.locals.resize(locals_before);
  return result;
}

Block Checker::check_within(Frame frame, const syntax::Block& block) {
  scope_.frames.push_back(frame);
  Block result = check_block(block);
  scope_.frames.pop_back();
  return result;
}

// A statement keeps its id, so that a `goto` can name one that is not checked yet.
StmtId Checker::check_statement(syntax::StmtId id) {
  const syntax::Stmt& text = tree_.stmts[id];
  book_.stmts[StmtId(id.index)] = std::visit(
      [&](const auto& what) {
        return Stmt{text.span, check(what, text.span)};
      },
      text.what);
  return StmtId(id.index);
}

Chooser Checker::chooser(syntax::ExprId by) {
  if (!by) return {};
  const syntax::Expr& text = tree_.exprs[by];
  const bool outside = text.kind == syntax::Expr::Kind::name && text.name.text == "outside";
  if (outside && !names_a_value("outside") && !enum_values_.contains("outside")) return {Chooser::Kind::outside};
  const ExprId who = infer(by);
  const Type& type = book_.exprs[who].type;
  if (type.kind != TypeKind::enumeration && type.kind != TypeKind::unknown) {
    mistakes_.add(text.span,
                  fmt::format("a chooser is a value of an enum, or `outside`, but this is {}", describe(type)));
  }
  return {Chooser::Kind::named, who};
}

Assign Checker::check(const syntax::Assign& text, Span /*span*/) {
  const ExprId target = infer(text.target);
  const Expr place = book_.exprs[target];
  const bool changeable =
      place.op == Op::variable || (place.op == Op::local && book_.locals[place.id<LocalId>()].changeable);
  if (!changeable && place.type.kind != TypeKind::unknown) {
    mistakes_.add(place.span, fmt::format("`{}` cannot be changed: only a variable, a field or a `var` local can",
                                          sources_.quote(place.span)));
  }
  if (text.op == "=") return {Assign::Kind::set, target, expect(text.value, place.type)};
  require(target, int_type);
  return {text.op == "+=" ? Assign::Kind::add : Assign::Kind::subtract, target, expect(text.value, int_type)};
}

Let Checker::check(const syntax::Let& text, Span /*span*/) {
  Type type = text.type ? resolve_type(text.type, !text.changeable) : Type();
  const ExprId value = expect(text.value, type);
  if (!text.type) type = book_.exprs[value].type.kind == TypeKind::integer ? int_type : book_.exprs[value].type;
  return {declare_local(text.name, type, text.changeable), value};
}

If Checker::check(const syntax::If& text, Span /*span*/) {
  return {condition(text.condition), check_block(text.then), check_block(text.otherwise)};
}

For Checker::check(const syntax::For& text, Span /*span*/) {
  const std::size_t locals_before = scope_.locals.size();
  For result{bind(text.binders), check_within({Frame::Kind::loop}, text.body)};
  scope_.locals.resize(locals_before);
  return result;
}

decltype(Stmt::what) Checker::check(const syntax::Loop& text, Span /*span*/) {
  if (text.counted) return Repeat{expect(text.control, int_type), check_within({Frame::Kind::loop}, text.body)};
  return While{condition(text.control), check_within({Frame::Kind::loop}, text.body)};
}

Do Checker::check(const syntax::Do& text, Span /*span*/) {
  Symbol* symbol = need(text.name, Symbol::Kind::routine, "phase, step or procedure");
  if (symbol == nullptr) return {};
  use(*symbol, text.name.span);
  const RoutineId id(symbol->index);
  if (book_.routines[id].kind == Routine::Kind::play) {
    mistakes_.add(text.name.span,
                  fmt::format("`{}` is a play, which only starts a run: move its body to a phase, and `do` that",
                              text.name.text));
  }
  if (book_.routines[id].is_inline) inline_calls_.emplace_back(id, text.name.span);
  return {id, arguments(text.args, book_.routines[id].params, text.name)};
}

Do Checker::check(const syntax::Inline& text, Span span) {
  const RoutineId id(text.routine);
  Symbol& symbol = symbol_of(Symbol::Kind::routine, text.routine);
  use(symbol, span);
  Symbol* const outer = std::exchange(scope_.symbol, &symbol);
  const std::size_t locals_before = scope_.locals.size();
  scope_.locals.insert(scope_.locals.end(), book_.routines[id].params.begin(), book_.routines[id].params.end());
  book_.routines[id].body = check_within({.kind = Frame::Kind::routine, .routine = id, .locals_before = locals_before},
                                         tree_.routines[text.routine].body);
  scope_.locals.resize(locals_before);
  scope_.symbol = outer;
  return {id, {}, true};
}

Pick Checker::check(const syntax::Pick& text, Span /*span*/) {
  const Chooser who = chooser(text.by);
  return {bind(text.binders), who, text.random};
}

Choose Checker::check(const syntax::Choose& text, Span /*span*/) {
  Choose result{chooser(text.by)};
  std::set<std::string> taken;
  for (const syntax::Option& option : text.options) {
    const syntax::Name& name = option.heading.name;
    if (!taken.insert(name.text).second)
      mistakes_.add(name.span, fmt::format("this choice already has an option `{}`", name.text));
    result.options.push_back({declared(option.heading), condition(option.when), check_block(option.body)});
  }
  return result;
}

AnyOrder Checker::check(const syntax::AnyOrder& text, Span span) {
  const std::size_t locals_before = scope_.locals.size();
  AnyOrder result{chooser(text.by), bind(text.binders)};
  if (!text.binders.list.empty()) {
    result.body = check_within({Frame::Kind::any_order}, text.body);
    scope_.locals.resize(locals_before);
    return result;
  }
  if (text.body.size() > limits::ordered_items)
    mistakes_.add(span, beyond_limit(limits::ordered_items, "listed items in `any order`"));
  scope_.frames.push_back({Frame::Kind::any_order});
  for (const syntax::StmtId item : text.body) {
    if (label(item).empty())
      mistakes_.add(tree_.stmts[item].span, "an item of `any order` is a `do`, or an inline step or phase");
    result.body.push_back(check_statement(item));
  }
  scope_.frames.pop_back();
  return result;
}

Roll Checker::check(const syntax::Roll& text, Span /*span*/) {
  const std::size_t locals_before = scope_.locals.size();
  Roll result{.binders = bind(text.binders), .count = expect(text.count, int_type), .sides = text.sides};
  if (text.threshold) {
    result.threshold = expect(text.threshold, int_type);
    result.comparison = operator_named(text.comparison);
  }
  scope_.locals.resize(locals_before);
  result.local = declare_local(text.name, int_type);
  return result;
}

Check Checker::check(const syntax::Check& text, Span /*span*/) {
  const Symbol* other = find(text.heading.name.text);
  if (other != nullptr && other->kind == Symbol::Kind::property) {
    mistakes_.add(text.heading.name.span,
                  fmt::format("the name `{}` is already taken by {}", text.heading.name.text, describe(*other)));
  }
  Property property{declared(text.heading), Property::Kind::check};
  property.condition = condition(text.condition);
  return {book_.properties.add(std::move(property))};
}

}  // namespace ruleproof::typed
