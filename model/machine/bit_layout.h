// Moves some of the machine's slots into a few words, and back.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/base/value.h"

namespace ruleproof {

// No field straddles two words.
class BitLayout {
 public:
  // Its fields follow so many bits of the first word.
  explicit BitLayout(std::uint32_t bits_before = 0) : bits_used_(bits_before) {}
  // An empty layout, whose fields follow those of this one.
  BitLayout sequel() const;

  void add(std::size_t slot, Interval range);
  // From the start of the key.
  std::size_t words() const { return first_word_ + ends_.size(); }
  // Turns `pack` and `unpack` into the processor's own code, where that can be done. No field may be added after it.
  void translate();

  // Its own bits of the key must be clear.
  void pack(const Value* slots, std::uint64_t* key) const {
    native_pack_ != nullptr ? native_pack_(slots, key) : pack_fields(slots, key);
  }
  void unpack(const std::uint64_t* key, Value* slots) const {
    native_unpack_ != nullptr ? native_unpack_(slots, key) : unpack_fields(key, slots);
  }

 private:
  struct Field {
    Value lowest;
    std::uint64_t mask;
    std::uint32_t slot;
    std::uint32_t shift;
  };

  void pack_fields(const Value* slots, std::uint64_t* key) const;
  void unpack_fields(const std::uint64_t* key, Value* slots) const;

  std::vector<Field> fields_;
  // For each word, the end of its fields.
  std::vector<std::uint32_t> ends_{0};
  std::uint32_t first_word_ = 0;
  std::uint32_t bits_used_;
  std::shared_ptr<const void> native_memory_;
  void (*native_pack_)(const Value*, std::uint64_t*) = nullptr;
  void (*native_unpack_)(Value*, const std::uint64_t*) = nullptr;
};

}  // namespace ruleproof
