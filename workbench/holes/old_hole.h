// The situations in which an old edition's ruling or table had no answer, asked in the terms of the new edition.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/flow/model.h"
#include "platform/control.h"
#include "solver/compare/asker.h"
#include "solver/compare/correspondence.h"

namespace ruleproof::holes {

struct OldHole {
  // For a situation that the new edition leaves unanswered: nothing if the old did too, or else a clause on what the
  // old made of it.
  std::function<std::optional<std::string>(const compare::AskedState&)> news;
  // False if no situation at all is news, whether or not a run gets there.
  bool may_be_wider = true;
  // A situation that is news, if one is known.
  std::optional<compare::AskedState> hint;
  // The variables of the new edition that the old rules look at.
  std::vector<VariableId> reads;
};

// Nothing if the editions cannot be compared: the parameters differ, or the old rules read a variable that is gone. The
// correspondence leads from the new edition to the old, and must outlive the answer.
std::optional<OldHole> old_hole(const compare::Correspondence& back, RulingId ruling, Control& control);
std::optional<OldHole> old_hole(const compare::Correspondence& back, TableId table, Control& control);

// A place in a situation of the old edition for which the new one has a value that the old lacks.
struct NewValue {
  Value* place = nullptr;
  Interval old_values;
};

// A new value is part of the old hole only if the hole did not depend on it: if each old value, in its place, is in it.
// So a hole at depth 0 is no wider for a larger tank of fuel, but one at depths 4 to 5 is for a depth of 6.
bool holds_for_every_old_value(const std::vector<NewValue>& places, const std::function<bool()>& is_in_hole);

}  // namespace ruleproof::holes
