// The counts and sentences that the text reports share. All that is returned is raw: each report escapes it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/findings/placeholder.h"
#include "model/findings/result.h"
#include "reports/text/scope_text.h"

namespace ruleproof {

// --fail-on, --strict and --guard-promises.
struct Policy {
  Level fail_on = Level::error;
  bool strict = false;
  bool guard_promises = false;

  bool fails(const Finding& finding) const;
  // A refuted claim fails, or not, through its findings.
  bool fails(const Claim& claim) const {
    return strict && (claim.status() == Status::tested || claim.status() == Status::unknown);
  }
};

std::string_view program_version();
// "air.md:40:1", without the parts that are missing.
std::string place_text(const Location& location);

// Whether it is about several books or texts, and if so "3 books".
bool has_several_books(const Result& result);
std::string books_text(const Result& result);
// "2 errors and 1 warning.", "No defects found.", "Nothing found before the work was interrupted."
std::string verdict_text(const Result& result);

// The claims of one sort. Most claims of a book say only that something is not dead, and counted together with its
// promises they would flatter it.
struct ClaimCounts {
  // "12 promises"
  std::string title;
  std::map<Status, std::size_t> by_status;
  // Of one of them.
  Kind kind = Kind::gap;
};
// The sorts that there are, the weightiest first.
std::vector<ClaimCounts> claim_counts(const Result& result);
// For each of them: "Of 12 promises: 8 proved, 1 refuted, 2 only tested, 1 unknown."
std::vector<std::string> claims_text(const Result& result);

// Claims with one status and one scope.
struct ClaimGroup {
  std::string scope;
  std::vector<std::string> ids;
};
// The largest first. With several books, each id names its own.
std::vector<ClaimGroup> claim_groups(const Result& result, Status status);
// A sentence on the proofs that hold only of runs which no fault cuts short, or nothing.
std::string assuming_text(const Result& result);

// What follows a finding's message, a paragraph each: its uncovered cases, why its rules do or do not apply, its
// notes, readings, smallest case and proof.
std::vector<std::string> finding_details(const Finding& finding);
// Whether the details tell of this rule already, with its reason.
bool has_reason(const Finding& finding, const Related& related);
// "To mend it: widen 5.2 or 5.4, or add a rule for this case."
std::string advice_text(const Finding& finding);
// What its message, notes and uncovered cases are in the book's code, where they are shown in English.
std::vector<std::string> code_details(const Finding& finding);
// "Under halving = each." Empty if no reading matters.
std::string readings_text(const Finding& finding);
// "See air.md:40:1 (5.1): it gives true"
std::string related_text(const Related& related);
// The message, the details, the compared odds and the example, as lines.
std::string finding_text(const Finding& finding);

// "25%", "0.00012%". Only 0 and 1 are shown as "0%" and "100%".
std::string percent_text(double chance);
// "25%", or "25% to 40%".
std::string chance_text(const Bounds& bounds);

using TextTable = std::vector<std::vector<std::string>>;
// A heading row, and a row for each value of the outcome.
TextTable comparison_table(const Comparison& comparison);
// Printable lines, with the columns aligned.
std::string table_text(const TextTable& table, std::size_t indent);

// The id, with the place where another finding has that id too.
std::string short_name(const Finding& finding);
// The `accept` of this finding alone, and what leads up to it for a finding that shares its id.
std::string accept_line(const Finding& finding);
inline constexpr std::string_view accept_one_place = "Another place has this id too. To accept this one alone, write:";

}  // namespace ruleproof
