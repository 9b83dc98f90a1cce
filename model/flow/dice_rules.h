// Dice that are more than numbered and added up: what is done with them, and what they can come to.
#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "model/base/value.h"

namespace ruleproof::flow {

// The same at every throw. Which faces are rerolled or hit, and how many dice are kept, is worked out for each.
struct DiceWords {
  enum class Reroll : std::uint8_t { none, within, outside };
  enum class Keep : std::uint8_t { all, highest, lowest };

  // "d6", "Omen"
  std::string die;
  // From the lowest, each as often as the die has it.
  std::vector<Value> faces;
  // The faces within a group's bounds, or outside them, are rolled once more.
  Reroll reroll = Reroll::none;
  // If above 0: a die on its top face is rolled again and added, until it comes to this, which is the most it counts.
  Value cap = 0;
  Keep keep = Keep::all;
};

// Safe to share between threads.
class DiceRules : public DiceWords {
 public:
  explicit DiceRules(DiceWords words);

  // What one die can come to. A reroll changes nothing in that, as the second face may be any.
  const std::vector<Interval>& values() const { return values_; }
  Interval range() const { return {values_.front().lo, values_.back().hi}; }
  // What so many dice can add up to, as intervals in order with a gap between each two. With `keep` it is the same for
  // the number that are kept, since the others may all be the worst.
  const std::vector<Interval>& sums(std::size_t dice) const;

 private:
  std::vector<Interval> values_;
  // By the number of dice, as far as has been asked.
  mutable std::deque<std::vector<Interval>> sums_;
  mutable std::mutex mutex_;
};

}  // namespace ruleproof::flow
