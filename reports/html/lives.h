// The life of a unit, as a chart of phases by states.
#pragma once

#include "reports/html/report.h"

namespace ruleproof::html {

Html lives_section(const ReportPage& report, const BookView& book);

}  // namespace ruleproof::html
