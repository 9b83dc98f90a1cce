// Choosing at random is one way to choose, so an estimate speaks for a promise about every way. For best play, the
// players search instead.
#include "solver/odds/balance.h"

#include <algorithm>

#include "model/flow/queries.h"
#include "solver/odds/sample.h"

namespace ruleproof::odds {
namespace {

Value worth_to(const typed::Balance& balance, Value value) {
  if (value == no_value || !balance.comparison) return value == no_value ? 0 : value;
  switch (*balance.comparison) {
    case typed::Op::equal: return value == balance.compared;
    case typed::Op::not_equal: return value != balance.compared;
    case typed::Op::less: return value < balance.compared;
    case typed::Op::less_equal: return value <= balance.compared;
    case typed::Op::greater: return value > balance.compared;
    default: return value >= balance.compared;
  }
}

OddsRequest request_for(const Model& model, const typed::Balance& balance, const Scenario& scenario) {
  const typed::Book& book = model.book;
  OddsRequest request{.selection = {{book.routines[balance.play].name}},
                      .setup = balance.setup,
                      .outcome = book.outcomes[balance.outcome].name};
  for (const AmbiguityId id : book.ambiguities.ids()) {
    request.selection.readings[book.ambiguities[id].name] =
        book.enums[book.ambiguities[id].readings].values[static_cast<std::size_t>(scenario.readings[id.index])];
  }
  if (const auto& who = balance.best_for)
    request.best_for = book.enums[who->enumeration].values[static_cast<std::size_t>(who->player)];
  return request;
}

DecisionGraph with_sides_exchanged(const DecisionGraph& graph) {
  DecisionGraph exchanged;
  for (State state = 0; state < graph.size(); ++state) {
    if (graph.turn(state) == DecisionGraph::Turn::choice) {
      exchanged.add_choice(graph.edges(state), !graph.raiser(state), graph.sealed(state));
    } else {
      exchanged.add_like(graph, state, graph.edges(state));
    }
  }
  return exchanged;
}

class BalanceWork {
 public:
  BalanceWork(const OddsQuestion& question, const typed::Balance& balance, Control& control)
      : question_(question), balance_(balance), control_(control) {}

  void solve(std::uint64_t states) {
    RunGraph runs(question_.model, question_.scenario,
                  {.outcomes = question_.outcomes,
                   .raiser = question_.request.best_for,
                   .watched = bridged_holes(question_.model)},
                  control_);
    const std::optional<State> start = runs.add(question_.setup, states);
    figure.stats.states = runs.states();
    figure.obstacle = obstacle_text(runs.obstacle(), control_);
    if (!start) return;
    try {
      const bool lowers = balance_.best_for && !balance_.best_for->high;
      const DecisionGraph exchanged = lowers ? with_sides_exchanged(runs.graph()) : DecisionGraph();
      // Fractions tell choices apart where floating point cannot, and cost little on a small graph.
      const Solver solver(lowers ? exchanged : runs.graph(), control_,
                          {.exact = runs.graph().edge_count() <= odds_options::most_edges_of_an_exact_balance});
      solve_for(runs, solver, *start);
    } catch (const Abandoned&) {
      figure.obstacle = obstacle_text(control_.stopped() ? Obstacle::stopped : Obstacle::memory, control_);
    }
  }

  void estimate() {
    const WorthEstimate found = estimate_worth(
        question_, [&](Value value) { return worth_to(balance_, value); }, balance_.is_chance,
        odds_options::deviations_of_a_balance, control_);
    figure.stats.runs = found.runs;
    if (found.runs == 0 || control_.stopped()) {
      figure.obstacle = control_.stopped() ? control_.cut_short() : "its games are too long for this effort";
    } else if (found.mishaps.cut_off > 0 && !balance_.is_chance) {
      figure.obstacle = "some random runs went on for too long to follow";
    } else {
      conclude(BalanceFigure::Basis::estimate, found.interval, found.mishaps);
    }
  }

  BalanceFigure figure;

 private:
  void solve_for(const RunGraph& runs, const Solver& solver, State start) {
    Payoffs payoffs;
    for (std::size_t ending = 0; ending < runs.ending_count(); ++ending)
      payoffs.by_ending.push_back(worth_to(balance_, runs.outcome_at(ending, 0)));
    const Mishaps mishaps = mishaps_of(runs, 1, solver);
    if (!balance_.best_for) {
      const double most = solver.mean(payoffs, Striving::highest, {&start, 1})[0].value;
      const double least =
          runs.graph().has_choices() ? solver.mean(payoffs, Striving::lowest, {&start, 1})[0].value : most;
      return conclude(BalanceFigure::Basis::choices, {least, most}, mishaps);
    }
    // Where every run ends, all payoffs can be raised alike until none is negative.
    const Value least = std::ranges::min(payoffs.by_ending);
    const auto overflows = [&](Value payoff) { return payoff > INT64_MAX + least; };
    if (least < 0 && (mishaps.can_go_on_for_ever || std::ranges::any_of(payoffs.by_ending, overflows))) {
      figure.obstacle = "best play needs an outcome that is never negative here; add a constant to it";
      figure.is_ill_posed = true;
      return;
    }
    for (Value& payoff : payoffs.by_ending) payoff -= least;
    const Bracket best = solver.best_play(payoffs, {&start, 1})[0];
    const auto shift = static_cast<double>(least);
    conclude(BalanceFigure::Basis::bounds,
             {best.least.value + shift, (best.is_settled() ? best.least : best.most).value + shift}, mishaps);
  }

  void conclude(BalanceFigure::Basis basis, const Bounds& range, const Mishaps& mishaps) {
    figure.basis = basis;
    figure.range = range;
    figure.warnings = warnings_of(question_, mishaps);
    for (const flow::ProbeId fault : mishaps.faults)
      figure.faults.push_back(flow::claim_id(question_.model.graph.probes[fault]));
  }

  const OddsQuestion& question_;
  const typed::Balance& balance_;
  Control& control_;
};

}  // namespace
}  // namespace ruleproof::odds

namespace ruleproof {

BalanceFigure balance_figure(const Model& model, const typed::Balance& balance, const Scenario& scenario,
                             BalanceBudget budget, Control& control) {
  OddsRequest request = odds::request_for(model, balance, scenario);
  request.seed = budget.seed;
  request.names_setups_in_book = true;
  try {
    odds::OddsQuestion question = odds::pose(model, request, control);
    odds::BalanceWork work(question, balance, control);
    work.figure.obstacle = "no engine that ran could work them out";
    if (budget.states > 0) work.solve(budget.states);
    request.samples = std::min(budget.runs, odds_options::most_runs_of_a_balance);
    const std::uint64_t moves = balance.best_for ? odds_options::moves_for_a_run : odds_options::random_moves_for_a_run;
    request.most_moves = std::min(budget.runs, UINT64_MAX / moves) * moves;
    if (balance.best_for) {
      question.worth = [&](Value value) { return (balance.best_for->high ? 1 : -1) * odds::worth_to(balance, value); };
      request.playouts = odds_options::playouts_of_a_balance;
    }
    const bool can_estimate = request.samples > 0 && !(balance.best_for && odds::picks_together(model, scenario));
    if (work.figure.basis == BalanceFigure::Basis::unknown && !work.figure.is_ill_posed && can_estimate &&
        !control.stopped())
      work.estimate();
    return work.figure;
  } catch (const InputError& error) {
    return {.obstacle = error.diagnostics().front().message, .is_ill_posed = !control.stopped()};
  }
}

}  // namespace ruleproof
