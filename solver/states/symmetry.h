// Decides for which unit types the numbering of the units cannot matter to a play. Which units of one set-up may then
// change places is for renumbering.h to say.
#pragma once

#include <vector>

#include "model/flow/model.h"

namespace ruleproof {

// What must come out the same under every numbering, besides the states that runs go through outside loops over units.
struct Observed {
  // By probe; empty for none.
  std::vector<bool> probes;
  // The lowest and highest odds, and whether it is a roll or a choice that leaves a loop.
  bool odds = true;
};

struct Symmetry {
  // By unit type. Renumbering such units changes neither whether a run can fault, nor the odds of that; but it may
  // change which of several faults comes first, and what is noted before it.
  std::vector<bool> interchangeable;
  // By Entry::unit_loops: whether a fault in one unit's turn can depend on which units had theirs before.
  std::vector<bool> faults_depend_on_order;
  // A promise about some units follows them from state to state, so this many of each type must keep their numbers.
  std::size_t followed = 0;
  // A turn may go on for ever, and so hide the later ones. That cannot be so if no run is endless.
  bool turn_may_not_end = false;
};

Symmetry find_symmetry(const Model& model, const flow::Entry& entry, const Observed& observed);

inline std::vector<bool> interchangeable_types(const Model& model, const flow::Entry& entry,
                                               const Observed& observed = {}) {
  return find_symmetry(model, entry, observed).interchangeable;
}

}  // namespace ruleproof
