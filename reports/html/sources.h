// The parts of a card that quote the book: the rules at issue, and for a diff the edit behind the finding.
#pragma once

#include "reports/html/report.h"

namespace ruleproof::html {

// Side by side. Places that share a paragraph of prose share a panel.
Html rules_at_issue(const ReportPage& report, const Finding& finding);
// Each edit, as it was and as it is.
Html edits_behind(const ReportPage& report, const Finding& finding);

}  // namespace ruleproof::html
