#include "solver/states/packing.h"

#include <bit>

#include "model/flow/queries.h"
#include "solver/states/cell_use.h"

namespace ruleproof {

Packer::Packer(const Model& model, const flow::Entry& entry)
    : Packer(model, entry, cells_written(model, entry.start, entry.last)) {}

Packer::Packer(const Model& model, const flow::Entry& entry, std::vector<bool> kept)
    : model_(&model),
      kept_(std::move(kept)),
      places_(1),
      place_by_node_(entry.last.index - entry.start.index + 1),
      first_node_(entry.start.index) {
  for (auto& [node, live] : flow::live_locals(model.graph, entry)) {
    place_by_node_[node.index - first_node_] = static_cast<std::uint32_t>(places_.size());
    places_.push_back({node, std::move(live), BitLayout()});
  }
  for (const typed::UnitType& type : model.book.unit_types) unit_counts_.push_back(type.capacity);
  lay_out();
}

bool Packer::fit(std::span<const Value> cells) {
  std::vector<Value> counts = unit_counts(model_->book, cells);
  if (counts == unit_counts_) return false;
  unit_counts_ = std::move(counts);
  lay_out();
  return true;
}

void Packer::lay_out() {
  const auto place_bits = static_cast<std::uint32_t>(std::bit_width(places_.size() - 1));
  place_mask_ = (std::uint64_t{1} << place_bits) - 1;
  cells_ = BitLayout(place_bits);
  for (const flow::Store& store : model_->graph.stores) {
    if (store.role == flow::Store::Role::variable || store.role == flow::Store::Role::count) add_store(cells_, store);
  }
  words_ = cells_.words();
  for (NodeLayout& place : places_) {
    place.locals = cells_.sequel();
    for (const flow::StoreId store : place.live) add_store(place.locals, model_->graph.stores[store]);
    words_ = std::max(words_, place.locals.words());
  }
}

void Packer::add_store(BitLayout& layout, const flow::Store& store) const {
  const bool is_local = store.role == flow::Store::Role::local;
  for (std::size_t offset = 0; offset < store.size; ++offset) {
    if (!is_local && !kept_[store.first + offset]) continue;
    if (slot_exists(store, offset, unit_counts_)) layout.add(store.first + offset, store.range);
  }
}

}  // namespace ruleproof
