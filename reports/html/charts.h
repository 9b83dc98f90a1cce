// Odds as bar charts that are also plain tables.
#pragma once

#include "model/findings/result.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

// One chart for each reading, order or edition, side by side.
Html comparison_charts(const Comparison& comparison);
// The body of the page of `odds`.
Html odds_section(const OddsResult& result);
// Its open passages, with the odds under their other readings.
Html readings_section(const OddsResult& result);

}  // namespace ruleproof::html
