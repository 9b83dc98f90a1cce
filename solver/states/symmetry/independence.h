// Shows that what one unit writes in its turn makes no difference to what another evaluates in its own.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "solver/states/symmetry/footprints.h"
#include "solver/states/symmetry/writes.h"

namespace ruleproof::symmetry {

// Expressions that are evaluated together. Their faults, their dice and what they note must never depend on the write.
struct Reader {
  enum class Needs : std::uint8_t {
    values,   // nor may their values
    effects,  // their values do not matter
    // It is enough that what they note for one unit does not depend on what another writes.
    effects_unit_by_unit,
  };
  std::vector<flow::ExprId> exprs;
  Needs needs = Needs::values;
  // The probes of a write that commutes, which may depend on it.
  std::set<flow::ProbeId> excused;
};

struct TurnFacts {
  const UnitTurn& turn;
  Footprints& footprints;
  // The stores in which two turns can write the same slot.
  std::set<flow::StoreId> shared;
  // Expressions that may still be visited. When it is 0, nothing more is shown.
  std::uint64_t work_left = 0;
};

// Removing the planes that were hit does not change how many are ready, and nor does one side's retreat change how many
// the other has. False means only that it was not shown.
bool is_independent(TurnFacts& facts, const Reader& reader, const Write& write);

}  // namespace ruleproof::symmetry
