// What a book's errata amend: each old paragraph, struck out, beside the new.
#pragma once

#include "reports/html/report.h"

namespace ruleproof::html {

// Empty for a book with no errata.
Html errata_section(const ReportPage& report, const BookView& book);

}  // namespace ruleproof::html
