// Compares the odds of pairs of variants from set-up after set-up, fewest units first.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/findings/grounds.h"
#include "solver/compare/variant.h"
#include "solver/states/setups.h"

namespace ruleproof::compare {

struct Pair {
  std::size_t first = 0;
  std::size_t second = 0;
  // Pairs on one topic ask the same question, so that a difference in one answers it for all.
  std::size_t topic = 0;
  // Only set-ups with fewer units are wanted.
  std::size_t units_below = SIZE_MAX;
};

struct SurveyPlan {
  // Whose set-ups are listed.
  const Model& model;
  Scenario scenario;
  SetupOptions setups;
  std::vector<Variant> variants;
  std::vector<Pair> pairs;
  // In states, for all variants together.
  std::uint64_t budget = 0;
  // Until this much is spent, a topic that has its answer is pursued for a larger swing.
  std::uint64_t swing_budget = 0;
  // Besides the budget: if that runs out, this much goes to set-ups picked at random from the sizes not reached.
  std::uint64_t sampling = 0;
  // A topic has its answer only when every outcome has differed, not just one.
  bool every_outcome = false;
};

// A set-up from which some value of an outcome has different odds.
struct OddsDifference {
  Setup setup;
  std::size_t units = 0;
  // Its place among the listed set-ups.
  std::uint64_t rank = 0;
  double swing = 0;
  // Under each variant of the pair.
  SetupOdds first;
  SetupOdds second;
  // It was picked at random, so one with fewer units may have been passed over.
  bool sampled = false;
};

// How far a comparison went.
struct SurveyExtent {
  bool complete = true;
  // If not: every set-up with fewer units was compared (0 if there is no such set-up), and this is what ended it.
  std::size_t units = 0;
  std::string obstacle;
  // Those that both variants allow.
  std::uint64_t setups = 0;

  // Of two comparisons that are both needed.
  void combine(const SurveyExtent& other);
  // Every set-up, those of up to some units, or a number of them.
  Grounds grounds() const;
};

struct PairResult {
  SurveyExtent extent;
  // By outcome: the first difference, and the one with the largest swing.
  std::vector<std::optional<OddsDifference>> first;
  std::vector<std::optional<OddsDifference>> widest;
};

struct Survey {
  std::vector<PairResult> pairs;
  // The claim ids of the faults that ended runs.
  std::set<std::string> faults;
  std::uint64_t states = 0;
  std::uint64_t spent = 0;
};

// The result does not depend on `control.jobs`.
Survey survey(const SurveyPlan& plan, Control& control);

}  // namespace ruleproof::compare
