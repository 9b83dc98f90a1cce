// What follows from which declaration uses which: recursion, the depth of calls, and what nothing refers to.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

// A depth of 0 marks a symbol that is being visited.
std::size_t call_depth(Context& c, Symbol& symbol, std::map<Symbol*, std::size_t>& depths, std::size_t level) {
  if (const auto known = depths.find(&symbol); known != depths.end()) return known->second;
  // Triggers are not called, but wait their turn.
  if (symbol.kind == Symbol::Kind::event) return 1;
  depths[&symbol] = 0;
  std::size_t depth = 1;
  for (const auto& [used, span] : symbol.uses) {
    if (used->kind == Symbol::Kind::constant && (!used->value || c.book.exprs[used->value].op == Op::constant))
      continue;
    if (level > limits::depth + 1) c.mistakes.give_up(span, beyond_limit(limits::depth, "levels of call depth"));
    const std::size_t below = call_depth(c, *used, depths, level + 1);
    if (below == 0) {
      c.mistakes.add(
          span, fmt::format("`{}` leads back to itself here, and nothing may be recursive", used->heading->name.text));
    }
    if (below > limits::depth + 1) c.mistakes.give_up(span, beyond_limit(limits::depth, "levels of call depth"));
    depth = std::max(depth, below + 1);
  }
  return depths[&symbol] = depth;
}

}  // namespace

void check_calls(Context& c) {
  std::map<Symbol*, std::size_t> depths;
  for (Symbol& symbol : c.symbols) call_depth(c, symbol, depths, 1);
  for (const auto& [routine, span] : c.inline_calls) {
    if (!c.tied_in_place.contains(routine)) continue;
    c.mistakes.add(span, fmt::format("`{}` uses the locals or the steps around it, so it can only run where it stands",
                                     c.book.routines[routine].name));
  }
}

void mark_swept(Context& c) {
  std::vector<Symbol*> pending = c.by_kind[Symbol::Kind::property];
  for (Symbol* symbol : c.by_kind[Symbol::Kind::routine]) {
    if (c.tree.routines[symbol->index].word == "play") pending.push_back(symbol);
  }
  std::set<Symbol*> referred;
  while (!pending.empty()) {
    const Symbol* symbol = pending.back();
    pending.pop_back();
    for (const auto& used : symbol->uses) {
      if (referred.insert(used.first).second) pending.push_back(used.first);
    }
  }
  for (Symbol* symbol : c.by_kind[Symbol::Kind::table])
    c.book.tables[TableId(symbol->index)].swept = !referred.contains(symbol);
  for (Symbol* symbol : c.by_kind[Symbol::Kind::ruling]) {
    Ruling& ruling = c.book.rulings[RulingId(symbol->index)];
    ruling.swept = !referred.contains(symbol);
    for (const LocalId param : ruling.params) {
      if (!ruling.swept || !c.book.locals[param].type.open) continue;
      c.mistakes.add(
          c.book.locals[param].span,
          fmt::format("no play asks `{}`, so it is asked with every argument, and `{}` needs a range in place of `int`",
                      ruling.name, c.book.locals[param].name));
    }
  }
}

}  // namespace ruleproof::typed::checking
