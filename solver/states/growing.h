// An array of plain values that grows without ever holding two copies of itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

#include "platform/memory.h"

namespace ruleproof {

// `realloc` moves a large block by remapping its pages, where a vector would copy it and so double the peak.
template <class Item>
class Growing {
 public:
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(Item); }
  Item& operator[](std::size_t index) { return items_.get()[index]; }
  const Item& operator[](std::size_t index) const { return items_.get()[index]; }
  std::span<const Item> all() const { return {items_.get(), size_}; }

  void push_back(Item item) { *extend(1) = item; }
  // Adds items with no value yet, and gives the first.
  Item* extend(std::size_t count) {
    if (size_ + count > capacity_) reserve(std::max(size_ + count, capacity_ + capacity_ / 2 + 64));
    size_ += count;
    return items_.get() + size_ - count;
  }
  void shrink_to(std::size_t count) { size_ = count; }
  // Keeps a small block for the next use, and gives a large one back.
  void clear() {
    if (capacity_ > kept_capacity) *this = Growing();
    size_ = 0;
  }

 private:
  static constexpr std::size_t kept_capacity = std::size_t{1} << 18U;
  struct Free {
    void operator()(Item* items) const { std::free(items); }
  };

  // Out of line, which leaves `extend` small enough to be inlined.
  [[gnu::noinline]] void reserve(std::size_t capacity) {
    Item* old = items_.release();
    auto* moved = static_cast<Item*>(std::realloc(old, capacity * sizeof(Item)));
    items_.reset(moved == nullptr ? old : moved);
    if (moved == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
    prefer_large_pages(moved);
  }

  std::unique_ptr<Item, Free> items_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace ruleproof
