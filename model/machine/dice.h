// What a pool of dice can show.
#pragma once

#include <span>
#include <vector>

#include "model/machine/machine.h"

namespace ruleproof {

struct Pool {
  std::span<const DiceGroup> groups;
  Value sides = 6;
  bool hitting = false;
};

inline Pool pool_of(const Machine& machine) { return {machine.pool(), machine.sides(), machine.hitting()}; }

std::size_t dice_count(const Pool& pool);
// The least and the greatest total.
Interval totals(const Pool& pool);
// Takes one face for each die.
Value total_of(const Pool& pool, std::span<const Value> faces);
// Some faces that give a possible total, the same ones every time.
std::vector<Value> faces_for(const Pool& pool, Value total);

}  // namespace ruleproof
