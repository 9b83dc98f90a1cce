// `var`, and the cells of the state.
#include <fmt/core.h>

#include <utility>

#include "model/base/limits.h"
#include "model/typing/cells.h"
#include "model/typing/check/constructs.h"
#include "platform/stop.h"

namespace ruleproof::typed::checking {
namespace {

// Gives a row's value to each cell that its keys lead to. False if one has another already.
bool fill_cells(const Table& table, const TableRow& row, Value value, std::size_t axis, std::size_t offset,
                std::vector<Value>& cells) {
  if (axis == table.indexes.size()) {
    const Value before = std::exchange(cells[offset], value);
    return before == no_value || before == value;
  }
  const Interval all = table.indexes[axis].range;
  for (const Interval part : row.keys[axis]) {
    stop_point();
    for (std::size_t i = 0; i < part.size(); ++i) {
      const std::size_t inner = offset * all.size() + static_cast<std::size_t>(part.lo - all.lo) + i;
      if (!fill_cells(table, row, value, axis + 1, inner, cells)) return false;
    }
  }
  return true;
}

// The braces are those of a table, but a start can have no hole and no overlap. They say nothing of a field's unit.
// Empty after a mistake.
std::vector<Value> starting_cells(Context& c, Variable& variable, const syntax::TableEntry& braces) {
  Table table{variable, {variable.indexes.begin() + (variable.owner ? 1 : 0), variable.indexes.end()}, variable.type};
  std::uint64_t count = 1;
  for (const Type& index : table.indexes) {
    if (index.kind == TypeKind::unknown) return {};
    if (index.unit) {
      c.mistakes.add(braces.span,
                     "units start alike, so no unit can be a key here: give one value, or write a `setup`");
      return {};
    }
    count *= std::min<std::uint64_t>(index.range.size(), limits::cells + 1);
    if (count > limits::cells) c.mistakes.give_up(variable.span, beyond_limit(limits::cells, "state cells"));
  }
  add_rows(c, table, braces);
  std::vector<Value> cells(count, no_value);
  for (const TableRow& row : table.rows) {
    variable.written_starts.push_back(row.value);
    const std::optional<Value> value = evaluate(c, row.value);
    if (value && !fill_cells(table, row, *value, 0, 0, cells))
      c.mistakes.add(c.book.exprs[row.value].span, "an earlier key gives this cell another starting value");
  }
  if (c.mistakes.any()) return {};
  const auto hole = static_cast<std::size_t>(std::ranges::find(cells, no_value) - cells.begin());
  if (hole == cells.size()) {
    const std::size_t units = variable.owner ? variable.indexes[0].range.size() : 1;
    if (count * units > limits::cells) c.mistakes.give_up(variable.span, beyond_limit(limits::cells, "state cells"));
    cells.resize(count * units);
    for (std::size_t offset = count; offset < cells.size(); ++offset) cells[offset] = cells[offset - count];
    return cells;
  }
  c.mistakes.add(braces.span,
                 fmt::format("this gives `{}` no starting value; `_: value` gives one to every key that is not listed",
                             show_cell(c.book, {variable, {}, table.indexes}, hole, {})));
  return {};
}

}  // namespace

VariableId register_variable(Context& c, const syntax::Variable& text, UnitTypeId owner) {
  refer(c, text.name, text.name.span);
  c.variables.emplace_back(&text, Progress::waiting);
  return c.book.variables.add({declared(c, text), owner});
}

void resolve_variable(Context& c, VariableId id, const syntax::Variable& text) {
  Progress& progress = c.variables[id.index].second;
  if (progress == Progress::started)
    c.mistakes.add(text.name.span, fmt::format("`{}` is defined in terms of itself", text.name.text));
  if (progress != Progress::waiting) return;
  progress = Progress::started;
  const Entered entered(c, nullptr);
  Variable& variable = c.book.variables[id];
  std::vector<Type> indexes;
  if (variable.owner) indexes.push_back(unit_type(c, variable.owner, false));
  for (const syntax::ExprId index : text.indexes) indexes.push_back(resolve_index_type(c, index));
  variable.indexes = std::move(indexes);
  variable.type = resolve_type(c, text.type, false);
  if (text.is_pile) resolve_pile(c, variable, text);
  if (variable.type.kind == TypeKind::unit && variable.type.range.lo > 0) {
    c.mistakes.add(c.tree.exprs[text.type].span,
                   fmt::format("a variable that holds a unit must allow `none`: write `{}?`",
                               c.book.unit_types[variable.type.unit].name));
    variable.type.range.lo = 0;
  }
  if (text.initial) variable.initial = constant_of(c, text.initial, variable.type).value_or(variable.type.range.lo);
  if (text.cells) {
    variable.initial = variable.type.range.lo;
    set_starts(variable, starting_cells(c, variable, *text.cells));
  }
  if (!text.must_clear_by.text.empty()) {
    variable.must_clear_by = need_stage(c, text.must_clear_by);
    if (!variable.initial)
      c.mistakes.add(text.name.span, "`must clear` needs a starting constant to go back to, and `any` is none");
  }
  progress = Progress::done;
}

void lay_out_cells(Context& c) {
  for (Variable& variable : c.book.variables) {
    variable.first_cell = c.book.cell_count;
    for (const Type& index : variable.indexes) {
      const auto size = std::min<std::uint64_t>(index.range.size(), limits::cells + 1);
      variable.cell_count = std::min<std::size_t>(variable.cell_count * size, limits::cells + 1);
    }
    c.book.cell_count += variable.cell_count;
    if (c.book.cell_count > limits::cells)
      c.mistakes.give_up(variable.span, beyond_limit(limits::cells, "state cells"));
  }
  for (UnitType& type : c.book.unit_types) type.count_cell = c.book.cell_count++;
}

}  // namespace ruleproof::typed::checking
