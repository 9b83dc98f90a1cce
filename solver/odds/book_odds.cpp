#include "solver/odds/book_odds.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "model/base/words.h"
#include "model/story/replay.h"
#include "solver/odds/caveats.h"
#include "solver/odds/options.h"
#include "solver/odds/plan.h"
#include "solver/odds/question.h"
#include "solver/odds/runs.h"
#include "solver/odds/sample.h"
#include "solver/odds/solver.h"

namespace ruleproof::odds {
namespace {

Payoffs payoffs_of(const RunGraph& runs, std::size_t outcome) {
  Payoffs payoffs;
  for (std::size_t ending = 0; ending < runs.ending_count(); ++ending) {
    const Value value = runs.outcome_at(ending, outcome);
    payoffs.by_ending.push_back(value == no_value ? 0 : value);
  }
  return payoffs;
}

// Fills a result with figures. Each is a question to the solver, and they are all asked together at the end.
class FigureFiller {
 public:
  FigureFiller(const OddsQuestion& question, const RunGraph& runs, State start, const Solver& solver, bool exact)
      : question_(question), runs_(runs), start_(start), solver_(solver), exact_(exact) {}

  void fill(OddsResult& result, Control& control) {
    result.outcomes.assign(question_.outcomes.size(), {});
    result.counts.assign(question_.counted.size(), {});
    for (std::size_t outcome = 0; outcome < result.outcomes.size(); ++outcome)
      plan_outcome(outcome, result.outcomes[outcome]);
    for (std::size_t index = 0; index < result.counts.size(); ++index) {
      result.counts[index].first = question_.model.book.routines[question_.counted[index]].name;
      plan(result.counts[index].second,
           [this, index](Striving aim) { return solver_.count(runs_.rewards(index), aim, start_); });
    }
    plan(result.undecided, [this](Striving aim) { return mean({.by_ending = {1}, .never_ending = 1}, aim); });
    run_tasks(jobs_.size(), control.heavy_jobs(), [&](std::size_t job) { jobs_[job](); });
    for (std::size_t outcome = 0; outcome < result.outcomes.size(); ++outcome) {
      if (!is_condition(outcome)) continue;
      const auto& values = result.outcomes[outcome].values;
      const std::string zero = exact_ ? "0" : "";
      const bool ever_true = !values.empty() && values.back().first == question_.show(outcome, 1);
      result.outcomes[outcome].mean = ever_true ? values.back().second : Bounds{0, 0, zero, zero};
    }
  }

 private:
  bool is_condition(std::size_t outcome) const {
    return type_of(question_.model, question_.outcomes[outcome].outcome).kind == TypeKind::boolean;
  }
  Figure mean(const Payoffs& payoffs, Striving aim) const { return solver_.mean(payoffs, aim, {&start_, 1})[0]; }
  void keep(const Figure& figure, double& value, std::string& exact) const {
    value = figure.value;
    if (exact_) exact = figure.exact;
  }

  void plan(Bounds& bounds, const std::function<Figure(Striving)>& ask) {
    const bool differ = runs_.graph().has_choices();
    jobs_.emplace_back([this, &bounds, ask, differ] {
      const Figure figure = ask(Striving::highest);
      keep(figure, bounds.max, bounds.max_exact);
      if (!differ) keep(figure, bounds.min, bounds.min_exact);
    });
    if (differ) jobs_.emplace_back([this, &bounds, ask] { keep(ask(Striving::lowest), bounds.min, bounds.min_exact); });
  }

  void plan_values(const std::shared_ptr<const Grouping>& grouping, OutcomeOdds& odds) {
    if (runs_.graph().has_choices()) {
      for (std::size_t group = 0; group < grouping->groups; ++group) {
        plan(odds.values[group].second,
             [this, grouping, group](Striving aim) { return mean(grouping->one_for(group), aim); });
      }
      return;
    }
    jobs_.emplace_back([this, grouping, &odds] {
      solver_.group_odds(*grouping, {&start_, 1},
                         [&](std::size_t, std::size_t group, const Figure& low, const Figure& high) {
                           Bounds& bounds = odds.values[group].second;
                           keep(low, bounds.min, bounds.min_exact);
                           keep(high, bounds.max, bounds.max_exact);
                         });
    });
  }

  void plan_outcome(std::size_t outcome, OutcomeOdds& odds) {
    odds.name = question_.name_of(outcome);
    const std::vector<Value> values = runs_.values_of(outcome);
    for (const Value value : values) odds.values.emplace_back(question_.show(outcome, value), Bounds());
    plan_values(std::make_shared<const Grouping>(runs_.grouping_of(outcome)), odds);
    if (!question_.has_mean(outcome)) return;
    const Payoffs payoffs = payoffs_of(runs_, outcome);
    if (!is_condition(outcome)) plan(odds.mean.emplace(), [this, payoffs](Striving aim) { return mean(payoffs, aim); });
    if (question_.request.best_for.empty()) return;
    if (!values.empty() && values.front() < 0) {
      throw InputError(
          fmt::format("--best-for needs an outcome that is never negative, and `{}` can be {}; add "
                      "a constant to it, or pick another with --outcome",
                      odds.name, values.front()));
    }
    // The slowest question goes first, so that the others fill the time beside it.
    jobs_.insert(jobs_.begin(), [this, payoffs, &odds] {
      const Bracket best = solver_.best_play(payoffs, {&start_, 1})[0];
      keep(best.least, odds.best.emplace(), odds.best_exact);
      if (!best.is_settled()) odds.best_at_most = best.most.value;
    });
  }

  const OddsQuestion& question_;
  const RunGraph& runs_;
  State start_;
  const Solver& solver_;
  bool exact_;
  std::vector<std::function<void()>> jobs_;
};

[[noreturn]] void give_up(const OddsQuestion& question, const RunGraph& runs, Obstacle obstacle,
                          const Control& control) {
  std::string more;
  if (obstacle == Obstacle::budget) more = "raise --states, or ";
  if (obstacle == Obstacle::memory) more = "raise --memory, or ";
  if (obstacle == Obstacle::stopped && !control.interrupted) more = "raise --time, or ";
  if (question.request.exact && runs.obstacle() == Obstacle::none) more += "leave out --exact, or ";
  throw InputError(fmt::format("the odds were not worked out: {} after {}; {}estimate them from random runs with "
                               "--sample N, such as --sample 100000",
                               obstacle_text(obstacle, control), counted(runs.states(), "state"), more),
                   question.model.sources.files[FileId(0)].path);
}

// Floating point cannot tell two ways to choose apart in a loop that is left once in 10^17 tries. On a small graph,
// fractions cost little and can.
bool fill_from_fractions(const OddsQuestion& question, const RunGraph& runs, State start, OddsResult& result,
                         Control& control) {
  try {
    const Solver solver(runs.graph(), control, {.exact = true, .work_limit = odds_options::most_work_in_fractions});
    FigureFiller(question, runs, start, solver, false).fill(result, control);
    return true;
  } catch (const Abandoned&) {
    return false;
  }
}

void add_warnings(const OddsQuestion& question, const RunGraph& runs, const Solver& solver, OddsResult& result) {
  result.warnings = warnings_of(question, mishaps_of(runs, question.outcomes.size(), solver));
  if (question.request.best_for.empty()) return;
  for (std::string& warning : best_play_warnings(question, runs)) result.warnings.push_back(std::move(warning));
}

void add_plans(const OddsQuestion& question, RunGraph& runs, const Solver& solver, State start, OddsResult& result,
               Control& control) {
  std::vector<State> states(runs.graph().size());
  std::iota(states.begin(), states.end(), 0);
  for (std::size_t outcome = 0; outcome < result.outcomes.size(); ++outcome) {
    // With bounds alone, no move is known to be the best.
    if (!question.has_mean(outcome) || result.outcomes[outcome].best_at_most) continue;
    std::vector<Real> values;
    values.reserve(states.size());
    for (const Bracket& value : solver.best_play(payoffs_of(runs, outcome), states))
      values.push_back(value.least.value);
    result.outcomes[outcome].plan = plan_of(question, runs, values, start, control);
  }
}

void solve_question(const OddsQuestion& question, OddsResult& result, Control& control) {
  const OddsRequest& request = question.request;
  RunGraph runs(question.model, question.scenario,
                {.outcomes = question.outcomes,
                 .counted = question.counted,
                 .raiser = request.best_for,
                 .watched = bridged_holes(question.model),
                 .reductions = request.reductions,
                 .memory = control.memory_bytes / 4 * 3},
                control);
  const std::optional<State> start = runs.add(question.setup, request.states);
  if (!start) give_up(question, runs, runs.obstacle(), control);
  result.stats.states = runs.states();
  control.activity = "solving";
  try {
    const Solver solver(runs.graph(), control, {.exact = request.exact});
    add_warnings(question, runs, solver, result);
    const bool delicate = !request.exact && runs.graph().edge_count() <= odds_options::most_edges_in_fractions &&
                          solver.chooses_in_loops();
    if (!delicate || !fill_from_fractions(question, runs, *start, result, control))
      FigureFiller(question, runs, *start, solver, request.exact).fill(result, control);
    if (request.plan) add_plans(question, runs, solver, *start, result, control);
  } catch (const Abandoned&) {
    give_up(question, runs, control.stopped() ? Obstacle::stopped : Obstacle::memory, control);
  }
}

}  // namespace
}  // namespace ruleproof::odds

namespace ruleproof {

OddsResult book_odds(const Model& model, const OddsRequest& request, Control& control) {
  const odds::OddsQuestion question = odds::pose(model, request, control);
  OddsResult result{.book = model.sources.files[FileId(0)].path,
                    .play = model.book.routines[model.graph.entries[question.scenario.entry].play].name,
                    .setup = describe_setup(model, question.scenario, question.setup),
                    .best_for = request.best_for};
  control.activity = request.samples > 0 ? "sampling" : "exploring";
  if (request.samples > 0) {
    odds::sample(question, result, control);
  } else {
    odds::solve_question(question, result, control);
    odds::warn_of_mixed_play(request, result);
  }
  for (std::size_t at = 0; at < result.outcomes.size(); ++at) {
    const typed::Outcome& outcome = model.book.outcomes[question.outcomes[at].outcome];
    result.outcomes[at].english = outcome.called;
    for (const typed::Aim& aim : outcome.aims) {
      (aim.high ? result.outcomes[at].wanted_by : result.outcomes[at].unwanted_by)
          .push_back(model.book.enums[aim.enumeration].values[static_cast<std::size_t>(aim.player)]);
    }
  }
  return result;
}

}  // namespace ruleproof
