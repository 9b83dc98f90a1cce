// What follows from which declaration uses which: recursion, the depth of calls, and what nothing refers to.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {

void Checker::check_calls() {
  std::map<Symbol*, std::size_t> depths;
  for (Symbol& symbol : symbols_) call_depth(symbol, depths, 1);
  for (const auto& [routine, span] : inline_calls_) {
    if (!tied_in_place_.contains(routine)) continue;
    mistakes_.add(span, fmt::format("`{}` uses the locals or the steps around it, so it can only run where it stands",
                                    book_.routines[routine].name));
  }
}

// A depth of 0 marks a symbol that is being visited.
std::size_t Checker::call_depth(Symbol& symbol, std::map<Symbol*, std::size_t>& depths, std::size_t level) {
  if (const auto known = depths.find(&symbol); known != depths.end()) return known->second;
  depths[&symbol] = 0;
  std::size_t depth = 1;
  for (const auto& [used, span] : symbol.uses) {
    if (used->kind == Symbol::Kind::constant && (!used->value || book_.exprs[used->value].op == Op::constant)) continue;
    if (level > limits::depth + 1) mistakes_.give_up(span, beyond_limit(limits::depth, "levels of call depth"));
    const std::size_t below = call_depth(*used, depths, level + 1);
    if (below == 0) {
      mistakes_.add(
          span, fmt::format("`{}` leads back to itself here, and nothing may be recursive", used->heading->name.text));
    }
    if (below > limits::depth + 1) mistakes_.give_up(span, beyond_limit(limits::depth, "levels of call depth"));
    depth = std::max(depth, below + 1);
  }
  return depths[&symbol] = depth;
}

void Checker::mark_swept() {
  std::vector<Symbol*> pending = by_kind_[Symbol::Kind::property];
  for (Symbol* symbol : by_kind_[Symbol::Kind::routine]) {
    if (tree_.routines[symbol->index].word == "play") pending.push_back(symbol);
  }
  std::set<Symbol*> referred;
  while (!pending.empty()) {
    const Symbol* symbol = pending.back();
    pending.pop_back();
    for (const auto& used : symbol->uses) {
      if (referred.insert(used.first).second) pending.push_back(used.first);
    }
  }
  for (Symbol* symbol : by_kind_[Symbol::Kind::table])
    book_.tables[TableId(symbol->index)].swept = !referred.contains(symbol);
  for (Symbol* symbol : by_kind_[Symbol::Kind::ruling]) {
    Ruling& ruling = book_.rulings[RulingId(symbol->index)];
    ruling.swept = !referred.contains(symbol);
    for (const LocalId param : ruling.params) {
      if (!ruling.swept || !book_.locals[param].type.open) continue;
      mistakes_.add(
          book_.locals[param].span,
          fmt::format("no play asks `{}`, so it is asked with every argument, and `{}` needs a range in place of `int`",
                      ruling.name, book_.locals[param].name));
    }
  }
}

}  // namespace ruleproof::typed
