// Runs a step as it is written and with its loops in another order, to see whether that makes a difference.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/flow/model.h"
#include "platform/control.h"
#include "solver/compare/mirror/judge.h"

namespace ruleproof::mirror {

// One binder of a `for`, and the other order of its members.
struct Reordering {
  typed::StmtId loop;
  std::size_t binder = 0;
  std::vector<Value> members;
};

struct OrderTrial {
  // If the order matters. Its first side is the reordered one.
  std::optional<DifferingState> contrast;
  // Otherwise: the states that were tried, and whether those are all that there are.
  std::uint64_t states = 0;
  bool complete = true;
  // Several players choose, so equal odds do not show that the game is the same.
  bool several_choosers = false;
};

// The routine must stand alone. It starts in states that meet `when`, if there is one, with its parameters and outer
// locals anywhere in their `ranges`. Throws InputError where a limit is passed.
OrderTrial try_reordering(const Model& model, RoutineId routine, const std::map<LocalId, Interval>& ranges,
                          typed::ExprId when, const std::vector<Reordering>& reorderings, Control& control);

}  // namespace ruleproof::mirror
