// The one form in which every engine shows a run.
#pragma once

#include <vector>

#include "model/flow/model.h"

namespace ruleproof {

struct Witness {
  // With no open reading.
  Scenario scenario;
  Setup setup;
  // For each stop of the machine in turn: a pool's total, or a value for each binder of a choice.
  std::vector<Value> moves;
  // Whether the moves also answer the choices that have just one option.
  bool every_choice = false;
};

}  // namespace ruleproof
