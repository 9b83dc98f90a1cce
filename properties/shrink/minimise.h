// RapidCheck's shrinking, with a budget.
#pragma once

#include <functional>
#include <vector>

#include "model/base/value.h"

namespace ruleproof::fuzzing {

using Values = std::vector<Value>;
// Makes a smaller candidate. Edits are put off until they are tried, as most never are.
using Edit = std::function<Values(const Values&)>;

struct Shrinking {
  // The boldest first.
  std::function<std::vector<Edit>(const Values&)> edits;
  // Whether a candidate still shows the one thing that is sought. Taking any failure would drift to another defect.
  std::function<bool(const Values&)> keeps;
  // RapidCheck itself never gives up.
  std::function<bool()> spent;
};

// Takes the first edit that keeps the target, again and again, until none does or the budget is spent.
Values minimise(Values start, const Shrinking& shrinking);

// Values from `target` toward `value`, each halving the distance that is left.
Values steps_toward(Value value, Value target);

}  // namespace ruleproof::fuzzing
