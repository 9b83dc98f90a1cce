// Keys lie one after another in the order of their numbers, and an index with open addressing finds them. A key is
// always compared in full, so two states are never taken for one.
#include "solver/states/state_table.h"

#include <sys/mman.h>

namespace ruleproof {
namespace {

// Most groups of set-ups have few states, and each begins a new table.
constexpr std::size_t first_index_size = 64;

std::uint64_t hash_words(const std::uint64_t* key, std::size_t words) {
  std::uint64_t mixed = 0;
  for (std::size_t word = 0; word < words; ++word) {
    mixed = (mixed ^ key[word]) * 0x9E3779B97F4A7C15ULL;
    mixed ^= mixed >> 32U;
  }
  mixed *= 0xD6E8FEB86659FD93ULL;
  return mixed ^ (mixed >> 32U);
}

bool same_words(const std::uint64_t* a, const std::uint64_t* b, std::size_t words) {
  for (std::size_t word = 0; word < words; ++word) {
    if (a[word] != b[word]) return false;
  }
  return true;
}

// Look-ups land all over a large index, and with small pages most of their time goes on finding the page.
std::vector<std::uint32_t> empty_index(std::size_t places) {
  constexpr std::size_t large_page = std::size_t{1} << 21U;
  std::vector<std::uint32_t> index;
  index.reserve(places);
  void* start = index.data();
  std::size_t bytes = places * sizeof(std::uint32_t);
  // It is only advice, and the index works without it.
  if (std::align(large_page, large_page, start, bytes) != nullptr) madvise(start, bytes, MADV_HUGEPAGE);
  index.resize(places);
  return index;
}

}  // namespace

void StateTable::reset(std::size_t words) {
  keys_.clear();
  index_ = std::vector<std::uint32_t>(first_index_size);
  mask_ = first_index_size - 1;
  words_ = words;
  size_ = 0;
}

std::size_t StateTable::bytes() const {
  const bool grows_soon = size_ > index_.size() / 32 * 23;
  return keys_.bytes() + index_.size() * sizeof(std::uint32_t) * (grows_soon ? 2 : 1);
}

std::uint64_t StateTable::hash(const std::uint64_t* key) const {
  const std::uint64_t hashed = hash_words(key, words_);
  __builtin_prefetch(&index_[hashed & mask_]);
  return hashed;
}

inline std::size_t StateTable::place_of(const std::uint64_t* key, std::uint64_t hashed) const {
  const std::uint32_t tag = tag_of(hashed);
  for (std::size_t place = hashed & mask_;; place = (place + 1) & mask_) {
    const std::uint32_t entry = index_[place];
    if (entry == 0) return place;
    if ((entry & ~mask_) == tag && same_words(key, this->key((entry & mask_) - 1), words_)) return place;
  }
}

std::optional<std::uint32_t> StateTable::find(const std::uint64_t* key) const {
  const std::uint32_t entry = index_[place_of(key, hash_words(key, words_))];
  if (entry == 0) return std::nullopt;
  return (entry & mask_) - 1;
}

StateTable::Interned StateTable::intern(const std::uint64_t* key, std::uint64_t hashed) {
  std::uint32_t& entry = index_[place_of(key, hashed)];
  if (entry != 0) return {(entry & mask_) - 1, false};
  std::uint64_t* copy = keys_.extend(words_);
  for (std::size_t word = 0; word < words_; ++word) copy[word] = key[word];
  const auto state = static_cast<std::uint32_t>(size_++);
  entry = tag_of(hashed) | (state + 1);
  if (size_ > index_.size() / 4 * 3) grow();
  return {state, true};
}

// The new index is made from the keys, so the old one is freed first.
void StateTable::grow() {
  // About as many cache misses as a processor can have under way.
  constexpr std::uint32_t fetch_ahead = 16;
  const std::size_t places = index_.size() * 2;
  seal();
  index_ = empty_index(places);
  mask_ = static_cast<std::uint32_t>(places - 1);
  for (std::uint32_t state = 0; state < size_; ++state) {
    if (state + fetch_ahead < size_) hash(key(state + fetch_ahead));
    const std::uint64_t hashed = hash_words(key(state), words_);
    std::size_t place = hashed & mask_;
    while (index_[place] != 0) place = (place + 1) & mask_;
    index_[place] = tag_of(hashed) | (state + 1);
  }
}

}  // namespace ruleproof
