// Decides which set-ups a search lists, what its states hold, and which units it takes as interchangeable.
#pragma once

#include <vector>

#include "solver/explore/explorer.h"
#include "solver/explore/questions.h"
#include "solver/states/setups.h"
#include "solver/states/symmetry.h"

namespace ruleproof {

struct SearchPlan {
  SetupOptions setups;
  // By cell: whether it is part of a state. Set-ups that agree on all other cells are a group, with a graph of its own.
  std::vector<bool> kept;
  Symmetry symmetry;
};

// `watched` is by probe.
SearchPlan plan_search(const Task& task, const ExploreOptions& options, const GraphQuestions& questions,
                       const std::vector<bool>& watched);

}  // namespace ruleproof
