// The rulings, outcomes and set-ups of a book that an edit has changed.
#pragma once

#include "model/findings/result.h"
#include "solver/compare/edit.h"

namespace ruleproof::compare {

// Each adds its notes, and a claim for every ruling or outcome that both editions have.
void add_changed_rulings(const EditionPair& edit, Result& result);
void add_changed_outcomes(const EditionPair& edit, Result& result);

// A note for each range, number of units and `assume` that leaves out set-ups which the old edition allowed.
void add_narrowed_setups(const EditionPair& edit, Result& result);

}  // namespace ruleproof::compare
