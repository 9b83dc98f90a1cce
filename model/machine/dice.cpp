#include "model/machine/dice.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "model/flow/dice_rules.h"

namespace ruleproof {
namespace {

using Keep = flow::DiceWords::Keep;

// The least value of a die that hits, or the least or greatest that misses, if it has one.
std::optional<Value> hitting_value(const flow::DiceRules& rules, const DiceGroup& group) {
  for (const Interval part : rules.values()) {
    const Value value = std::max(part.lo, group.lowest_hit);
    if (value <= std::min(part.hi, group.highest_hit)) return value;
  }
  return std::nullopt;
}
std::optional<Value> missing_value(const flow::DiceRules& rules, const DiceGroup& group) {
  const Interval hits{group.lowest_hit, group.highest_hit};
  if (!hits.contains(rules.range().lo)) return rules.range().lo;
  return hits.contains(rules.range().hi) ? std::nullopt : std::optional(rules.range().hi);
}

bool can_hit(const Pool& pool, const DiceGroup& group) {
  return pool.rules == nullptr ? group.lowest_hit <= group.highest_hit : hitting_value(*pool.rules, group).has_value();
}
bool can_miss(const Pool& pool, const DiceGroup& group) {
  return pool.rules == nullptr ? group.lowest_hit > 1 || group.highest_hit < pool.sides
                               : missing_value(*pool.rules, group).has_value();
}

// Follows a throw as far as its faces go, and gives how many it wants.
std::size_t follow_throw(const Pool& pool, std::span<const Value> faces, std::vector<ThrownDie>& dice) {
  std::size_t next = dice_count(pool);
  if (faces.size() < next) return next;
  dice.reserve(next);
  for (const DiceGroup& group : pool.groups) {
    for (Value i = 0; i < group.count; ++i) {
      const std::size_t first = dice.size();
      const bool again = pool.rules != nullptr && is_rerolled(*pool.rules, group, faces[first]);
      dice.push_back({&group, first, again ? next++ : first});
    }
  }
  if (faces.size() < next) return next;
  const Value cap = pool.rules == nullptr ? 0 : pool.rules->cap;
  for (ThrownDie& die : dice) {
    die.value = faces[die.standing];
    die.first_added = next;
    if (cap == 0) continue;
    for (Value last = die.value; last == pool.rules->faces.back() && die.value < cap; ++die.added) {
      if (next == faces.size()) return next + 1;
      last = faces[next++];
      die.value += last;
    }
    die.value = std::min(die.value, cap);
  }
  return next;
}

// A value for each die that is kept, the first as high as can be.
std::vector<Value> values_adding_to(const flow::DiceRules& rules, std::size_t dice, Value total) {
  std::vector<Value> values;
  for (; dice > 0; --dice) {
    Value best = rules.range().lo;
    for (const Interval part : rules.values()) {
      for (const Interval rest : rules.sums(dice - 1)) {
        const Value value = std::min(part.hi, total - rest.lo);
        if (value >= part.lo && total - value <= rest.hi) best = std::max(best, value);
      }
    }
    values.push_back(best);
    total -= best;
  }
  return values;
}

std::vector<Value> values_for(const Pool& pool, Value total) {
  const flow::DiceRules& rules = *pool.rules;
  const std::size_t kept = counted_dice(pool);
  std::vector<Value> values;
  if (pool.hitting) {
    Value spare = total - totals(pool).lo;
    for (const DiceGroup& group : pool.groups) {
      const std::optional<Value> hit = hitting_value(rules, group);
      const std::optional<Value> miss = missing_value(rules, group);
      for (Value i = 0; i < group.count && values.size() < kept; ++i)
        values.push_back(!miss || (hit && spare-- > 0) ? hit.value_or(0) : *miss);
    }
  } else {
    values = values_adding_to(rules, kept, total);
  }
  values.resize(dice_count(pool), rules.keep == Keep::lowest ? rules.range().hi : rules.range().lo);
  return values;
}

// The faces that one die shows, from the one that stands, to come to a value that it can have.
std::vector<Value> faces_coming_to(const flow::DiceRules& rules, Value value) {
  if (rules.cap == 0) return {value};
  const Value top = rules.faces.back();
  std::vector<Value> faces;
  for (Value sum = 0; sum < rules.cap; sum += top) {
    const bool ends = value - sum != top && std::ranges::binary_search(rules.faces, value - sum);
    faces.push_back(ends ? value - sum : top);
    if (ends) break;
  }
  return faces;
}

std::vector<Value> faces_by_rules(const Pool& pool, Value total) {
  const std::vector<Value> values = values_for(pool, total);
  std::vector<Value> faces;
  std::vector<Value> again;
  std::vector<Value> added;
  for (const DiceGroup& group : pool.groups) {
    for (Value i = 0; i < group.count; ++i) {
      const std::vector<Value> own = faces_coming_to(*pool.rules, values[faces.size()]);
      faces.push_back(own[0]);
      if (is_rerolled(*pool.rules, group, own[0])) again.push_back(own[0]);
      added.insert(added.end(), own.begin() + 1, own.end());
    }
  }
  faces.insert(faces.end(), again.begin(), again.end());
  faces.insert(faces.end(), added.begin(), added.end());
  return faces;
}

}  // namespace

std::uint64_t Totals::size() const {
  std::uint64_t count = parts.empty() ? Interval{lo, hi}.size() : 0;
  for (const Interval part : parts) count += part.size();
  return count;
}

Value Totals::operator[](std::uint64_t position) const {
  for (const Interval part : parts) {
    if (position < part.size()) return part.lo + static_cast<Value>(position);
    position -= part.size();
  }
  return lo + static_cast<Value>(position);
}

Value Totals::nearest(Value wanted) const {
  wanted = std::clamp(wanted, lo, hi);
  const auto above = std::ranges::lower_bound(parts, wanted, {}, &Interval::hi);
  if (above == parts.end() || above->lo <= wanted) return wanted;
  return above->lo - wanted < wanted - (above - 1)->hi ? above->lo : (above - 1)->hi;
}

std::size_t dice_count(const Pool& pool) {
  std::size_t count = 0;
  for (const DiceGroup& group : pool.groups) count += static_cast<std::size_t>(group.count);
  return count;
}

std::size_t counted_dice(const Pool& pool) {
  const bool keeps = pool.rules != nullptr && pool.rules->keep != Keep::all;
  return keeps ? std::min(dice_count(pool), static_cast<std::size_t>(pool.kept)) : dice_count(pool);
}

// Dice that are kept or dropped are all alike, so the first ones can stand for those that are kept.
Totals totals(const Pool& pool) {
  if (pool.rules != nullptr && !pool.hitting) {
    const std::vector<Interval>& sums = pool.rules->sums(counted_dice(pool));
    return {sums.front().lo, sums.back().hi, sums};
  }
  Totals range;
  Value left = pool.rules == nullptr ? INT64_MAX : static_cast<Value>(counted_dice(pool));
  for (const DiceGroup& group : pool.groups) {
    const Value count = std::min(group.count, left);
    left -= count;
    range.lo += !pool.hitting || !can_miss(pool, group) ? count : 0;
    range.hi += !pool.hitting ? count * pool.sides : can_hit(pool, group) ? count : 0;
  }
  return range;
}

Value face_on(const Pool& pool, Value side) {
  return pool.rules == nullptr ? side : pool.rules->faces[static_cast<std::size_t>(side - 1)];
}

bool has_face(const Pool& pool, Value face) {
  return pool.rules == nullptr ? face >= 1 && face <= pool.sides : std::ranges::binary_search(pool.rules->faces, face);
}

bool is_rerolled(const flow::DiceRules& rules, const DiceGroup& group, Value face) {
  const bool within = group.lowest_again <= face && face <= group.highest_again;
  return within != (rules.reroll == flow::DiceWords::Reroll::outside);
}

std::size_t faces_wanted(const Pool& pool, std::span<const Value> faces) {
  std::vector<ThrownDie> dice;
  return pool.rules == nullptr ? dice_count(pool) : follow_throw(pool, faces, dice);
}

std::vector<ThrownDie> thrown_dice(const Pool& pool, std::span<const Value> faces) {
  std::vector<ThrownDie> dice;
  follow_throw(pool, faces, dice);
  const std::size_t kept = counted_dice(pool);
  if (kept == dice.size()) return dice;
  std::vector<std::size_t> best(dice.size());
  std::iota(best.begin(), best.end(), 0);
  const Value sign = pool.rules->keep == Keep::highest ? -1 : 1;
  std::ranges::sort(best, {}, [&](std::size_t die) { return std::pair(sign * dice[die].value, die); });
  for (std::size_t rank = kept; rank < best.size(); ++rank) dice[best[rank]].dropped = true;
  return dice;
}

Value total_of(const Pool& pool, std::span<const Value> faces) {
  Value total = 0;
  if (pool.rules != nullptr) {
    for (const ThrownDie& die : thrown_dice(pool, faces))
      total += die.dropped ? 0 : pool.hitting ? die.hits() : die.value;
    return total;
  }
  std::size_t die = 0;
  for (const DiceGroup& group : pool.groups) {
    for (Value i = 0; i < group.count; ++i, ++die)
      total += pool.hitting ? faces[die] >= group.lowest_hit && faces[die] <= group.highest_hit : faces[die];
  }
  return total;
}

// A hit or a miss shows the face at the far end of the die, so that a saved example survives a small change of value.
std::vector<Value> faces_for(const Pool& pool, Value total) {
  if (pool.rules != nullptr) return faces_by_rules(pool, total);
  std::vector<Value> faces;
  Value spare = total - totals(pool).lo;
  for (const DiceGroup& group : pool.groups) {
    for (Value i = 0; i < group.count; ++i) {
      if (!pool.hitting) {
        faces.push_back(1 + std::min(spare, pool.sides - 1));
        spare -= faces.back() - 1;
        continue;
      }
      const bool optional_hit = can_hit(pool, group) && can_miss(pool, group) && spare > 0;
      spare -= optional_hit ? 1 : 0;
      const bool low_hits = group.lowest_hit == 1;
      faces.push_back(optional_hit || !can_miss(pool, group) ? (low_hits ? 1 : group.highest_hit)
                                                             : (low_hits ? pool.sides : 1));
    }
  }
  return faces;
}

}  // namespace ruleproof
