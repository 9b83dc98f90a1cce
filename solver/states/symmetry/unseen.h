// Shows that what one unit writes in its turn makes no difference to what another reads in its own.
#pragma once

#include "solver/states/symmetry/turn.h"

namespace ruleproof::symmetry {

// Removing the planes that were hit does not change how many are ready, and nor does one side's retreat change how many
// the other has. The write must be to a field of the unit whose turn it is. False means only that it was not shown.
bool is_unseen(const typed::Book& book, const Write& write, const Reader& reader);

}  // namespace ruleproof::symmetry
