// A deep defect lies at the end of a chain of unlikely events, and each link leaves a trace in the state: a unit that
// is both damaged and out of fuel, a fifth unit in the hospital, a track one higher than before. A run that shows a new
// trace is one link further than the others.
#include "properties/fuzz/coverage.h"

#include <limits>
#include <set>
#include <utility>

#include "model/flow/dataflow.h"
#include "properties/players/options.h"
#include "properties/players/player.h"

namespace ruleproof::fuzzing {

Coverage::Coverage(const Model& model, const flow::Entry& entry)
    : book_(model.book),
      cell_count_(static_cast<std::ptrdiff_t>(book_.cell_count)),
      first_node_(entry.start),
      times_(std::size_t{std::numeric_limits<Feature>::max()} + 1) {
  std::set<flow::StoreId> assigned;
  std::map<RoutineId, std::uint32_t> numbers;
  for (const flow::NodeId node : flow::nodes_of(entry)) {
    stages_.push_back(numbers.try_emplace(model.graph.nodes[node].routine, numbers.size() + 1).first->second);
    if (const auto* assign = std::get_if<flow::Assign>(&model.graph.nodes[node].what)) assigned.insert(assign->store);
  }
  for (const flow::StoreId store : entry.reads) {
    if (store.index >= book_.variables.size()) continue;
    read_.push_back(&book_.variables[VariableId(store.index)]);
    if (assigned.contains(store)) changing_.push_back(read_.back());
  }
}

Feature Coverage::meet(std::uint64_t what) {
  const auto feature = static_cast<Feature>(scramble(what));
  if (times_[feature]++ == 0) new_ = feature;
  return feature;
}

std::span<const Value> Coverage::cells_of(const typed::Variable& variable, std::size_t unit,
                                          std::span<const Value> cells) {
  const std::size_t width = variable.cell_count / variable.indexes.front().range.size();
  return cells.subspan(variable.first_cell + unit * width, width);
}

// A field of many values, such as a hex, would make every state new.
void Coverage::meet_unit(UnitTypeId type, std::size_t unit, std::span<const Value> cells, std::uint64_t within) {
  std::uint64_t state = type.index;
  for (const typed::Variable* field : read_) {
    if (field->owner != type || field->type.kind == TypeKind::unit) continue;
    if (field->type.range.size() <= options::most_values_in_a_state)
      state = fingerprint(state, cells_of(*field, unit, cells));
  }
  meet(scramble(state, within));
  work_ += read_.size() / 4;
}

void Coverage::meet_change(const typed::Variable& variable, std::size_t offset, std::span<const Value> cells,
                           std::uint64_t within) {
  const Value value = cells[variable.first_cell + offset];
  if (!variable.owner) {
    meet(scramble(variable.first_cell + offset, static_cast<std::uint64_t>(value)));
    return;
  }
  const std::size_t width = cells_of(variable, 0, cells).size();
  const auto units = static_cast<std::size_t>(cells[book_.unit_types[variable.owner].count_cell]);
  std::uint64_t alike = 0;
  for (std::size_t unit = 0; unit < units; ++unit)
    alike += cells[variable.first_cell + unit * width + offset % width] == value ? 1 : 0;
  meet(scramble(scramble(variable.first_cell + offset % width, static_cast<std::uint64_t>(value)), alike));
  meet_unit(variable.owner, offset / width, cells, within);
}

std::optional<Feature> Coverage::begin(std::span<const Value> cells) {
  new_.reset();
  resume(cells);
  for (const UnitTypeId type : book_.unit_types.ids()) {
    const auto units = static_cast<std::size_t>(cells[book_.unit_types[type].count_cell]);
    for (std::size_t unit = 0; unit < units; ++unit) meet_unit(type, unit, cells, 0);
    meet(scramble(book_.unit_types[type].count_cell, units));
  }
  return new_;
}

std::optional<Feature> Coverage::look(std::span<const Value> cells, flow::NodeId at) {
  const std::uint64_t within = stages_[at.index - first_node_.index];
  new_.reset();
  std::size_t compared = 0;
  for (const typed::Variable* variable : changing_) {
    const std::size_t used = !variable->owner
                                 ? variable->cell_count
                                 : cells_of(*variable, 0, cells).size() *
                                       static_cast<std::size_t>(cells[book_.unit_types[variable->owner].count_cell]);
    compared += used;
    for (std::size_t offset = 0; offset < used; ++offset) {
      const std::size_t cell = variable->first_cell + offset;
      if (std::exchange(before_[cell], cells[cell]) != cells[cell]) meet_change(*variable, offset, cells, within);
    }
  }
  work_ += (changing_.size() + compared) / 8;
  return new_;
}

}  // namespace ruleproof::fuzzing
