// The findings as a designer meets them: one for each cause, what breaks play first, each with the rules at issue.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/findings/result.h"
#include "reports/text/digest.h"

namespace ruleproof {

// The most pressing first.
enum class Concern : std::uint8_t { breaks_play, left_open, idle, changed, numbering, question, known };

Concern concern_of(const Finding& finding);
// "What breaks play"
std::string_view concern_title(Concern concern);

// A finding, and those that say the same of the same place in other plays.
struct Grievance {
  std::vector<const Finding*> findings;

  const Finding& first() const { return *findings.front(); }
};

// By concern, and within that with those on one subject together.
std::vector<Grievance> grievances_of(const Digest& digest);

struct PlacesAtIssue {
  // What a designer would edit: the two rules of a contradiction, or a promise and the rules that break it.
  std::vector<Related> chief;
  std::vector<Related> others;

  std::vector<Related> all() const;
  // The rule numbers of the chief ones, each once.
  std::vector<std::string> citations() const;
};
PlacesAtIssue places_at_issue(const Finding& finding);

// "Undoing the change to the rule “deep” takes this away."
std::string edit_text(const Finding& finding, const BlamedEdit& edit);

}  // namespace ruleproof
