// Sorts many goals into those that can hold and those that cannot, with few questions.
#pragma once

#include <functional>
#include <vector>

#include "model/flow/graph.h"
#include "solver/smt/solver.h"

namespace ruleproof::smt {

struct Goal {
  flow::ProbeId probe;
  // If present, the goal is the probe's fault at this node.
  flow::NodeId node;
  Term term;
};

struct Sift {
  std::vector<Term> given;
  // For one question.
  std::uint64_t steps = UINT64_MAX;
  std::function<void(const Goal&)> on_impossible;
  // Gets the conditions that the solver's example meets, and may ask for a better one.
  std::function<void(const std::vector<Term>&)> on_example;
  // For a goal that the example meets: what is still to be asked of it, or no term. By default nothing is.
  std::function<Term(const Goal&)> renew;
};

// Asks for any of the goals at once: one example meets many, and one "impossible" settles all that are left. Returns
// whether every question had an answer.
bool sift(Terms& terms, TermSolver& solver, std::vector<Goal> goals, const Sift& how);

}  // namespace ruleproof::smt
