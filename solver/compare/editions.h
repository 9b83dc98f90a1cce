// What an edit to a book changed in play.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "model/findings/result.h"
#include "model/flow/model.h"
#include "model/load/load.h"
#include "platform/control.h"

namespace ruleproof {

struct Edition {
  const Model& model;
  // How it was loaded, so that it can be loaded again with an example added.
  LoadOptions options;
  // From `check_book`.
  const Result& checked;
};

// The findings that are new and the ids of those that are fixed, with a note and a claim for each ruling and outcome
// that the editions share. The selection is in the names of the new one. `states` is the budget of each play.
Result compare_editions(const Edition& before, const Edition& after, const Selection& selection, std::uint64_t states,
                        Control& control);

// As much of a selection as the old edition has.
Selection earlier_selection(const Model& before, const Model& after, const Selection& selection);

}  // namespace ruleproof
