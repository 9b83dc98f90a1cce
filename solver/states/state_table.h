// Numbers packed states in the order in which they are first seen.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/states/growing.h"

namespace ruleproof {

class StateTable {
 public:
  struct Interned {
    std::uint32_t state;
    bool is_new;
  };
  // Callers must stop before there are more.
  static constexpr std::size_t most_states = std::size_t{1} << 31U;

  explicit StateTable(std::size_t words = 1) { reset(words); }
  // Empties it, for keys of this many words.
  void reset(std::size_t words);

  Interned intern(const std::uint64_t* key) { return intern(key, hash(key)); }
  std::optional<std::uint32_t> find(const std::uint64_t* key) const;
  // It holds until the next `intern`.
  const std::uint64_t* key(std::uint32_t state) const { return &keys_[state * words_]; }
  std::size_t size() const { return size_; }
  // The most that it will hold until the index next grows, the growing included.
  std::size_t bytes() const;

  // To overlap cache misses: take the hashes of several keys, which starts to fetch their places, and then intern them.
  std::uint64_t hash(const std::uint64_t* key) const;
  // Between the two, this starts to fetch the key that it will be compared with.
  void fetch_rival(std::uint64_t hashed) const {
    const std::uint32_t entry = index_[hashed & mask_];
    __builtin_prefetch(key((entry & ~mask_) == tag_of(hashed) && entry != 0 ? (entry & mask_) - 1 : 0));
  }
  Interned intern(const std::uint64_t* key, std::uint64_t hashed);
  // Frees the index. Only `key`, `size` and `reset` may follow.
  void seal() { index_ = std::vector<std::uint32_t>(); }

 private:
  std::size_t place_of(const std::uint64_t* key, std::uint64_t hashed) const;
  std::uint32_t tag_of(std::uint64_t hashed) const { return static_cast<std::uint32_t>(hashed >> 32U) & ~mask_; }
  void grow();

  Growing<std::uint64_t> keys_;
  // Open addressing. An entry is a state plus 1 in the bits of `mask_`, and part of its hash in the bits left over.
  std::vector<std::uint32_t> index_;
  std::uint32_t mask_ = 0;
  std::size_t words_ = 1;
  std::size_t size_ = 0;
};

}  // namespace ruleproof
