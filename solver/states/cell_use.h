// Which cells of the state an entry can read and write.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof {

// Each list is by cell, treats all units of a type alike, and may hold too many cells but never too few.
struct CellUse {
  // By the play, its properties or its outcomes. An assumption counts only if it can note something or fault.
  std::vector<bool> read;
  std::vector<bool> assumed;
  std::vector<bool> written;
};

CellUse cell_use(const Model& model, const flow::Entry& entry);
std::vector<bool> cells_read(const Model& model, std::span<const flow::ExprId> roots);
// By the nodes from `first` to `last`.
std::vector<bool> cells_written(const Model& model, flow::NodeId first, flow::NodeId last);

// The values that an offset can take, unless they are very many. It tells `tech[s][jets]` from `tech[s][radar]`.
std::optional<std::vector<Value>> possible_offsets(const flow::Graph& graph, flow::ExprId id, int depth = 0);

// One of the indexes of a slot that is a unit.
struct UnitAxis {
  UnitTypeId type;
  // From 0.
  std::size_t position = 0;
  // How far it is to the same slot of the next unit.
  std::size_t stride = 1;
};

std::vector<UnitAxis> unit_indexes(const flow::Store& store, std::size_t offset);
// By unit type.
std::vector<Value> unit_counts(const typed::Book& book, std::span<const Value> cells);
// False if the slot is about a unit beyond the counts.
bool slot_exists(const flow::Store& store, std::size_t offset, std::span<const Value> counts);

}  // namespace ruleproof
