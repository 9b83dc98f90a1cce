// Two set-ups that differ only in cells that nothing reads have the same runs, so one stands for both. A cell that no
// run changes is the same in all states that follow a set-up, so it can be left out of them and name their group.
#include "solver/explore/plan.h"

#include "model/flow/paths.h"
#include "model/typing/cells.h"
#include "solver/states/cell_use.h"

namespace ruleproof {
namespace {

// Renumbering changes such cells even when it only exchanges units that are otherwise alike.
bool ties_units(const typed::Variable& variable, const std::vector<bool>& interchangeable) {
  std::size_t units = 0;
  bool moves = false;
  for (const Type& index : variable.indexes) {
    if (index.unit) ++units;
    moves = moves || (index.unit && interchangeable[index.unit.index]);
  }
  if (variable.type.unit) return moves || interchangeable[variable.type.unit.index];
  return moves && units > 1;
}

// The set-ups of a book are closed under renumbering, and a single one is only if it is its own image. What no run
// writes is left to the Renumberer, which exchanges only units that agree in it.
void keep_unlike_units_apart(const typed::Book& book, const Setup& only, const std::vector<bool>& written,
                             std::vector<bool>& interchangeable) {
  for (const typed::Variable& variable : book.variables) {
    bool alike = true;
    bool names_unit = false;
    bool changes = false;
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      if (!cell_exists(book, variable, offset, only.cells)) continue;
      const Value value = only.cells[variable.first_cell + offset];
      alike = alike && value == only.cells[variable.first_cell];
      names_unit = names_unit || (variable.type.unit && value != 0);
      changes = changes || written[variable.first_cell + offset];
    }
    if (changes && names_unit) interchangeable[variable.type.unit.index] = false;
    for (const Type& index : variable.indexes) {
      if (changes && !alike && index.unit) interchangeable[index.unit.index] = false;
    }
  }
}

}  // namespace

SearchPlan plan_search(const Task& task, const ExploreOptions& options, const GraphQuestions& questions,
                       const std::vector<bool>& watched) {
  const Model& model = task.model;
  const flow::Entry& entry = model.graph.entries[task.scenario.entry];
  const CellUse use = cell_use(model, entry);
  SearchPlan plan{.kept = use.written};
  plan.symmetry = {std::vector<bool>(model.book.unit_types.size()), std::vector<bool>(entry.unit_loops.size())};
  const bool may_stall = questions.is_open(Kind::stall) && !flow::always_ends(model.book, entry.play);
  if (options.symmetry) {
    plan.symmetry = find_symmetry(model, entry, {watched, may_stall || questions.is_open(Kind::order_matters)});
  }
  if (const auto& only = model.book.only_setup)
    keep_unlike_units_apart(model.book, only->setup, use.written, plan.symmetry.interchangeable);
  plan.setups.multisets = plan.symmetry.interchangeable;
  plan.setups.prune = options.prune_setups;
  plan.setups.varied = options.skip_unread ? use.read : std::vector<bool>(use.read.size(), true);
  questions.add_ordered_cells(plan.setups.varied);
  // Whether a write leaves a loop of states depends on what it overwrites, even if nothing reads that.
  for (std::size_t cell = 0; may_stall && cell < use.written.size(); ++cell) {
    if (use.written[cell]) plan.setups.varied[cell] = true;
  }
  for (const typed::Variable& variable : model.book.variables) {
    if (variable.initial) continue;
    const bool always_kept = !options.split_setups || ties_units(variable, plan.symmetry.interchangeable);
    for (std::size_t cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell) {
      if (plan.setups.varied[cell] ? always_kept : use.assumed[cell]) plan.kept[cell] = true;
    }
  }
  plan.setups.last = plan.kept;
  return plan;
}

}  // namespace ruleproof
