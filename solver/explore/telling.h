// Puts what was found on the graph of states into a designer's words.
#pragma once

#include <functional>

#include "model/findings/result.h"
#include "model/machine/witness.h"
#include "solver/explore/liveness.h"

namespace ruleproof {

// A finding against the claim, placed at the span, with the witness replayed.
Finding finding_of(const Model& model, const Claim& claim, const std::string& suffix, Span span,
                   const Witness& witness);

// Runs something that replays a witness of the search. A replay gives up on a run that goes on for millions of steps
// with no roll and no choice, and then this gives false: what cannot be shown is neither reported nor ruled out.
bool can_be_told(const GroupSearch& search, const std::function<void()>& tell);

Finding tell_endless(GroupSearch& search, const Claim& claim, const StateLoop& loop);
Finding tell_stall(GroupSearch& search, const Claim& claim, const StateLoop& loop);
Finding tell_broken_promise(GroupSearch& search, const Claim& claim, Promise promise, const Path& path);

// An option of a choice as a script would name it.
std::string option_name(const Model& model, const flow::Choice& choice, std::span<const Value> option,
                        std::span<const UnitRef> units);

struct NamedSlot {
  std::size_t slot = 0;
  std::string name;
  const Type* type = nullptr;
};

// The cells that exist in a state, with their names.
std::vector<NamedSlot> named_cells(const Model& model, std::span<const Value> slots, std::span<const UnitRef> units);
// "a, b, c and 4 more"
std::string listed_briefly(std::vector<std::string> items, std::size_t most);

}  // namespace ruleproof
