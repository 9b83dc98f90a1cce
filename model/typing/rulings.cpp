// Rules, the chains of `overrides` between them, and the rows of tables.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/typing/cells.h"
#include "model/typing/checker.h"

namespace ruleproof::typed {
namespace {

std::vector<Interval> complement(std::vector<Interval> taken, Interval whole) {
  std::sort(taken.begin(), taken.end());
  std::vector<Interval> rest;
  Value next = whole.lo;
  for (const Interval& part : taken) {
    if (part.lo > next) rest.push_back({next, part.lo - 1});
    if (part.hi >= whole.hi) return rest;
    next = std::max(next, part.hi + 1);
  }
  rest.push_back({next, whole.hi});
  return rest;
}

}  // namespace

void Checker::check_rules() {
  for (const RulingId id : book_.rulings.ids()) {
    const Entered entered(*this, &symbol_of(Symbol::Kind::ruling, id.index), book_.rulings[id].params);
    const syntax::ExprId meanwhile = tree_.rulings[id.index].meanwhile;
    if (meanwhile) book_.rulings[id].meanwhile = expect(meanwhile, book_.rulings[id].type);
  }
  for (const RuleId id : book_.rules.ids()) {
    const syntax::Rule& text = tree_.rules[id.index];
    Symbol* symbol = need(text.ruling, Symbol::Kind::ruling, "ruling");
    if (symbol == nullptr) continue;
    Rule& rule = book_.rules[id];
    rule.ruling = RulingId(symbol->index);
    Ruling& ruling = book_.rulings[rule.ruling];
    const Entered entered(*this, symbol, ruling.params);
    rule.value = expect(text.value, ruling.type);
    rule.when = condition(text.when);
    rule.otherwise = text.otherwise;
    rule.overrides_span = text.overrides_span;
    ruling.rules.push_back(id);
  }
  for (const RuleId id : book_.rules.ids()) {
    Rule& rule = book_.rules[id];
    for (const syntax::Name& name : tree_.rules[id.index].overrides) {
      const Symbol* symbol = need(name, Symbol::Kind::rule, "rule");
      if (symbol == nullptr) continue;
      const RulingId other = book_.rules[RuleId(symbol->index)].ruling;
      if (other == rule.ruling) {
        rule.overrides.emplace_back(symbol->index);
      } else if (other && rule.ruling) {
        mistakes_.add(name.span,
                      fmt::format("`{}` is a rule of `{}`, and a rule can only override those of its own ruling",
                                  name.text, book_.rulings[other].name));
      }
    }
  }
  std::vector<Progress> progress(book_.rules.size(), Progress::waiting);
  for (const RuleId id : book_.rules.ids()) close_overrides(id, progress, 0);
  for (Ruling& ruling : book_.rulings) {
    std::sort(ruling.rules.begin(), ruling.rules.end(),
              [&](RuleId a, RuleId b) { return book_.rules[a].name < book_.rules[b].name; });
  }
}

void Checker::close_overrides(RuleId id, std::vector<Progress>& progress, std::size_t depth) {
  if (progress[id.index] != Progress::waiting) return;
  progress[id.index] = Progress::started;
  Rule& rule = book_.rules[id];
  std::set<RuleId> reached;
  for (const RuleId other : rule.overrides) {
    if (progress[other.index] == Progress::started) {
      mistakes_.add(rule.overrides_span,
                    fmt::format("these `overrides` go round in a circle: `{}` overrides `{}`, which leads back to it",
                                rule.name, book_.rules[other].name));
      continue;
    }
    if (depth < limits::chain_depth) close_overrides(other, progress, depth + 1);
    reached.insert(other);
    reached.insert(book_.rules[other].sets_aside.begin(), book_.rules[other].sets_aside.end());
  }
  // Each pair is lowered to at least one node.
  if (depth >= limits::chain_depth || reached.size() * reached.size() > 2 * limits::nodes) {
    mistakes_.give_up(rule.span, beyond_limit(limits::nodes, "lowered nodes"));
  }
  rule.sets_aside.assign(reached.begin(), reached.end());
  progress[id.index] = Progress::done;
}

void Checker::resolve_table(TableId id) {
  const syntax::Table& text = tree_.tables[id.index];
  Table& table = book_.tables[id];
  for (const syntax::ExprId index : text.indexes) {
    Type type = resolve_index_type(index);
    if (type.kind == TypeKind::unit) {
      mistakes_.add(tree_.exprs[index].span,
                    "a table is constant, so a unit cannot index it: use one of the unit's fields");
      type = {};
    }
    table.indexes.push_back(type);
  }
  table.type = resolve_type(text.type, true);
  if (text.meanwhile) table.meanwhile = expect(text.meanwhile, table.type);
  std::vector<std::vector<Interval>> keys;
  add_rows(table, text.content, keys);
}

void Checker::add_rows(Table& table, const syntax::TableEntry& entry, std::vector<std::vector<Interval>>& keys) {
  if (keys.size() == table.indexes.size()) {
    if (!entry.value)
      return mistakes_.add(entry.span, fmt::format("expected a value, as `{}` has no further index", table.name));
    ExprId value = expect(entry.value, table.type);
    if (!needs_reading(value)) {
      const std::optional<Value> known = evaluate(value);
      if (!known) return;
      if (table.type.kind != TypeKind::unknown && !table.type.open && !table.type.range.contains(*known)) {
        mistakes_.add(entry.span,
                      fmt::format("{} is outside the table's type, {}", *known, show_type(book_, table.type)));
      }
      value = constant(*known, table.type, entry.span);
    }
    return table.rows.push_back({keys, value});
  }
  const Type index = table.indexes[keys.size()];
  if (entry.value) {
    return mistakes_.add(
        entry.span, fmt::format("expected `{{ key: value, … }}` for the table's index of type `{}`; `{{ _: value }}` "
                                "gives every key one value",
                                show_type(book_, index)));
  }
  std::vector<std::vector<Interval>> written;
  std::vector<Interval> taken;
  for (const syntax::TableEntry& inner : entry.entries) {
    written.push_back(inner.key ? table_key(inner.key, index) : std::vector<Interval>());
    taken.insert(taken.end(), written.back().begin(), written.back().end());
  }
  const std::vector<Interval> rest = complement(std::move(taken), index.range);
  for (std::size_t i = 0; i < entry.entries.size(); ++i) {
    keys.push_back(entry.entries[i].key ? written[i] : rest);
    add_rows(table, entry.entries[i], keys);
    keys.pop_back();
  }
}

std::vector<Interval> Checker::table_key(syntax::ExprId key, const Type& type) {
  const syntax::Expr& text = tree_.exprs[key];
  std::vector<Interval> parts;
  const Symbol* symbol = text.kind == syntax::Expr::Kind::name ? find(text.name.text) : nullptr;
  const bool named_set =
      symbol != nullptr && symbol->kind == Symbol::Kind::set && !enum_value(type.enumeration, text.name.text);
  if (text.kind == syntax::Expr::Kind::range && compatible(type, int_type)) {
    const std::optional<Value> lo = constant_of(text.args[0], type);
    const std::optional<Value> hi = constant_of(text.args[1], type);
    if (lo && hi && *lo <= *hi) parts.push_back({*lo, *hi});
  } else if (named_set || text.kind == syntax::Expr::Kind::list) {
    for (const ExprId item : resolve_domain(key, type).items) {
      require(item, type);
      const std::optional<Value> value = evaluate(item);
      if (value && type.range.contains(*value)) parts.push_back({*value, *value});
    }
  } else if (const std::optional<Value> value = constant_of(key, type)) {
    parts.push_back({*value, *value});
  }
  return parts;
}

}  // namespace ruleproof::typed
