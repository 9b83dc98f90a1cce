// Keys lie one after another in the order of their numbers, and an index with open addressing finds them. A key is
// always compared in full, so two states are never taken for one.
#include "solver/states/state_table.h"

#include <experimental/simd>

namespace ruleproof {
namespace {

namespace stdx = std::experimental;

// Most groups of set-ups have few states, and each begins a new table.
constexpr std::size_t first_index_size = 64;
// So many places are compared at one stroke, which spares the processor most of its guesses.
constexpr std::size_t bucket_size = 4;
using Bucket = stdx::simd<std::uint32_t, stdx::simd_abi::deduce_t<std::uint32_t, bucket_size>>;
// In keys: far enough that a place has come from memory by the time it is read.
constexpr std::size_t fetch_ahead = 48;

// Each growth enters every key again, so an index takes long strides while its size is of little account.
std::size_t next_index_size(std::size_t places) { return places * (places < std::size_t{1} << 24U ? 4 : 2); }

// A place holds 0, or a state plus 1 in the bits of `mask` and part of its hash in the bits left over. Each bucket
// fills from its start, and overflows into the next.
struct Places {
  explicit Places(std::vector<std::uint32_t>& index)
      : first(index.data()), mask(static_cast<std::uint32_t>(index.size() - 1)) {}

  std::uint32_t tag_of(std::uint64_t hashed) const { return static_cast<std::uint32_t>(hashed >> 32U) & ~mask; }
  std::uint32_t* bucket_at(std::uint64_t position) const { return first + (position & mask & ~(bucket_size - 1)); }

  // The place of the state with this hash that passes the test, or else the empty one where it belongs.
  template <class IsIt>
  std::uint32_t& find(std::uint64_t hashed, IsIt is_it) const {
    for (std::uint64_t position = hashed;; position += bucket_size) {
      std::uint32_t* bucket = bucket_at(position);
      const Bucket entries(bucket, stdx::element_aligned);
      if (const auto alike = (entries & ~mask) == tag_of(hashed); stdx::any_of(alike)) {
        for (std::uint32_t* entry = bucket + stdx::find_first_set(alike); entry != bucket + bucket_size; ++entry) {
          if (*entry == 0 || ((*entry & ~mask) == tag_of(hashed) && is_it((*entry & mask) - 1))) return *entry;
        }
      }
      if (const auto empty = entries == 0; stdx::any_of(empty)) return bucket[stdx::find_first_set(empty)];
    }
  }

  std::uint32_t* first;
  std::uint32_t mask;
};

}  // namespace

void StateTable::reset(std::size_t words) {
  keys_.clear();
  index_ = std::vector<std::uint32_t>(first_index_size);
  words_ = words;
  size_ = 0;
}

std::size_t StateTable::bytes() const {
  const bool grows_soon = size_ > index_.size() / 32 * 25;
  return keys_.bytes() + (grows_soon ? next_index_size(index_.size()) : index_.size()) * sizeof(std::uint32_t);
}

StateTable::Interned StateTable::intern(const std::uint64_t* key) {
  const std::size_t before = size_;
  const LookUp look_up{hash(key, words_), 0};
  std::uint32_t state = 0;
  intern_all(key, {&look_up, 1}, &state, most_states, 0);
  return {state, size_ > before};
}

bool StateTable::intern_all(const std::uint64_t* keys, std::span<const LookUp> look_ups, std::uint32_t* answers,
                            std::size_t room, std::uint32_t refused) {
  return words_ == 1 ? intern_each<1>(keys, look_ups, answers, room, refused)
                     : intern_each<0>(keys, look_ups, answers, room, refused);
}

template <std::size_t FixedWords>
bool StateTable::intern_each(const std::uint64_t* keys, std::span<const LookUp> look_ups, std::uint32_t* answers,
                             std::size_t room, std::uint32_t refused) {
  const std::size_t words = FixedWords > 0 ? FixedWords : words_;
  Places places(index_);
  bool took_all = true;
  for (const LookUp& look_up : look_ups.first(std::min(fetch_ahead, look_ups.size())))
    __builtin_prefetch(places.bucket_at(look_up.hash));
  for (std::size_t index = 0; index < look_ups.size(); ++index, keys += words) {
    if (index + fetch_ahead < look_ups.size()) __builtin_prefetch(places.bucket_at(look_ups[index + fetch_ahead].hash));
    const LookUp look_up = look_ups[index];
    std::uint32_t& entry = places.find(look_up.hash, [&](std::uint32_t state) {
      return std::equal(keys, keys + words, &keys_[state * words], std::equal_to());
    });
    if (entry != 0) {
      answers[look_up.answer] = (entry & places.mask) - 1;
    } else if (size_ >= room) {
      answers[look_up.answer] = refused;
      took_all = false;
    } else {
      std::uint64_t* copy = keys_.extend(words);
      for (std::size_t word = 0; word < words; ++word) copy[word] = keys[word];
      answers[look_up.answer] = static_cast<std::uint32_t>(size_++);
      entry = places.tag_of(look_up.hash) | static_cast<std::uint32_t>(size_);
      if (size_ <= std::size_t{places.mask} / 16 * 13) continue;
      grow();
      places = Places(index_);
    }
  }
  return took_all;
}

// The new index is made from the keys, so the old one is freed first.
void StateTable::grow() {
  const std::size_t size = next_index_size(index_.size());
  seal();
  index_ = zeros_on_large_pages<std::uint32_t>(size);
  const Places places(index_);
  for (std::uint32_t state = 0; state < size_; ++state) {
    if (state + fetch_ahead < size_) __builtin_prefetch(places.bucket_at(hash(key(state + fetch_ahead), words_)));
    const std::uint64_t hashed = hash(key(state), words_);
    places.find(hashed, [](std::uint32_t) { return false; }) = places.tag_of(hashed) | (state + 1);
  }
}

}  // namespace ruleproof
