#include "questions/odds/tour.h"

#include <algorithm>
#include <set>

#include "model/story/telling.h"
#include "model/typing/cells.h"
#include "solver/compare/variant.h"
#include "solver/odds/path.h"
#include "solver/states/cell_use.h"

namespace ruleproof::questions {
namespace {

// Four kinds work on odds, and a state that is also solved costs about twice what the explorer's does.
constexpr std::uint64_t share_of_a_kind = 8;
// A few milliseconds, and enough for the whole of most small books.
constexpr std::uint64_t least_for_a_kind = 12'000;
// Analysing and compiling a play takes about as long for each of its nodes as a state does.
constexpr std::uint64_t states_per_node = 1;

}  // namespace

std::vector<Scenario> plays_where(const Asking& asking, const std::function<bool(const flow::Entry&)>& wanted) {
  std::vector<Scenario> found;
  std::set<flow::EntryId> seen;
  for (const Case& one : asking.inquiry.cases) {
    const flow::Entry& entry = asking.inquiry.entry(one);
    if (entry.is_play() && !has_open_reading(one.scenario) && seen.insert(one.scenario.entry).second && wanted(entry))
      found.push_back(one.scenario);
  }
  return found;
}

std::uint64_t budget_of_each(const Asking& asking, std::size_t tours) {
  if (asking.allowance.states == 0 || tours == 0) return 0;
  return std::max(asking.allowance.states / share_of_a_kind, least_for_a_kind) / tours;
}

bool Tour::afford_start() {
  const flow::Entry& entry = asking_.model.graph.entries[scenario_.entry];
  spend(states_per_node * (entry.last.index - entry.start.index));
  return left() > 0 && !asking_.control.stopped();
}

bool Tour::add(Leg& leg, const Setup& setup) {
  const std::uint64_t before = leg.runs.spent();
  const std::optional<odds::State> start = leg.runs.add(setup, before + left());
  spend(leg.runs.spent() - before);
  if (!start) return false;
  leg.setups.push_back(setup);
  leg.starts.push_back(*start);
  return true;
}

bool Tour::finish(Leg& leg, const Visit& visit) {
  bool done = true;
  try {
    if (!leg.starts.empty()) visit(leg);
  } catch (const odds::Abandoned&) {
    done = false;
  }
  leg.runs.clear();
  leg.setups.clear();
  leg.starts.clear();
  return done;
}

Extent Tour::listed(odds::RunOptions options, SetupOptions listing, const Visit& visit) {
  Extent extent;
  if (!afford_start()) return extent;
  const Model& model = asking_.model;
  options.reductions.symmetry = false;
  odds::RunGraph runs(model, scenario_, std::move(options), asking_.control);
  listing.last = cell_use(model, model.graph.entries[scenario_.entry]).written;
  listing.waste_limit = compare::solver_steps(left()) / 4;
  SetupList list(model, scenario_, asking_.control, std::move(listing));
  Leg leg{runs};
  const auto visit_and_count = [&](const Leg& full) {
    visit(full);
    extent.setups += full.setups.size();
  };
  while (list.next()) {
    const bool larger = list.units() != leg.units;
    if ((larger || !runs.shares(list.setup())) && !finish(leg, visit_and_count)) return extent;
    if (larger && extent.setups > 0) extent.units = list.units();
    leg.units = list.units();
    spend(1);
    if (left() == 0 || (runs.admits(list.setup()) && !add(leg, list.setup()))) {
      finish(leg, visit_and_count);
      return extent;
    }
  }
  extent.complete = finish(leg, visit_and_count) && !list.gave_up();
  return extent;
}

std::vector<std::string> Tour::named(odds::RunOptions options, const Visit& visit) {
  std::vector<std::string> names;
  if (asking_.book.setups.empty() || !afford_start()) return names;
  options.reductions.symmetry = false;
  odds::RunGraph runs(asking_.model, scenario_, std::move(options), asking_.control);
  Leg leg{runs};
  for (const typed::NamedSetup& one : asking_.book.setups) {
    bool fits = runs.admits(one.setup);
    for (std::size_t i = 0; i < one.readings.size(); ++i)
      fits = fits && one.readings[i].value_or(scenario_.readings[i]) == scenario_.readings[i];
    if (!fits) continue;
    if (!add(leg, one.setup) || !finish(leg, visit)) break;
    names.push_back(one.name);
  }
  return names;
}

// What was explored within the budget may be solved a little beyond it, or all of it would be wasted.
void Tour::solve(const odds::DecisionGraph& graph, const std::function<void(const odds::Solver&)>& use) {
  const std::uint64_t allowed = std::max(left(), budget_ / 2);
  // Paid in advance, since a solver that gives up does not say what it spent.
  spent_ += allowed;
  const odds::Solver solver(graph, asking_.control, {.work_limit = compare::solver_steps(allowed)});
  use(solver);
  spent_ = spent_ - allowed + compare::options::solver_start_cost + solver.work() / compare::options::steps_per_state;
}

std::string option_name(const Model& model, const flow::Choice& choice, std::span<const Value> option) {
  if (!choice.labels.empty()) return choice.labels[static_cast<std::size_t>(option[0])];
  std::string name;
  for (std::size_t i = 0; i < option.size(); ++i)
    name += (i > 0 ? "," : "") + show_value(model.book, model.graph.stores[choice.binders[i].store].type, option[i]);
  return name;
}

Paths::Paths(const odds::DecisionGraph& graph, std::span<const odds::State> starts, const std::vector<bool>& within)
    : graph_(graph), arrivals_(graph.size()) {
  std::vector<odds::State> queue;
  const auto arrive = [&](odds::State state, Arrival how) {
    if (arrivals_[state].edge != SIZE_MAX || (!within.empty() && !within[state])) return;
    arrivals_[state] = how;
    queue.push_back(state);
  };
  for (std::size_t i = 0; i < starts.size(); ++i) arrive(starts[i], {odds::no_state, i});
  for (std::size_t next = 0; next < queue.size();) {
    const odds::State state = queue[next++];
    for (std::size_t edge = 0; edge < graph.edges(state).size(); ++edge)
      arrive(graph.edges(state)[edge], {state, edge});
  }
}

std::pair<std::size_t, std::vector<std::size_t>> Paths::to(odds::State state) const {
  std::vector<std::size_t> path;
  for (; arrivals_[state].from != odds::no_state; state = arrivals_[state].from) {
    if (graph_.edges(arrivals_[state].from).size() > 1) path.push_back(arrivals_[state].edge);
  }
  std::reverse(path.begin(), path.end());
  return {arrivals_[state].edge, std::move(path)};
}

Story story_along(const Model& model, const Scenario& scenario, const Setup& setup, std::span<const std::size_t> path,
                  const std::string& id) {
  Narration run(model, scenario, setup);
  odds::follow_path(run, path);
  return run.story(example_name(model.book, id));
}

}  // namespace ruleproof::questions
