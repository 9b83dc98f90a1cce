#include "model/machine/dice.h"

namespace ruleproof {
namespace {

bool can_hit(const DiceGroup& group) { return group.lowest_hit <= group.highest_hit; }
bool can_miss(const DiceGroup& group, Value sides) { return group.lowest_hit > 1 || group.highest_hit < sides; }

}  // namespace

std::size_t dice_count(const Pool& pool) {
  std::size_t count = 0;
  for (const DiceGroup& group : pool.groups) count += static_cast<std::size_t>(group.count);
  return count;
}

Interval totals(const Pool& pool) {
  Interval range;
  for (const DiceGroup& group : pool.groups) {
    range.lo += !pool.hitting || !can_miss(group, pool.sides) ? group.count : 0;
    range.hi += !pool.hitting ? group.count * pool.sides : can_hit(group) ? group.count : 0;
  }
  return range;
}

Value total_of(const Pool& pool, std::span<const Value> faces) {
  Value total = 0;
  std::size_t die = 0;
  for (const DiceGroup& group : pool.groups) {
    for (Value i = 0; i < group.count; ++i, ++die)
      total += pool.hitting ? faces[die] >= group.lowest_hit && faces[die] <= group.highest_hit : faces[die];
  }
  return total;
}

// A hit or a miss shows the face at the far end of the die, so that a saved example survives a small change of value.
std::vector<Value> faces_for(const Pool& pool, Value total) {
  std::vector<Value> faces;
  Value spare = total - totals(pool).lo;
  for (const DiceGroup& group : pool.groups) {
    for (Value i = 0; i < group.count; ++i) {
      if (!pool.hitting) {
        faces.push_back(1 + std::min(spare, pool.sides - 1));
        spare -= faces.back() - 1;
        continue;
      }
      const bool optional_hit = can_hit(group) && can_miss(group, pool.sides) && spare > 0;
      spare -= optional_hit ? 1 : 0;
      const bool low_hits = group.lowest_hit == 1;
      faces.push_back(optional_hit || !can_miss(group, pool.sides) ? (low_hits ? 1 : group.highest_hit)
                                                                   : (low_hits ? pool.sides : 1));
    }
  }
  return faces;
}

}  // namespace ruleproof
