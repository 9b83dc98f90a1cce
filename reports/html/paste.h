// The lines that a card offers for pasting into the book, with where they go and what they then do.
#pragma once

#include "reports/html/report.h"

namespace ruleproof::html {

Html lines_to_paste(const ReportPage& report, const Grievance& grievance);

}  // namespace ruleproof::html
