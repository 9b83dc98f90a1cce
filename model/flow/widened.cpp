#include "model/flow/widened.h"

#include "model/base/limits.h"
#include "model/flow/lowering.h"
#include "platform/input_error.h"

namespace ruleproof::flow {
namespace {

constexpr auto widest_count = static_cast<Value>(limits::units);

void widen(Type& type) {
  if (type.unit) type.range.hi = widest_count;
}

void widen(typed::Binders& binders) {
  for (typed::Binder& binder : binders.list) widen(binder.domain.type);
}

void widen(typed::Stmt& stmt) {
  std::visit(
      [](auto& what) {
        if constexpr (requires { what.binders; }) widen(what.binders);
      },
      stmt.what);
}

// False if its cells could not be numbered. Starts that are listed unit by unit give way to `any`.
bool widen(typed::Variable& variable) {
  const auto is_unit = [](const Type& index) { return static_cast<bool>(index.unit); };
  // With a set of cards for each unit, more units would take the piles beyond their range.
  const bool has_cards = variable.is_pile && (!variable.starts.empty() || variable.initial != 0);
  if (has_cards && std::ranges::any_of(variable.indexes, is_unit)) return false;
  if (!variable.starts.empty() && std::ranges::any_of(variable.indexes, is_unit)) {
    if (variable.must_clear_by) return false;
    variable.starts.clear();
    variable.initial.reset();
  }
  widen(variable.type);
  variable.cell_count = 1;
  for (Type& index : variable.indexes) {
    widen(index);
    variable.cell_count *= index.range.size();
    if (variable.cell_count > limits::widened_cells) return false;
  }
  return true;
}

bool widen(typed::Book& book) {
  book.widened = true;
  book.setups.clear();
  book.examples.clear();
  for (typed::UnitType& type : book.unit_types) type.count.hi = type.capacity = widest_count;
  for (typed::Expr& expr : book.exprs) {
    widen(expr.type);
    widen(expr.binders);
  }
  for (typed::Stmt& stmt : book.stmts) widen(stmt);
  for (typed::Local& local : book.locals) {
    widen(local.type);
    widen(local.members);
  }
  for (typed::Def& def : book.defs) widen(def.type);
  for (typed::Ruling& ruling : book.rulings) widen(ruling.type);
  for (typed::Table& table : book.tables) {
    widen(table.type);
    for (Type& index : table.indexes) widen(index);
  }
  return std::all_of(book.variables.begin(), book.variables.end(), [](typed::Variable& each) { return widen(each); });
}

// A type that was missed above would leave its mark on a store.
bool has_room(const Store& store) {
  const auto wide = [](const Axis& axis) { return !axis.unit || axis.size >= limits::units; };
  return (!store.type.unit || store.type.range.hi == widest_count) && std::ranges::all_of(store.axes, wide);
}

}  // namespace

std::optional<Model> widened(const Model& model) {
  if (model.book.only_setup) return std::nullopt;
  Model wide{model.sources, model.book};
  if (!widen(wide.book)) return std::nullopt;
  try {
    wide.graph = Lowering(wide.sources, wide.book).lower();
  } catch (const InputError&) {
    return std::nullopt;
  }
  if (!std::all_of(wide.graph.stores.begin(), wide.graph.stores.end(), has_room)) return std::nullopt;
  return wide;
}

}  // namespace ruleproof::flow
