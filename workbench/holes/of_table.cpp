// A table's situation is its indexes, so its rows say where the hole is. No row changes between two neighbouring keys,
// and so the values at and beside the keys stand for all.
#include <algorithm>
#include <set>

#include "model/typing/cells.h"
#include "workbench/holes/old_hole.h"

namespace ruleproof::holes {
namespace {

// Beyond so many cells, looking at each would cost more than the search that it might save.
constexpr std::size_t most_cells_compared = 100'000;

bool has_value(const typed::Table& table, const std::vector<Value>& indexes) {
  return std::ranges::any_of(table.rows, [&](const typed::TableRow& row) {
    for (std::size_t at = 0; at < indexes.size(); ++at) {
      const auto lists = [&](Interval key) { return key.contains(indexes[at]); };
      const Type& type = table.indexes[at];
      if (!(type.open || type.range.contains(indexes[at])) || std::ranges::none_of(row.keys[at], lists)) return false;
    }
    return true;
  });
}

// For each index, all that the book could look up, which may go off the table's edge.
std::vector<Interval> looked_up(const Model& model, TableId table) {
  std::vector<Interval> ranges;
  for (const flow::Expr& expr : model.graph.exprs) {
    if (expr.op != flow::Op::note) continue;
    const flow::Probe& probe = model.graph.probes[expr.id<flow::ProbeId>()];
    const auto* about = std::get_if<TableId>(&probe.about);
    if (probe.role != flow::Probe::Role::alarm || about == nullptr || *about != table) continue;
    for (std::size_t at = 0; at + 1 < expr.args.size(); ++at) {
      const Interval range = model.graph.exprs[expr.args[at + 1]].range;
      if (at == ranges.size()) ranges.push_back(range);
      ranges[at] = hull(ranges[at], range);
    }
  }
  return ranges;
}

std::set<Value> telling_values(const typed::Table& table, const typed::Table& old, std::size_t index, Interval asked) {
  std::set<Value> values{asked.lo, asked.hi};
  if (table.indexes[index].kind == TypeKind::enumeration) {
    for (Value value = asked.lo; value < asked.hi; ++value) values.insert(value);
  }
  for (const typed::Table* each : {&table, &old}) {
    std::vector<Interval> keys{each->indexes[index].range};
    for (const typed::TableRow& row : each->rows)
      keys.insert(keys.end(), row.keys[index].begin(), row.keys[index].end());
    for (const Interval key : keys) {
      if (asked.contains(key.lo)) values.insert(key.lo);
      if (key.hi >= asked.lo && key.hi < asked.hi) values.insert(key.hi + 1);
    }
  }
  return values;
}

}  // namespace

std::optional<OldHole> old_hole(const compare::Correspondence& back, TableId table, Control& /*control*/) {
  const typed::Table& now = back.from.book.tables[table];
  TableId old;
  for (const TableId id : back.to.book.tables.ids()) {
    if (back.to.book.tables[id].name == now.name) old = id;
  }
  const auto alike = [&](const Type& a, const Type& b) { return back.comparable(a, b); };
  if (!old || !std::ranges::equal(now.indexes, back.to.book.tables[old].indexes, alike)) return std::nullopt;
  const typed::Table& then = back.to.book.tables[old];
  const std::vector<Interval> asked = looked_up(back.from, table);
  const std::vector<Interval> old_asked = looked_up(back.to, old);
  if (asked.size() != now.indexes.size() || old_asked.size() != asked.size()) return std::nullopt;

  OldHole hole;
  hole.news = [&back, &now, &then, old_asked](const compare::AskedState& situation) -> std::optional<std::string> {
    std::vector<Value> indexes = situation.arguments;
    std::vector<NewValue> new_values;
    std::string cell = now.name;
    for (std::size_t at = 0; at < indexes.size(); ++at) {
      cell += "[" + show_value(back.from.book, now.indexes[at], indexes[at]) + "]";
      const bool named = now.indexes[at].kind == TypeKind::enumeration;
      const std::optional<Value> same =
          named ? back.value(now.indexes[at], then.indexes[at], indexes[at]) : indexes[at];
      indexes[at] = same.value_or(old_asked[at].lo);
      if (!same || !old_asked[at].contains(*same)) new_values.push_back({&indexes[at], old_asked[at]});
    }
    if (holds_for_every_old_value(new_values, [&] { return !has_value(then, indexes); })) return std::nullopt;
    return cell + (new_values.empty() ? " used to have a value" : " used not to be looked up");
  };
  std::vector<std::vector<Value>> cells(1);
  for (std::size_t index = 0; index < asked.size(); ++index) {
    const std::set<Value> values = telling_values(now, then, index, asked[index]);
    if (cells.size() * values.size() > most_cells_compared) return hole;
    for (const std::vector<Value>& start : std::exchange(cells, {})) {
      for (const Value value : values) cells.emplace_back(start).push_back(value);
    }
  }
  hole.may_be_wider = std::ranges::any_of(cells, [&](const std::vector<Value>& cell) {
    return !has_value(now, cell) && hole.news({.arguments = cell}).has_value();
  });
  return hole;
}

}  // namespace ruleproof::holes
