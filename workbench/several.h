// Work on several books at once, where a name that the user gives holds for the books that have it.
#pragma once

#include <optional>
#include <vector>

#include "workbench/check.h"
#include "workbench/load.h"

namespace ruleproof {

// Throws InputError for a constant, an ambiguity or a play that none of the books has, or a reading that one lacks.
void require_names(const std::vector<Model>& models, const LoadOptions& load, const Selection& selection);

// As much of a selection as a book has. Nothing if plays are selected and it has none of them.
std::optional<Selection> own_part(Selection selection, const Model& model);

// One result for all, the most serious findings first.
Result check_books(const std::vector<Model>& models, const LoadOptions& load, const CheckSettings& settings,
                   Control& control, const Sink& sink = {});

}  // namespace ruleproof
