// What a pool of dice can show.
//
// A script lists the faces of a pool as they fall at a table: one for each die, then one for each die that is
// rerolled, and then, die by die, those that an exploding die adds.
#pragma once

#include <span>
#include <vector>

#include "model/machine/machine.h"

namespace ruleproof {

struct Pool {
  std::span<const DiceGroup> groups;
  Value sides = 6;
  bool hitting = false;
  // Null for numbered dice that all count as they fall.
  const flow::DiceRules* rules = nullptr;
  // If the rules keep some.
  Value kept = 0;
};

inline Pool pool_of(const Machine& machine) {
  return {machine.pool(), machine.sides(), machine.hitting(), machine.dice_rules(), machine.kept()};
}

// The totals that a pool can show, from the least. They may have holes, as an exploding die's have.
struct Totals {
  Value lo = 0;
  Value hi = 0;
  // With no holes, it may be empty.
  std::span<const Interval> parts;

  bool single() const { return lo == hi; }
  std::uint64_t size() const;
  Value operator[](std::uint64_t position) const;
  bool contains(Value total) const { return nearest(total) == total; }
  Value nearest(Value wanted) const;
};

// One die of a throw.
struct ThrownDie {
  const DiceGroup* group = nullptr;
  // Its positions among the faces: of the first, and of the one that stands, which is another if it was rerolled.
  std::size_t first = 0;
  std::size_t standing = 0;
  // The faces that it added by exploding.
  std::size_t first_added = 0;
  std::size_t added = 0;
  Value value = 0;
  bool dropped = false;

  bool hits() const { return group->lowest_hit <= value && value <= group->highest_hit; }
};

std::size_t dice_count(const Pool& pool);
// Those that are kept.
std::size_t counted_dice(const Pool& pool);
Totals totals(const Pool& pool);
// Sides are numbered from 1, the lowest face first.
Value face_on(const Pool& pool, Value side);
bool has_face(const Pool& pool, Value face);
bool is_rerolled(const flow::DiceRules& rules, const DiceGroup& group, Value face);
// How many faces a throw takes that begins with these. If that is more than are given, it may take more still.
std::size_t faces_wanted(const Pool& pool, std::span<const Value> faces);
// These take all the faces of a throw.
std::vector<ThrownDie> thrown_dice(const Pool& pool, std::span<const Value> faces);
Value total_of(const Pool& pool, std::span<const Value> faces);
// Some faces that give a possible total, the same ones every time.
std::vector<Value> faces_for(const Pool& pool, Value total);

// Makes `faces` those of one throw, in which `next_side` gives the side that comes up each time.
template <class NextSide>
void throw_faces(const Pool& pool, std::vector<Value>& faces, NextSide&& next_side) {
  faces.clear();
  for (std::size_t wanted = dice_count(pool); faces.size() < wanted; wanted = faces_wanted(pool, faces)) {
    while (faces.size() < wanted) faces.push_back(face_on(pool, next_side()));
  }
}

}  // namespace ruleproof
