// Small typed ids, and the vectors that they index.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "platform/stop.h"

namespace ruleproof {

// A default id refers to nothing, and is false.
template <class Tag>
struct Id {
  static constexpr std::uint32_t absent = UINT32_MAX;
  std::uint32_t index = absent;

  constexpr Id() = default;
  constexpr explicit Id(std::size_t position) : index(static_cast<std::uint32_t>(position)) {}
  constexpr explicit operator bool() const { return index != absent; }
  constexpr auto operator<=>(const Id&) const = default;
};

// The ids below a count, in order.
template <class Key>
struct IdRange {
  struct Iterator {
    std::size_t position;
    Key operator*() const { return Key(position); }
    void operator++() { ++position; }
    bool operator==(const Iterator&) const = default;
  };
  std::size_t count;
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count}; }
};

template <class Key, class Item>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(std::size_t count, const Item& item = Item()) : items_(count, item) {}

  // Every stage of loading adds to such lists as it goes, so this is the stop point of them all.
  Key add(Item item) {
    stop_point_before_growing(items_);
    items_.push_back(std::move(item));
    return Key(items_.size() - 1);
  }
  void resize(std::size_t count) { items_.resize(count); }
  decltype(auto) operator[](Key key) { return items_[key.index]; }
  decltype(auto) operator[](Key key) const { return items_[key.index]; }
  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  IdRange<Key> ids() const { return {items_.size()}; }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  std::vector<Item> items_;
};

// A visitor for std::visit, made of lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace ruleproof
