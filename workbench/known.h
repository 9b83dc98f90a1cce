// Marks the findings that a book had before as known, unless they are holes that have grown since.
#pragma once

#include <span>

#include "reports/formats/baseline.h"
#include "workbench/check.h"
#include "workbench/load.h"

namespace ruleproof {

// For the result of these books, which were loaded with `load`.
void apply_baseline(const Baseline& baseline, std::span<const Model> models, const LoadOptions& load,
                    const CheckSettings& settings, Control& control, Result& result);

// For the result of a new book: the findings that an older book has in the files which the two share are known.
void excuse_inherited(const Model& older, const Model& model, CheckSettings settings, Control& control, Result& result);

}  // namespace ruleproof
