#include "solver/states/packing.h"

#include <bit>

#include "model/flow/queries.h"
#include "solver/states/cell_use.h"

namespace ruleproof {

void Packer::BitLayout::add(std::size_t slot, Interval range) {
  const std::uint64_t span = range.size() == 0 ? 0 : range.size() - 1;
  const auto bits = static_cast<std::uint32_t>(std::bit_width(span));
  if (bits_used + bits > 64) {
    ends.push_back(ends.back());
    bits_used = 0;
  }
  const std::uint64_t mask = bits == 0 ? 0 : UINT64_MAX >> (64 - bits);
  fields.push_back({range.lo, mask, static_cast<std::uint32_t>(slot), bits == 0 ? 0 : bits_used});
  ++ends.back();
  bits_used += bits;
}

inline void Packer::BitLayout::pack(const Value* slots, std::uint64_t* key) const {
  const Field* field = fields.data();
  key += first_word;
  for (const std::uint32_t end : ends) {
    std::uint64_t word = 0;
    for (const Field* last = fields.data() + end; field != last; ++field) {
      const auto above = static_cast<std::uint64_t>(slots[field->slot]) - static_cast<std::uint64_t>(field->lowest);
      word |= (above & field->mask) << field->shift;
    }
    *key++ |= word;
  }
}

inline void Packer::BitLayout::unpack(const std::uint64_t* key, Value* slots) const {
  const Field* field = fields.data();
  key += first_word;
  for (const std::uint32_t end : ends) {
    const std::uint64_t word = *key++;
    for (const Field* last = fields.data() + end; field != last; ++field) {
      slots[field->slot] =
          static_cast<Value>((word >> field->shift & field->mask) + static_cast<std::uint64_t>(field->lowest));
    }
  }
}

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
    places_.push_back({node, std::move(live), {}});
  }
  for (const typed::UnitType& type : model.book.unit_types) unit_counts_.push_back(type.capacity);
  lay_out();
}

void Packer::fit(std::span<const Value> cells) {
  std::vector<Value> counts = unit_counts(model_->book, cells);
  if (counts == unit_counts_) return;
  unit_counts_ = std::move(counts);
  lay_out();
}

void Packer::lay_out() {
  const auto place_bits = static_cast<std::uint32_t>(std::bit_width(places_.size() - 1));
  place_mask_ = (std::uint64_t{1} << place_bits) - 1;
  cells_ = {.ends = {0}, .bits_used = place_bits};
  for (const flow::Store& store : model_->graph.stores) {
    if (store.role == flow::Store::Role::variable || store.role == flow::Store::Role::count) add_store(cells_, store);
  }
  words_ = cells_.ends.size();
  const auto shared_word = static_cast<std::uint32_t>(cells_.ends.size() - 1);
  for (NodeLayout& place : places_) {
    place.locals = {.ends = {0}, .first_word = shared_word, .bits_used = cells_.bits_used};
    for (const flow::StoreId store : place.live) add_store(place.locals, model_->graph.stores[store]);
    words_ = std::max(words_, shared_word + place.locals.ends.size());
  }
}

void Packer::add_store(BitLayout& layout, const flow::Store& store) const {
  const bool is_local = store.role == flow::Store::Role::local;
  for (std::size_t offset = 0; offset < store.size; ++offset) {
    if (!is_local && !kept_[store.first + offset]) continue;
    if (slot_exists(store, offset, unit_counts_)) layout.add(store.first + offset, store.range);
  }
}

void Packer::pack(flow::NodeId node, std::span<const Value> slots, std::uint64_t* key) const {
  const std::size_t place = place_of(node);
  key[0] = place;
  if (words_ > 1) std::fill(key + 1, key + words_, 0);
  cells_.pack(slots.data(), key);
  if (!places_[place].live.empty()) places_[place].locals.pack(slots.data(), key);
}

flow::NodeId Packer::unpack(const std::uint64_t* key, std::span<Value> slots) const {
  const NodeLayout& place = places_[key[0] & place_mask_];
  cells_.unpack(key, slots.data());
  if (!place.live.empty()) place.locals.unpack(key, slots.data());
  return place.node;
}

}  // namespace ruleproof
