// Sets the odds of an outcome under several variants side by side, as the evidence for a finding.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "solver/compare/parting.h"
#include "solver/compare/survey.h"

namespace ruleproof::compare {

struct ContrastedOdds {
  Comparison comparison;
  // The run under the second column that ends differently, or failing that its bare set-up.
  Story witness;
  // The value whose odds differ most between the first two columns, and those odds in words: "37/64 (57.8%)".
  std::string value;
  std::string first;
  std::string second;
  // Sentences on the runs that those figures leave out, or that rest on a `meanwhile`.
  std::vector<std::string> left_out;
};

// A survey has found that the first two columns differ, with these odds, so they are shown even when time is up.
// Further columns are shown if they can be worked out within the budget. So many findings share the search for scripts.
ContrastedOdds contrast(std::vector<Column> columns, std::size_t outcome, const OddsDifference& difference,
                        std::uint64_t budget, Control& control, std::size_t findings = 1);

inline constexpr const char* sampled_note = "Not every smaller set-up was compared, so a smaller case may exist.";

// "32.8 percentage points"
std::string swing_text(double swing);
// A sentence to follow one on the largest swing, with a space before it; nothing if no run met a fault.
std::string swing_caveat(const std::set<std::string>& faults);

}  // namespace ruleproof::compare
