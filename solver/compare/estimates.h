// Compares two variants by sampled games, for a set-up whose odds are too large to work out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/compare/variant.h"

namespace ruleproof::compare {

// A value of an outcome whose chances are further apart than luck explains.
struct EstimatedGap {
  std::size_t outcome = 0;
  std::string value;
  // Such as "about 21%".
  std::string first;
  std::string second;
  // A sentence that says that these are estimates, and of what.
  std::string basis;
  bool players_search = false;
  double swing = 0;
};

// The set-ups that are worth the runs: the book's named ones that the scenario allows, or else its first.
std::vector<Setup> setups_to_sample(const Model& model, const Scenario& scenario, Control& control);

// The widest gap of each outcome that has one, widest first. Choices are random; if that shows nothing and the book has
// aims, the players search. The budget is in states, and takes about as long as so many would.
std::vector<EstimatedGap> estimated_gaps(const Variant& first, const Setup& first_setup, const Variant& second,
                                         const Setup& second_setup, std::uint64_t budget, Control& control);

}  // namespace ruleproof::compare
