// The order of each play, and the chart of each status: drawn by Graphviz, and as a list.
#pragma once

#include "reports/html/graphviz.h"
#include "reports/html/report.h"

namespace ruleproof::html {

Html diagrams_section(const ReportPage& report, const BookView& book, Graphviz& graphviz);

}  // namespace ruleproof::html
