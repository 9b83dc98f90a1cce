// The ways in which an inquiry is taken further. Each throws Exhausted when its steps run out.
#pragma once

#include "solver/smt/inquiry.h"
#include "solver/smt/invariants.h"

namespace ruleproof::smt {

struct Bound {
  // Units of each type above its lowest count.
  Value spare = 0;
  // Passes through each loop that does not count to a near end.
  std::uint64_t depth = 2;
  // Look no further than the assumptions.
  bool assumptions_only = false;
};

// The most units that any type can have above its lowest count.
Value spare_units(const typed::Book& book);

// Finds witnesses among the runs within the bound, fewest units first. If no run goes beyond it, that proves the rest,
// and it returns true: a deeper search has nothing to add.
bool search_within(Inquiry& inquiry, Bound bound);

void prove_by_induction(Inquiry& inquiry, Guessing guessing);

void prove_by_spacer(Inquiry& inquiry);

struct Draws {
  std::vector<Setup> admitted;
  std::size_t tried = 0;
};
// Some random set-ups, of which those are kept that meet the assumptions.
Draws draw_setups(Inquiry& inquiry, Machine& machine);
// Adds to the evidence set-ups that meet the assumptions, each close to another random one.
void supply_setups(Inquiry& inquiry);

}  // namespace ruleproof::smt
