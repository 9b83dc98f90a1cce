// Numbers packed states in the order in which they are first seen.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/states/growing.h"

namespace ruleproof {

class StateTable {
 public:
  struct Interned {
    std::uint32_t state;
    bool is_new;
  };
  // Of one of many keys, with the position of its answer.
  struct LookUp {
    std::uint64_t hash;
    std::uint32_t answer;
  };
  // Callers must stop before there are more.
  static constexpr std::size_t most_states = std::size_t{1} << 31U;

  explicit StateTable(std::size_t words = 1) { reset(words); }
  // Empties it, for keys of this many words.
  void reset(std::size_t words);

  Interned intern(const std::uint64_t* key);
  // The same for keys that lie one after another, and quicker, as their cache misses overlap. Once there are `room`
  // states, a new key is not taken and gets the answer `refused`. Gives whether all were taken.
  bool intern_all(const std::uint64_t* keys, std::span<const LookUp> look_ups, std::uint32_t* answers, std::size_t room,
                  std::uint32_t refused);
  // It holds until the next `intern`.
  const std::uint64_t* key(std::uint32_t state) const { return &keys_[state * words_]; }
  std::size_t size() const { return size_; }
  // The most that it will hold until the index next grows, the growing included.
  std::size_t bytes() const;

  static std::uint64_t hash(const std::uint64_t* key, std::size_t words) {
    const auto stirred = [](std::uint64_t word) {
      word *= 0x9E3779B97F4A7C15ULL;
      return word ^ (word >> 32U);
    };
    std::uint64_t mixed = stirred(key[0]);
    for (std::size_t word = 1; word < words; ++word) mixed = stirred(mixed ^ key[word]);
    mixed *= 0xD6E8FEB86659FD93ULL;
    return mixed ^ (mixed >> 32U);
  }
  // Frees the index. Only `key`, `size` and `reset` may follow.
  void seal() { index_ = std::vector<std::uint32_t>(); }

 private:
  template <std::size_t FixedWords>
  bool intern_each(const std::uint64_t* keys, std::span<const LookUp> look_ups, std::uint32_t* answers,
                   std::size_t room, std::uint32_t refused);
  void grow();

  Growing<std::uint64_t> keys_;
  std::vector<std::uint32_t> index_;
  std::size_t words_ = 1;
  std::size_t size_ = 0;
};

}  // namespace ruleproof
