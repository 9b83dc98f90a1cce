// Picks the findings that a person is shown, where there are too many alike to read, and sums up the others.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/findings/result.h"

namespace ruleproof {

struct Digest {
  // In the result's order. For all but a flood of findings, these are all.
  std::vector<const Finding*> shown;
  // A sentence for each flood.
  std::vector<std::string> sums;

  bool shows(const Finding& finding) const { return std::ranges::binary_search(shown, &finding); }
};

Digest digest_of(const Result& result);

// For when there is no time or room to write a result out: keeps every finding and claim with its id, message and
// place, drops what is long to write, and gives the cause in a notice.
void abridge(Result& result, const std::string& cause);

}  // namespace ruleproof
