// Rules, and the chains of `overrides` between them.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/typing/check/constructs.h"
#include "platform/stop.h"

namespace ruleproof::typed::checking {
namespace {

void close_overrides(Context& c, RuleId id, std::vector<Progress>& progress, std::size_t depth) {
  if (progress[id.index] != Progress::waiting) return;
  progress[id.index] = Progress::started;
  Rule& rule = c.book.rules[id];
  std::set<RuleId> reached;
  for (const RuleId other : rule.overrides) {
    if (progress[other.index] == Progress::started) {
      c.mistakes.add(rule.overrides_span,
                     fmt::format("these `overrides` go round in a circle: `{}` overrides `{}`, which leads back to it",
                                 rule.name, c.book.rules[other].name));
      continue;
    }
    if (depth < limits::chain_depth) close_overrides(c, other, progress, depth + 1);
    stop_point_before_taking(0);
    reached.insert(other);
    reached.insert(c.book.rules[other].sets_aside.begin(), c.book.rules[other].sets_aside.end());
  }
  // Each pair is lowered to at least one node.
  if (depth >= limits::chain_depth || reached.size() * reached.size() > 2 * limits::nodes) {
    c.mistakes.give_up(rule.span, beyond_limit(limits::nodes, "lowered nodes"));
  }
  rule.sets_aside.assign(reached.begin(), reached.end());
  progress[id.index] = Progress::done;
}

}  // namespace

void check_rules(Context& c) {
  for (const RulingId id : c.book.rulings.ids()) {
    const Entered entered(c, &symbol_of(c, Symbol::Kind::ruling, id.index), c.book.rulings[id].params);
    const syntax::ExprId meanwhile = c.tree.rulings[id.index].meanwhile;
    if (meanwhile) c.book.rulings[id].meanwhile = expect(c, meanwhile, c.book.rulings[id].type);
  }
  for (const RuleId id : c.book.rules.ids()) {
    const syntax::Rule& text = c.tree.rules[id.index];
    Symbol* symbol = need(c, text.ruling, Symbol::Kind::ruling, "ruling");
    if (symbol == nullptr) continue;
    Rule& rule = c.book.rules[id];
    rule.ruling = RulingId(symbol->index);
    Ruling& ruling = c.book.rulings[rule.ruling];
    const Entered entered(c, symbol, ruling.params);
    rule.value = expect(c, text.value, ruling.type);
    rule.when = condition(c, text.when);
    rule.otherwise = text.otherwise;
    rule.overrides_span = text.overrides_span;
    ruling.rules.push_back(id);
  }
  for (const RuleId id : c.book.rules.ids()) {
    Rule& rule = c.book.rules[id];
    for (const syntax::Name& name : c.tree.rules[id.index].overrides) {
      const Symbol* symbol = need(c, name, Symbol::Kind::rule, "rule");
      if (symbol == nullptr) continue;
      const RulingId other = c.book.rules[RuleId(symbol->index)].ruling;
      if (other == rule.ruling) {
        rule.overrides.emplace_back(symbol->index);
      } else if (other && rule.ruling) {
        c.mistakes.add(name.span,
                       fmt::format("`{}` is a rule of `{}`, and a rule can only override those of its own ruling",
                                   name.text, c.book.rulings[other].name));
      }
    }
  }
  std::vector<Progress> progress(c.book.rules.size(), Progress::waiting);
  for (const RuleId id : c.book.rules.ids()) close_overrides(c, id, progress, 0);
  for (Ruling& ruling : c.book.rulings) {
    std::sort(ruling.rules.begin(), ruling.rules.end(),
              [&](RuleId a, RuleId b) { return c.book.rules[a].name < c.book.rules[b].name; });
  }
}

}  // namespace ruleproof::typed::checking
