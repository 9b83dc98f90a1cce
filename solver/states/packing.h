// Packs the state of a stopped machine into a few words, and unpacks it again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/flow/model.h"
#include "model/machine/bit_layout.h"

namespace ruleproof {

// A key holds the node, some of the cells, and the locals that are live at the node. The cells that it leaves out must
// be the same in all states that are compared, and still be in the slots into which one is unpacked.
class Packer {
 public:
  // Keeps the cells that the entry can write. The model must outlive it.
  Packer(const Model& model, const flow::Entry& entry);
  // Keeps these cells.
  Packer(const Model& model, const flow::Entry& entry, std::vector<bool> kept);

  // Narrows the keys to the units that exist in these cells, which is optional. Gives whether that changed them.
  bool fit(std::span<const Value> cells);
  std::size_t words() const { return words_; }
  // Makes it quicker, until `fit` next changes the keys.
  void translate() { cells_.translate(); }

  // The node is a Choice, a Roll, a loop or order Mark, or `before_start` for a set-up.
  void pack(flow::NodeId node, std::span<const Value> slots, std::uint64_t* key) const {
    const std::size_t place = place_of(node);
    key[0] = place;
    if (words_ > 1) std::fill(key + 1, key + words_, 0);
    cells_.pack(slots.data(), key);
    if (!places_[place].live.empty()) places_[place].locals.pack(slots.data(), key);
  }
  flow::NodeId unpack(const std::uint64_t* key, std::span<Value> slots) const {
    const NodeLayout& place = places_[key[0] & place_mask_];
    cells_.unpack(key, slots.data());
    if (!place.live.empty()) place.locals.unpack(key, slots.data());
    return place.node;
  }
  flow::NodeId node_of(const std::uint64_t* key) const { return places_[key[0] & place_mask_].node; }
  const std::vector<flow::StoreId>& live_at(flow::NodeId node) const { return places_[place_of(node)].live; }

  static constexpr flow::NodeId before_start{};

 private:
  struct NodeLayout {
    flow::NodeId node;
    std::vector<flow::StoreId> live;
    BitLayout locals;
  };

  std::size_t place_of(flow::NodeId node) const { return node ? place_by_node_[node.index - first_node_] : 0; }
  void lay_out();
  void add_store(BitLayout& layout, const flow::Store& store) const;

  const Model* model_;
  std::vector<bool> kept_;
  std::vector<Value> unit_counts_;
  std::vector<NodeLayout> places_;
  std::vector<std::uint32_t> place_by_node_;
  std::uint32_t first_node_;
  std::uint64_t place_mask_ = 0;
  BitLayout cells_;
  std::size_t words_ = 1;
};

}  // namespace ruleproof
