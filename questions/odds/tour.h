// The graphs of all runs of a play from set-up after set-up, fewest units first, as far as a budget goes.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "model/story/replay.h"
#include "questions/asking/asking.h"
#include "solver/odds/runs.h"
#include "solver/states/setups.h"

namespace ruleproof::questions {

// The selected plays that pass the test, each under the first of its selected readings.
std::vector<Scenario> plays_where(const Asking& asking, const std::function<bool(const flow::Entry&)>& wanted);
// What one kind of question may spend on each of so many tours, in states.
std::uint64_t budget_of_each(const Asking& asking, std::size_t tours);

// Set-ups of one size that share a graph. No unit is renumbered in it, so that its paths are runs.
struct Leg {
  odds::RunGraph& runs;
  std::size_t units = 0;
  std::vector<Setup> setups;
  std::vector<odds::State> starts;
};

struct Extent {
  std::uint64_t setups = 0;
  bool complete = false;
  // If not: every set-up with fewer units was visited; 0 if there is no such set-up.
  std::size_t units = 0;
};

class Tour {
 public:
  // It may throw odds::Abandoned, which ends the tour.
  using Visit = std::function<void(const Leg&)>;

  Tour(const Asking& asking, Scenario scenario, std::uint64_t budget)
      : asking_(asking), scenario_(std::move(scenario)), budget_(budget) {}

  Extent listed(odds::RunOptions options, SetupOptions listing, const Visit& visit);
  // The book's own set-ups that the play admits under these readings. Gives the names of those that were visited.
  std::vector<std::string> named(odds::RunOptions options, const Visit& visit);

  // Lends a solver for the graph, whose work counts against the budget. Throws odds::Abandoned.
  void solve(const odds::DecisionGraph& graph, const std::function<void(const odds::Solver&)>& use);
  void spend(std::uint64_t states) { spent_ += states; }
  std::uint64_t left() const { return budget_ - std::min(budget_, spent_); }
  // Pays for compiling the play, if it can.
  bool afford_start();
  // Adds a set-up to the leg, if the budget allows.
  bool add(Leg& leg, const Setup& setup);

 private:
  bool finish(Leg& leg, const Visit& visit);

  const Asking& asking_;
  Scenario scenario_;
  std::uint64_t budget_;
  std::uint64_t spent_ = 0;
};

// An option as a script would name it.
std::string option_name(const Model& model, const flow::Choice& choice, std::span<const Value> option);

// Shortest paths from some states to all that they lead to.
class Paths {
 public:
  // With `within`, by state, no path leaves those states.
  Paths(const odds::DecisionGraph& graph, std::span<const odds::State> starts, const std::vector<bool>& within = {});
  // The position of the start, and the edge taken at each state with several.
  std::pair<std::size_t, std::vector<std::size_t>> to(odds::State state) const;

 private:
  struct Arrival {
    odds::State from = odds::no_state;
    // For a start, its position.
    std::size_t edge = SIZE_MAX;
  };
  const odds::DecisionGraph& graph_;
  std::vector<Arrival> arrivals_;
};

// The run along such a path, replayed as the witness of a question.
Story story_along(const Model& model, const Scenario& scenario, const Setup& setup, std::span<const std::size_t> path,
                  const std::string& id);

}  // namespace ruleproof::questions
