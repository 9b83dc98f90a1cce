// `var`, and the cells of the state.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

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
