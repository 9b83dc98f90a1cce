#include "solver/compare/shared_states.h"

#include <algorithm>
#include <set>

#include "model/typing/cells.h"
#include "solver/states/cell_use.h"

namespace ruleproof::compare {
namespace {

void mark_written(const Model& model, flow::EntryId play, std::vector<bool>& variables) {
  const flow::Entry& entry = model.graph.entries[play];
  const std::vector<bool> cells = cells_written(model, entry.start, entry.last);
  for (const VariableId id : model.book.variables.ids()) {
    const typed::Variable& variable = model.book.variables[id];
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      if (cells[variable.first_cell + offset]) variables[id.index] = true;
    }
  }
}

Both<std::vector<bool>> changing_variables(const EditionPair& edit, std::optional<Both<flow::EntryId>> play,
                                           bool runs) {
  Both<std::vector<bool>> changing;
  for (const std::size_t edition : both_editions) {
    changing[edition].resize(edit.model(edition).book.variables.size());
    for (const flow::EntryId id : edit.links[edition].plays.ids()) {
      if (runs && (!play || (*play)[edition] == id)) mark_written(edit.model(edition), id, changing[edition]);
    }
  }
  const Correspondence& back = edit.links[new_edition];
  for (const VariableId id : back.variables.ids()) {
    const VariableId old = back.variables[id];
    if (old && (changing[new_edition][id.index] || changing[old_edition][old.index]))
      changing[new_edition][id.index] = changing[old_edition][old.index] = true;
  }
  return changing;
}

}  // namespace

smt::ValuePairs value_pairs(const EditionPair& edit, const Type& now, const Type& then) {
  if (now.kind != TypeKind::enumeration) return std::nullopt;
  std::vector<std::pair<Value, Value>> pairs;
  for (Value value = 0; value < static_cast<Value>(edit.after().book.enums[now.enumeration].values.size()); ++value) {
    if (const std::optional<Value> old = edit.links[new_edition].value(now, then, value))
      pairs.emplace_back(value, *old);
  }
  // Z3 sees at once that like code is equal if both sides hold the very same numbers.
  const bool same_numbers = pairs.size() == edit.after().book.enums[now.enumeration].values.size() &&
                            pairs.size() == edit.before().book.enums[then.enumeration].values.size() &&
                            std::ranges::all_of(pairs, [](const auto& pair) { return pair.first == pair.second; });
  return same_numbers ? std::nullopt : smt::ValuePairs(std::move(pairs));
}

SharedStates::SharedStates(const EditionPair& edit, const Both<Asker>& askers, std::optional<Both<flow::EntryId>> play,
                           Among among)
    : edit_(edit), askers_(askers), changing_(changing_variables(edit, play, among == Among::runs)) {
  for (const std::size_t edition : both_editions) {
    const typed::Book& book = edit.model(edition).book;
    flow::Graph& graph = graphs_[edition] = askers[edition].model().graph;
    const auto changes = [&](VariableId id) -> bool { return changing_[edition][id.index]; };
    for (const VariableId id : book.variables.ids()) {
      const typed::Variable& variable = book.variables[id];
      if (!variable.initial || changes(id)) continue;
      graph.stores[flow::StoreId(id.index)].range = starting_values(variable);
      for (std::size_t offset = 0; offset < variable.starts.size(); ++offset)
        starts_[edition].push_back({variable.first_cell + offset, {variable.starts[offset], variable.starts[offset]}});
    }
    for (const UnitTypeId id : book.unit_types.ids())
      graph.stores[flow::StoreId(book.variables.size() + id.index)].range = book.unit_types[id].count;
    if (play) assumptions_[edition] = askers[edition].assumptions(book.plays[(*play)[edition].index]);
    for (const flow::ExprId assumption : assumptions_[edition]) {
      const std::vector<VariableId> read = askers[edition].reads(assumption);
      if (std::none_of(read.begin(), read.end(), changes)) lasting_[edition].push_back(assumption);
    }
  }
}

smt::Equivalence SharedStates::question(Both<flow::ExprId> exprs, bool every_assumption) const {
  const Both<std::vector<flow::ExprId>>& conditions = every_assumption ? assumptions_ : lasting_;
  smt::Equivalence question{.first = {&graphs_[new_edition], exprs[new_edition], conditions[new_edition]},
                            .second = {&graphs_[old_edition], exprs[old_edition], conditions[old_edition]}};
  question.first.bounds = starts_[new_edition];
  question.second.bounds = starts_[old_edition];
  link_cells(question);
  link_readings(question);
  return question;
}

smt::Equivalence SharedStates::any_state() const {
  smt::Equivalence any = question({graphs_[old_edition].admits, graphs_[new_edition].admits}, true);
  any.results.emplace();
  return any;
}

// A changing variable that neither side reads is left unlinked: it may well hold what the other edition has no value
// for.
void SharedStates::link_cells(smt::Equivalence& question) const {
  const Correspondence& back = edit_.links[new_edition];
  Both<std::set<VariableId>> read;
  for (const std::size_t edition : both_editions) {
    const smt::Compared& side = edition == new_edition ? question.first : question.second;
    std::vector<flow::ExprId> roots = side.conditions;
    roots.push_back(side.expr);
    for (const flow::ExprId root : roots) {
      for (const VariableId id : askers_[edition].reads(root)) read[edition].insert(id);
    }
  }
  for (const Correspondence::CellPair& pair : back.cells) {
    const VariableId old = back.variables[pair.variable];
    const typed::Variable& now = back.from.book.variables[pair.variable];
    const typed::Variable& then = back.to.book.variables[old];
    const bool linked = changing_[new_edition][pair.variable.index]
                            ? read[new_edition].contains(pair.variable) || read[old_edition].contains(old)
                            : !now.initial || !then.initial;
    if (linked) {
      question.slots.push_back(
          {now.first_cell + pair.offset, then.first_cell + pair.other_offset, value_pairs(edit_, now.type, then.type)});
    }
  }
  for (const UnitTypeId id : back.unit_types.ids()) {
    if (const UnitTypeId old = back.unit_types[id])
      question.slots.push_back({back.from.book.unit_types[id].count_cell, back.to.book.unit_types[old].count_cell});
  }
}

void SharedStates::link_readings(smt::Equivalence& question) const {
  question.first.readings.assign(edit_.after().book.ambiguities.size(), Scenario::open);
  question.second.readings.assign(edit_.before().book.ambiguities.size(), Scenario::open);
  for (const auto& [ids, readings, left_out] : edit_.ambiguities) {
    const auto [old, now] = ids;
    if (readings.size() == 1) {
      if (now) question.first.readings[now.index] = readings[0][new_edition];
      if (old) question.second.readings[old.index] = readings[0][old_edition];
      continue;
    }
    std::vector<std::pair<Value, Value>> pairs;
    pairs.reserve(readings.size());
    for (const Both<Value>& pair : readings) pairs.emplace_back(pair[new_edition], pair[old_edition]);
    question.readings.push_back({now.index, old.index, std::move(pairs)});
  }
}

AskedState situation_in(const typed::Book& book, const smt::SideState& side) {
  return {side.readings, {{side.slots.begin(), side.slots.begin() + static_cast<std::ptrdiff_t>(book.cell_count)}}};
}

}  // namespace ruleproof::compare
