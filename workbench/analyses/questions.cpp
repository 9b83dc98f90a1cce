// The questions on prose, and those on play with an allowance in proportion to the work that the check has done.
#include "questions/all/questions.h"

#include <algorithm>

#include "model/evidence/verdicts.h"
#include "questions/odds/lack_of_aims.h"
#include "questions/wording/prose_questions.h"
#include "workbench/analyses/analysis.h"
#include "workbench/results.h"

namespace ruleproof {

Result ask_the_questions(const Checking& check) {
  const CheckSettings& settings = check.settings;
  if (settings.no_questions) return {};
  Stats used;
  for (const Case& one : check.inquiry.cases) {
    used.states += one.evidence.reach.states;
    used.runs += one.evidence.reach.runs;
  }
  const auto share = [](bool allowed, std::uint64_t of, std::uint64_t least) {
    return allowed ? std::max(of / schedule::share_of_questions, least) : 0;
  };
  const questions::Allowance allowance{share(settings.fuzz, used.runs, schedule::glance_runs),
                                       share(settings.explore, used.states, schedule::glance_states),
                                       share(settings.smt, budgets_for(settings.effort).solver_steps, 0)};
  Result result = questions::ask_of_prose(check.model.sources);
  // Most of them rest on what no run does.
  if (check.model.book.only_setup) return result;
  std::vector<Finding> findings = check.findings;
  for (Unreached& dead : judge(check.inquiry).unreached) findings.push_back(std::move(dead.finding));
  append(result.findings, questions::ask_all(check.inquiry, findings, check.claims, settings.selection, allowance,
                                             settings.seed, check.control));
  append(result.notices, questions::notice_of_aims(check.model));
  return result;
}

}  // namespace ruleproof
