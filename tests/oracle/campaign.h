// Puts a run of random books through one comparison, and reduces those on which it complains.
#pragma once

#include <functional>

#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/writer/random_book.h"

namespace ruleproof::oracle {

// It may throw TooLarge, and the book is then skipped.
using Comparison = std::function<Complaints(const std::string& text, Tally& tally)>;

struct Campaign {
  // With "books", and those "compared" and "skipped".
  Tally tally;
  // For each book that drew a complaint: its seed, the complaints, and what is left of its text.
  std::vector<std::string> failures;

  // 0 if there is no such whole.
  double share(const std::string& part, const std::string& whole) const;
};

// Prints the tally. The environment can change the seeds and their number: see docs/testing.md.
Campaign run_campaign(Focus focus, std::uint64_t usual_books, const Comparison& comparison);

// Takes lines and blocks out of a book for as long as it loads and the comparison makes the same complaint.
std::string reduce(const std::string& text, const Comparison& comparison);

}  // namespace ruleproof::oracle
