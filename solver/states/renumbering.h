// Renumbers the units of a state, so that states which differ in nothing else come out the same.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/states/cell_use.h"

namespace ruleproof {

// The new position of each unit within its type. Units are listed type after type.
using Renumbering = std::vector<std::uint32_t>;

// A state leaves out the cells that never change, so a renumbering must leave those as the set-up has them. Any such
// renumbering is sound, and so the sort needs no more than a hash of what is known about each unit.
class Renumberer {
 public:
  // `types` says which unit types are interchangeable. By cell, `kept` says what is part of a state, which is all that
  // is read and can change; and `read` says what matters of the rest.
  Renumberer(const Model& model, const flow::Entry& entry, std::vector<bool> types, std::vector<bool> kept,
             std::vector<bool> read);

  // For the runs from one set-up. Units change places only if they agree on all that never changes, and nothing that
  // never changes names them or ties them to another. The first `distinguished` of each type keep their places.
  void fit(std::span<const Value> cells, std::size_t distinguished);
  bool idle() const { return classes_.empty(); }
  // The unit is numbered from 1.
  bool may_move(UnitTypeId type, Value unit) const {
    return !idle() && types_[type.index] && unit > static_cast<Value>(distinguished_);
  }
  // Inside a loop over interchangeable units their numbers tell whose turn is over, so they must stay.
  bool inside_loop(flow::NodeId node) const { return node && inside_loop_[node.index - first_node_]; }
  // Whether units can be tied to one another, in which case two like states may still come out differently.
  bool has_relations() const { return has_relations_; }

  // Gives true, and sets `latest`, if it moved any unit.
  bool sort(std::span<const flow::StoreId> live, std::span<Value> slots);
  const Renumbering& latest() const { return latest_; }
  void apply(const Renumbering& renumbering, std::span<const flow::StoreId> live, std::span<Value> slots);
  const Renumbering& identity() const { return identity_; }
  Renumbering one_after_other(const Renumbering& first, const Renumbering& second) const;

 private:
  struct SlotIndex {
    std::uint32_t unit;
    std::uint32_t stride;
  };
  // A slot that is about some interchangeable units, or names one.
  struct UnitSlot {
    std::uint32_t slot = 0;
    // The same slot for the first units.
    std::uint32_t column = 0;
    std::uint64_t salt = 0;
    std::vector<SlotIndex> indexes;
    // The units that it can name.
    std::uint32_t first_named = 0;
    std::uint32_t named_count = 0;
    // What it holds when it says nothing about its units.
    Value blank = 0;
  };

  void list_items();
  void add_item(flow::StoreId id, std::size_t offset);
  void find_classes(std::span<const Value> cells);
  void describe(const UnitSlot& item, Value value);
  void relate(const UnitSlot& item, Value value);
  template <class Visit>
  void each_item(std::span<const flow::StoreId> live, Visit visit) const;

  const Model* model_;
  std::vector<bool> types_;
  std::vector<bool> kept_;
  std::vector<bool> read_;
  std::vector<bool> inside_loop_;
  std::uint32_t first_node_;
  std::vector<Value> counts_;
  std::vector<std::uint32_t> first_unit_;
  std::vector<UnitSlot> cells_;
  IdVector<flow::StoreId, std::vector<UnitSlot>> locals_;
  // The cells that never change: for each unit those about it alone, and those that name a unit or are about several.
  std::vector<std::vector<std::uint32_t>> traits_;
  std::vector<UnitSlot> fixed_ties_;
  // Two or more units each.
  std::vector<std::vector<std::uint32_t>> classes_;
  std::size_t distinguished_ = 0;
  bool has_relations_ = false;
  Renumbering identity_;
  Renumbering latest_;
  std::vector<std::uint64_t> hashes_;
  std::vector<std::uint64_t> own_hashes_;
  std::vector<std::uint32_t> sorted_;
  std::vector<std::pair<std::uint32_t, Value>> moved_;
};

}  // namespace ruleproof
