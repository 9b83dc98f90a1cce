// The ways in which a prover settles its open probes. Each throws Exhausted when its steps run out.
#pragma once

#include "solver/smt/invariants.h"
#include "solver/smt/prover.h"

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
bool search_within(Prover& prover, Bound bound);

void prove_by_induction(Prover& prover, Guessing guessing);

void prove_by_spacer(Prover& prover);

struct Draws {
  std::vector<Setup> admitted;
  std::size_t tried = 0;
};
// Some random set-ups, of which those are kept that meet the assumptions.
Draws draw_setups(Prover& prover, Machine& machine);
// Adds to the evidence set-ups that meet the assumptions, each close to another random one.
void supply_setups(Prover& prover);

}  // namespace ruleproof::smt
