// `table`: its rows and their keys.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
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

std::vector<Interval> table_key(Context& c, syntax::ExprId key, const Type& type) {
  const syntax::Expr& text = c.tree.exprs[key];
  std::vector<Interval> parts;
  const Symbol* symbol = text.kind == Written::name ? find_symbol(c, text.name.text) : nullptr;
  const bool named_set =
      symbol != nullptr && symbol->kind == Symbol::Kind::set && !enum_value(c, type.enumeration, text.name.text);
  if (text.kind == Written::range && compatible(type, int_type)) {
    const std::optional<Value> lo = constant_of(c, text.args[0], type);
    const std::optional<Value> hi = constant_of(c, text.args[1], type);
    if (lo && hi && *lo <= *hi) parts.push_back({*lo, *hi});
  } else if (named_set || text.kind == Written::list) {
    for (const ExprId item : resolve_domain(c, key, type).items) {
      require(c, item, type);
      const std::optional<Value> value = evaluate(c, item);
      if (value && type.range.contains(*value)) parts.push_back({*value, *value});
    }
  } else if (const std::optional<Value> value = constant_of(c, key, type)) {
    parts.push_back({*value, *value});
  }
  return parts;
}

void add_rows(Context& c, Table& table, const syntax::TableEntry& entry, std::vector<std::vector<Interval>>& keys) {
  if (keys.size() == table.indexes.size()) {
    if (!entry.value)
      return c.mistakes.add(entry.span, fmt::format("expected a value, as `{}` has no further index", table.name));
    ExprId value = expect(c, entry.value, table.type);
    if (!needs_reading(c, value)) {
      const std::optional<Value> known = evaluate(c, value);
      if (!known) return;
      if (table.type.kind != TypeKind::unknown && !table.type.open && !table.type.range.contains(*known)) {
        c.mistakes.add(entry.span,
                       fmt::format("{} is outside the table's type, {}", *known, show_type(c.book, table.type)));
      }
      value = constant(c, *known, table.type, entry.span);
    }
    return table.rows.push_back({keys, value});
  }
  const Type index = table.indexes[keys.size()];
  if (entry.value) {
    return c.mistakes.add(
        entry.span, fmt::format("expected `{{ key: value, … }}` for the table's index of type `{}`; `{{ _: value }}` "
                                "gives every key one value",
                                show_type(c.book, index)));
  }
  std::vector<std::vector<Interval>> written;
  std::vector<Interval> taken;
  for (const syntax::TableEntry& inner : entry.entries) {
    written.push_back(inner.key ? table_key(c, inner.key, index) : std::vector<Interval>());
    taken.insert(taken.end(), written.back().begin(), written.back().end());
  }
  const std::vector<Interval> rest = complement(std::move(taken), index.range);
  for (std::size_t i = 0; i < entry.entries.size(); ++i) {
    keys.push_back(entry.entries[i].key ? written[i] : rest);
    add_rows(c, table, entry.entries[i], keys);
    keys.pop_back();
  }
}

}  // namespace

void resolve_table(Context& c, TableId id) {
  const syntax::Table& text = c.tree.tables[id.index];
  Table& table = c.book.tables[id];
  for (const syntax::ExprId index : text.indexes) {
    Type type = resolve_index_type(c, index);
    if (type.kind == TypeKind::unit) {
      c.mistakes.add(c.tree.exprs[index].span,
                     "a table is constant, so a unit cannot index it: use one of the unit's fields");
      type = {};
    }
    table.indexes.push_back(type);
  }
  table.type = resolve_type(c, text.type, true);
  if (text.meanwhile) table.meanwhile = expect(c, text.meanwhile, table.type);
  std::vector<std::vector<Interval>> keys;
  add_rows(c, table, text.content, keys);
}

}  // namespace ruleproof::typed::checking
