// `def`, parameters, and calls of defs, rulings and built-in functions.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

ExprId infer_builtin(Context& c, const syntax::Expr& text, const Type& expected) {
  const Op op = operator_named(text.name.text);
  if (op == Op::count && text.args.size() == 1 && names_a_pile(c, text.args[0])) {
    return mistake(c, text.span,
                   fmt::format("to count the cards in a pile, write `size({})`",
                               c.sources.quote(c.tree.exprs[text.args[0]].span)));
  }
  if (op >= Op::count && op <= Op::sum) {
    return mistake(c, text.span,
                   fmt::format("`{0}` runs over a domain, as in `{0}(x in Domain{1})`", text.name.text,
                               op == Op::count ? " where …" : ": …"));
  }
  const bool many = op == Op::min || op == Op::max;
  if (many && text.args.size() == 1) {
    return mistake(c, text.name.span,
                   fmt::format("`{0}` takes at least 2 arguments, or runs over a domain, as in `{0}(x in Domain: …)`",
                               text.name.text));
  }
  const std::size_t needed = op == Op::abs || op == Op::old ? 1 : 2;
  if (many ? text.args.size() < needed : text.args.size() != needed) {
    return mistake(c, text.name.span,
                   fmt::format("`{}` takes {}{}, but is given {}", text.name.text, many ? "at least " : "",
                               counted(needed, "argument"), text.args.size()));
  }
  if (op == Op::old) {
    if (!c.scope.old_allowed)
      return mistake(c, text.name.span, "`old` can only be used in a property that says `after`");
    const ExprId inner = infer(c, text.args[0], expected);
    return add(c, {op, c.book.exprs[inner].type, text.span, 0, {inner}});
  }
  std::vector<ExprId> args;
  args.reserve(text.args.size());
  for (const syntax::ExprId arg : text.args) args.push_back(expect(c, arg, int_type));
  return add(c, {op, int_type, text.span, 0, std::move(args)});
}

}  // namespace

std::vector<LocalId> resolve_params(Context& c, const std::vector<syntax::Param>& params) {
  std::vector<Type> types;
  types.reserve(params.size());
  for (const syntax::Param& param : params) types.push_back(resolve_type(c, param.type, true));
  std::vector<LocalId> locals;
  for (std::size_t i = 0; i < params.size(); ++i) locals.push_back(declare_local(c, params[i].name, types[i]));
  return locals;
}

void resolve_def_body(Context& c, DefId id) {
  if (id.index >= c.tree.defs.size()) return;
  Symbol& symbol = symbol_of(c, Symbol::Kind::def, id.index);
  if (symbol.body != Progress::waiting) return;
  symbol.body = Progress::started;
  resolve(c, symbol);
  const Entered entered(c, &symbol, c.book.defs[id].params);
  const Type type = c.book.defs[id].type;
  const ExprId body = expect(c, c.tree.defs[id.index].body, type);
  c.book.defs[id].body = body;
  symbol.body = Progress::done;
}

std::vector<LocalId> params_of(const Context& c, const Symbol& callee) {
  return callee.kind == Symbol::Kind::def ? c.book.defs[DefId(callee.index)].params
                                          : c.book.rulings[RulingId(callee.index)].params;
}

std::vector<ExprId> check_arguments(Context& c, const std::vector<syntax::ExprId>& args,
                                    const std::vector<LocalId>& params, const syntax::Name& callee) {
  std::vector<ExprId> results;
  if (args.size() != params.size()) {
    c.mistakes.add(callee.span, fmt::format("`{}` takes {}, but is given {}", callee.text,
                                            counted(params.size(), "argument"), args.size()));
    return results;
  }
  for (std::size_t i = 0; i < args.size(); ++i)
    results.push_back(expect(c, args[i], Type(c.book.locals[params[i]].type)));
  return results;
}

ExprId call(Context& c, Symbol& callee, std::vector<ExprId> args, Span span) {
  const bool def = callee.kind == Symbol::Kind::def;
  const Type type = def ? c.book.defs[DefId(callee.index)].type : c.book.rulings[RulingId(callee.index)].type;
  return add(c, {def ? Op::def : Op::ruling, type, span, static_cast<Value>(callee.index), std::move(args)});
}

ExprId infer_call(Context& c, const syntax::Expr& text, const Type& expected) {
  Symbol* symbol = find_symbol(c, text.name.text);
  if (symbol != nullptr && (symbol->kind == Symbol::Kind::def || symbol->kind == Symbol::Kind::ruling)) {
    refer(c, text.name, *symbol);
    use(c, *symbol, text.name.span);
    return call(c, *symbol, check_arguments(c, text.args, params_of(c, *symbol), text.name), text.span);
  }
  if (operator_named(text.name.text) != Op::constant) return infer_builtin(c, text, expected);
  const bool of_pile = text.args.size() == 1 && names_a_pile(c, text.args[0]);
  if (text.name.text == "size" && (symbol == nullptr || of_pile)) return infer_size(c, text);
  if (const ExprId of_places = symbol == nullptr ? infer_map_function(c, text) : ExprId()) return of_places;
  if (symbol != nullptr) {
    const bool brackets = symbol->kind == Symbol::Kind::table || symbol->kind == Symbol::Kind::variable;
    return mistake(c, text.name.span,
                   fmt::format("`{}` is {}, so it cannot be called{}", text.name.text, describe(c, *symbol),
                               brackets ? ": an index goes in square brackets" : ""));
  }
  std::vector<std::string> candidates{"div_down", "div_up", "mod",  "abs", "min", "max",
                                      "count",    "all",    "some", "sum", "old", "size"};
  if (std::ranges::any_of(c.book.enums, [](const Enum& other) { return other.map != nullptr; }))
    candidates.insert(candidates.end(), {"adjacent", "distance", "column", "row"});
  for (const Def& def : c.book.defs) candidates.push_back(def.name);
  for (const Ruling& ruling : c.book.rulings) candidates.push_back(ruling.name);
  unknown_name(c, text.name, "def or ruling", candidates);
  return constant(c, 0, {}, text.span);
}

}  // namespace ruleproof::typed::checking
