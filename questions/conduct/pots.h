// Guesses from the text which sums a book means to keep.
#pragma once

#include "questions/asking/asking.h"

namespace ruleproof::questions {

// Two variables belong to one pot if something is taken from the one and given to the other.
using Pot = std::set<VariableId>;

std::vector<Pot> guess_pots(const Asking& asking);

}  // namespace ruleproof::questions
