// If no goal of several can hold, then none of them can. If one can, the example shows which, and they are taken out or
// narrowed. So each question either settles all that are left or leaves less to ask.
#include "solver/smt/sift.h"

namespace ruleproof::smt {
namespace {

// Leaves in `goals` those that are unsettled when a question gets no answer.
void sift_together(Terms& terms, TermSolver& solver, std::vector<Goal>& goals, const Sift& how, std::uint64_t steps) {
  while (!goals.empty()) {
    std::vector<Term> alternatives;
    alternatives.reserve(goals.size());
    for (const Goal& goal : goals) alternatives.push_back(goal.term);
    std::vector<Term> conditions = how.given;
    conditions.push_back(terms.any(alternatives));
    const Possibility outcome = solver.check(conditions, steps);
    if (outcome == Possibility::unknown) return;
    if (outcome == Possibility::impossible) break;
    if (how.on_example) how.on_example(conditions);
    for (Goal& goal : goals) {
      if (solver.example().holds(goal.term)) goal.term = how.renew ? how.renew(goal) : Term();
    }
    if (!solver.example().holds(conditions.back())) return;
    std::erase_if(goals, [](const Goal& goal) { return !goal.term; });
  }
  for (const Goal& goal : goals) {
    if (how.on_impossible) how.on_impossible(goal);
  }
  goals.clear();
}

}  // namespace

bool sift(Terms& terms, TermSolver& solver, std::vector<Goal> goals, const Sift& how) {
  std::vector<Goal> folded;
  for (const Goal& goal : goals) {
    if (goal.term == never) folded.push_back(goal);
  }
  std::erase_if(goals, [](const Goal& goal) { return goal.term == never; });
  sift_together(terms, solver, folded, how, how.steps);
  sift_together(terms, solver, goals, how, how.steps);
  if (goals.size() < 2) return goals.empty();
  // One hard goal must not keep the others open.
  bool answered = true;
  for (const Goal& goal : goals) {
    std::vector<Goal> alone{goal};
    sift_together(terms, solver, alone, how, how.steps / 4);
    answered = answered && alone.empty();
  }
  return answered;
}

}  // namespace ruleproof::smt
