// The rulings and outcomes of a book that an edit has changed.
#pragma once

#include "model/findings/result.h"
#include "solver/compare/edit.h"

namespace ruleproof::compare {

// Each adds its notes, and a claim for every ruling or outcome that both editions have.
void add_changed_rulings(const EditionPair& edit, Result& result);
void add_changed_outcomes(const EditionPair& edit, Result& result);

}  // namespace ruleproof::compare
