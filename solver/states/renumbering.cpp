#include "solver/states/renumbering.h"

#include <map>
#include <set>

#include "model/typing/cells.h"

namespace ruleproof {
namespace {

std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits + 1) * 0x9E3779B97F4A7C15ULL;
  bits = (bits ^ (bits >> 31U)) * 0xD6E8FEB86659FD93ULL;
  return bits ^ (bits >> 29U);
}

}  // namespace

Renumberer::Renumberer(const Model& model, const flow::Entry& entry, std::vector<bool> types, std::vector<bool> kept,
                       std::vector<bool> read)
    : model_(&model),
      types_(std::move(types)),
      kept_(std::move(kept)),
      read_(std::move(read)),
      inside_loop_(entry.last.index - entry.start.index + 1),
      first_node_(entry.start.index) {
  for (const flow::UnitLoop& loop : entry.unit_loops) {
    if (!types_[loop.type.index]) continue;
    for (std::uint32_t node = loop.first.index; node <= loop.last.index; ++node)
      inside_loop_[node - first_node_] = true;
  }
}

void Renumberer::fit(std::span<const Value> cells, std::size_t distinguished) {
  if (std::find(types_.begin(), types_.end(), true) == types_.end()) return;
  std::vector<Value> counts = unit_counts(model_->book, cells);
  if (counts != counts_) {
    counts_ = std::move(counts);
    list_items();
  }
  distinguished_ = distinguished;
  find_classes(cells);
}

void Renumberer::list_items() {
  first_unit_.clear();
  identity_.clear();
  for (const Value count : counts_) {
    first_unit_.push_back(static_cast<std::uint32_t>(identity_.size()));
    for (std::uint32_t position = 0; position < count; ++position) identity_.push_back(position);
  }
  cells_.clear();
  fixed_ties_.clear();
  locals_ = IdVector<flow::StoreId, std::vector<UnitSlot>>(model_->graph.stores.size());
  traits_.assign(identity_.size(), {});
  hashes_.resize(identity_.size());
  for (const flow::StoreId id : model_->graph.stores.ids()) {
    const flow::Store& store = model_->graph.stores[id];
    if (store.role != flow::Store::Role::variable && store.role != flow::Store::Role::local) continue;
    for (std::size_t offset = 0; offset < store.size; ++offset) {
      if (slot_exists(store, offset, counts_)) add_item(id, offset);
    }
  }
}

void Renumberer::add_item(flow::StoreId id, std::size_t offset) {
  const flow::Store& store = model_->graph.stores[id];
  UnitSlot item{.slot = static_cast<std::uint32_t>(store.first + offset)};
  item.column = item.slot;
  for (const UnitAxis& index : unit_indexes(store, offset)) {
    if (!types_[index.type.index]) continue;
    item.column -= static_cast<std::uint32_t>(index.position * index.stride);
    item.indexes.push_back({first_unit_[index.type.index] + static_cast<std::uint32_t>(index.position),
                            static_cast<std::uint32_t>(index.stride)});
  }
  item.salt = scrambled(item.column) | 1U;
  if (store.type.unit && types_[store.type.unit.index]) {
    item.first_named = first_unit_[store.type.unit.index];
    item.named_count = static_cast<std::uint32_t>(counts_[store.type.unit.index]);
  }
  const std::size_t units = item.indexes.size() + (item.named_count > 0 ? 1 : 0);
  if (units == 0) return;
  if (store.role == flow::Store::Role::local || kept_[item.slot]) {
    has_relations_ = has_relations_ || units > 1;
    (store.role == flow::Store::Role::local ? locals_[id] : cells_).push_back(std::move(item));
  } else if (read_[item.slot] && item.indexes.size() == 1 && item.named_count == 0) {
    traits_[item.indexes[0].unit].push_back(item.slot);
  } else if (read_[item.slot]) {
    if (item.named_count == 0)
      item.blank = declared_start(model_->book.variables[VariableId(id.index)], item.slot - store.first);
    fixed_ties_.push_back(std::move(item));
  }
}

// Renumbering the units that are in no tie takes blank cells to blank cells, and leaves the others where they are.
void Renumberer::find_classes(std::span<const Value> cells) {
  classes_.clear();
  std::set<std::uint32_t> tied;
  for (const UnitSlot& item : fixed_ties_) {
    const Value value = cells[item.slot];
    if (value == item.blank) continue;
    for (const SlotIndex& index : item.indexes) tied.insert(index.unit);
    if (value >= 1 && value <= item.named_count) tied.insert(item.first_named + static_cast<std::uint32_t>(value) - 1);
  }
  for (std::size_t type = 0; type < types_.size(); ++type) {
    if (!types_[type]) continue;
    std::map<std::vector<Value>, std::vector<std::uint32_t>> by_traits;
    for (std::size_t position = distinguished_; position < static_cast<std::size_t>(counts_[type]); ++position) {
      const auto unit = static_cast<std::uint32_t>(first_unit_[type] + position);
      if (tied.contains(unit)) continue;
      std::vector<Value> traits;
      traits.reserve(traits_[unit].size());
      for (const std::uint32_t slot : traits_[unit]) traits.push_back(cells[slot]);
      by_traits[std::move(traits)].push_back(unit);
    }
    for (auto& [traits, units] : by_traits) {
      if (units.size() > 1) classes_.push_back(std::move(units));
    }
  }
}

template <class Visit>
void Renumberer::each_item(std::span<const flow::StoreId> live, Visit visit) const {
  for (const UnitSlot& item : cells_) visit(item);
  for (const flow::StoreId store : live) {
    for (const UnitSlot& item : locals_[store]) visit(item);
  }
}

// What a slot says about one unit alone.
void Renumberer::describe(const UnitSlot& item, Value value) {
  if (item.named_count == 0) {
    if (item.indexes.size() == 1) hashes_[item.indexes[0].unit] += item.salt * static_cast<std::uint64_t>(value);
  } else if (item.indexes.empty() && value >= 1 && value <= item.named_count) {
    hashes_[item.first_named + static_cast<std::size_t>(value) - 1] += item.salt;
  }
}

// Each unit that a slot ties to others learns its role in the tie, and what those others are like.
void Renumberer::relate(const UnitSlot& item, Value value) {
  const bool names = value >= 1 && value <= item.named_count;
  if (item.indexes.size() + (names ? 1 : 0) < 2) return;
  sorted_.clear();
  for (const SlotIndex& index : item.indexes) sorted_.push_back(index.unit);
  if (names) sorted_.push_back(item.first_named + static_cast<std::uint32_t>(value) - 1);
  std::uint64_t tie = scrambled(item.salt + static_cast<std::uint64_t>(names ? 0 : value));
  for (const std::uint32_t unit : sorted_) tie = scrambled(tie + own_hashes_[unit] + (unit == sorted_[0] ? 1 : 0));
  for (const std::uint32_t unit : sorted_) {
    tie = scrambled(tie);
    hashes_[unit] += tie;
  }
}

bool Renumberer::sort(std::span<const flow::StoreId> live, std::span<Value> slots) {
  std::fill(hashes_.begin(), hashes_.end(), 0);
  each_item(live, [&](const UnitSlot& item) { describe(item, slots[item.slot]); });
  if (has_relations_) {
    own_hashes_ = hashes_;
    each_item(live, [&](const UnitSlot& item) { relate(item, slots[item.slot]); });
  }
  const auto comes_first = [&](std::uint32_t a, std::uint32_t b) {
    return hashes_[a] != hashes_[b] ? hashes_[a] < hashes_[b] : a < b;
  };
  bool moves = false;
  for (const std::vector<std::uint32_t>& units : classes_) {
    if (std::is_sorted(units.begin(), units.end(), comes_first)) continue;
    if (!std::exchange(moves, true)) latest_ = identity_;
    sorted_ = units;
    std::sort(sorted_.begin(), sorted_.end(), comes_first);
    for (std::size_t rank = 0; rank < units.size(); ++rank) latest_[sorted_[rank]] = identity_[units[rank]];
  }
  if (moves) apply(latest_, live, slots);
  return moves;
}

void Renumberer::apply(const Renumbering& renumbering, std::span<const flow::StoreId> live, std::span<Value> slots) {
  moved_.clear();
  each_item(live, [&](const UnitSlot& item) {
    std::uint32_t slot = item.column;
    for (const SlotIndex& index : item.indexes) slot += renumbering[index.unit] * index.stride;
    Value value = slots[item.slot];
    if (value >= 1 && value <= item.named_count) {
      value = renumbering[item.first_named + static_cast<std::size_t>(value) - 1] + 1;
    }
    moved_.emplace_back(slot, value);
  });
  for (const auto& [slot, value] : moved_) slots[slot] = value;
}

Renumbering Renumberer::one_after_other(const Renumbering& first, const Renumbering& second) const {
  Renumbering both(first.size());
  for (std::size_t unit = 0; unit < first.size(); ++unit) both[unit] = second[unit - identity_[unit] + first[unit]];
  return both;
}

}  // namespace ruleproof
