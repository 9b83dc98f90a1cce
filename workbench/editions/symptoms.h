// Tells cheaply whether a finding of a diff still shows in a book that is near the new edition.
#pragma once

#include <optional>
#include <string>

#include "model/findings/result.h"
#include "model/flow/model.h"
#include "platform/control.h"

namespace ruleproof::editions {

// What a finding's own case comes to in some book.
struct Symptom {
  // Whether the run meets the defect, the ruling's answers, or the outcome's odds.
  std::string sign;
  // The case could be played as it is written. If not, the sign says little.
  bool in_step = true;
};

// False for a finding that no one run shows, such as a dead rule or a stall.
bool has_symptom(const Finding& finding);
// The finding's case as an example of this name, to be added to the book; or nothing if it needs none.
std::string case_to_add(const Finding& finding, const std::string& name);
// Nothing if it cannot be worked out, within so many states.
std::optional<Symptom> symptom_in(const Model& model, const Finding& finding, const std::string& name,
                                  std::uint64_t states, Control& control);
// For a changed outcome: the sign that it had in the old edition.
std::optional<std::string> earlier_sign(const Finding& finding);

}  // namespace ruleproof::editions
