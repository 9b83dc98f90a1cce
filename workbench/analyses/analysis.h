// What an analysis of `check` is given. To add one, define its function in a new file here and list it in table.def.
#pragma once

#include <functional>

#include "model/evidence/inquiry.h"
#include "workbench/check.h"

namespace ruleproof {

struct Checking {
  const Model& model;
  const CheckSettings& settings;
  Control& control;
  // What the engines have found so far. Evidence that is added to it is judged when the check ends.
  Inquiry& inquiry;
  // What the analyses before this one gave.
  const std::vector<Finding>& findings;
  const std::vector<Claim>& claims;
  // For an analysis with stages: tells what has been found so far, and names the next stage with a literal.
  std::function<void(const char* activity)> begin_stage;
  // Whether the check wants no more findings.
  std::function<bool()> enough;

  // The claim to give where the settings leave out the engine that could settle it.
  Claim unknown(Kind kind, const typed::Declared& subject, Fact why) const;
};

// Each gives findings, claims and notices of its own. The check fills in their `book` and applies the `accept`s.
#define ANALYSIS(function, activity) Result function(const Checking& check);
#include "workbench/analyses/table.def"
#undef ANALYSIS

}  // namespace ruleproof
