// The reasons why no run reaches a place.
#pragma once

#include <mutex>
#include <optional>

#include "solver/smt/loosened.h"
#include "solver/smt/smt.h"

namespace ruleproof::smt {

// Several tasks may ask at once.
class WhyUnreached {
 public:
  // The budget is for each probe.
  WhyUnreached(const Model& model, Control& control, std::uint64_t budget = normal_budget)
      : model_(model), control_(control), budget_(budget) {}

  // For a cover probe that no run of these scenarios reaches: a few conditions that cannot hold together, of which none
  // can be left out. Empty if no such reason was found.
  std::vector<Related> operator()(const std::vector<Scenario>& scenarios, flow::ProbeId probe);

 private:
  // Made at the first need. Null if it is too large.
  const LoosenedBook* book();

  const Model& model_;
  Control& control_;
  std::uint64_t budget_;
  std::mutex mutex_;
  std::optional<LoosenedBook> book_;
  bool too_large_ = false;
};

}  // namespace ruleproof::smt
