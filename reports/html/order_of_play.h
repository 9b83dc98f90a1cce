// The order of each play: its phases from top to bottom, each opening into its steps.
#pragma once

#include "reports/html/report.h"

namespace ruleproof::html {

// A panel for each play, and one for the phases and steps that no play runs.
Html order_of_play(const ReportPage& report, const BookView& book);

}  // namespace ruleproof::html
