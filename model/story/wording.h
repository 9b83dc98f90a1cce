// The message of a finding that a probe gives. kinds.def names the function for each kind, which any file may define.
#pragma once

#include <span>
#include <string>

#include "model/story/telling.h"

namespace ruleproof {

struct Occasion {
  const Model& model;
  const flow::Probe& probe;
  // For an alarm: the note that reached it, and the run and its state then. A cover probe has none of these.
  const TracedNote* note = nullptr;
  const Teller* teller = nullptr;
  std::span<const Value> cells;
};

// One line, starting in lower case and with no full stop.
std::string message_for(const Occasion& at);

#define KIND(kind, name, level, command, wording, ...) std::string wording(const Occasion& at);
#include "model/findings/kinds.def"
#undef KIND

}  // namespace ruleproof
