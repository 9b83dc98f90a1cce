// What the book promises, under its own headings, with how far each promise is known to hold.
#pragma once

#include "reports/html/report.h"

namespace ruleproof::html {

bool is_promise(Kind kind);
// In the order of their lines.
std::vector<const Claim*> promises_of(const ReportPage& report, const BookView& book);
// To stand at its paragraph.
Html promise_mark(const ReportPage& report, const BookView& book, const Claim& claim);
Html promises_section(const ReportPage& report, const BookView& book);

}  // namespace ruleproof::html
