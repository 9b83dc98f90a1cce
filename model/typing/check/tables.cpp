// `table`: its rows and their keys.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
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

using Keys = std::vector<std::vector<Interval>>;

// For each of the entries in some braces, the values of the index that lead to it.
Keys keys_of_entries(Context& c, const syntax::TableEntry& braces, const Type& index) {
  Keys keys;
  if (braces.in_order) {
    if (index.kind == TypeKind::unknown) return keys;
    if (braces.entries.size() != index.range.size()) {
      c.mistakes.add(braces.span, fmt::format("this lists {}, but `{}` has {}; `_` stands for one that is left out",
                                              counted(braces.entries.size(), "entry", "entries"),
                                              show_type(c.book, index), counted(index.range.size(), "value")));
      return keys;
    }
    for (std::size_t i = 0; i < braces.entries.size(); ++i) {
      const Value key = index.range.lo + static_cast<Value>(i);
      keys.push_back({Interval{key, key}});
    }
    return keys;
  }
  std::vector<Interval> taken;
  for (const syntax::TableEntry& inner : braces.entries) {
    keys.push_back(inner.key ? table_key(c, inner.key, index) : std::vector<Interval>());
    taken.insert(taken.end(), keys.back().begin(), keys.back().end());
  }
  const std::vector<Interval> rest = complement(std::move(taken), index.range);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!braces.entries[i].key) keys[i] = rest;
  }
  return keys;
}

void add_rows_under(Context& c, Table& table, const syntax::TableEntry& entry, Keys& keys) {
  if (entry.is_hole) return;
  if (keys.size() == table.indexes.size()) {
    if (!entry.value)
      return c.mistakes.add(entry.span, fmt::format("expected a value, as `{}` has no further index", table.name));
    ExprId value = expect(c, entry.value, table.type);
    if (!needs_reading(c, value)) {
      const std::optional<Value> known = evaluate(c, value);
      if (!known) return;
      if (table.type.kind != TypeKind::unknown && !table.type.open && !table.type.range.contains(*known)) {
        c.mistakes.add(entry.span, fmt::format("{} is outside the type of `{}`, {}", *known, table.name,
                                               show_type(c.book, table.type)));
      }
      value = constant(c, *known, table.type, entry.span);
    }
    return table.rows.push_back({keys, value});
  }
  const Type index = table.indexes[keys.size()];
  if (entry.value) {
    return c.mistakes.add(entry.span,
                          fmt::format("expected `{{ key: value, … }}` for the index of type `{}`; `{{ _: value }}` "
                                      "gives every key one value",
                                      show_type(c.book, index)));
  }
  const Keys written = keys_of_entries(c, entry, index);
  for (std::size_t i = 0; i < written.size(); ++i) {
    keys.push_back(written[i]);
    add_rows_under(c, table, entry.entries[i], keys);
    keys.pop_back();
  }
}

}  // namespace

void add_rows(Context& c, Table& table, const syntax::TableEntry& entry) {
  Keys keys;
  add_rows_under(c, table, entry, keys);
}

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
  if (text.source) return add_rows(c, table, *text.source);
  add_rows(c, table, text.content);
}

}  // namespace ruleproof::typed::checking
