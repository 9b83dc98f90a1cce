// Every run of a play from some set-ups, as a graph of chance and choice.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/machine/machine.h"
#include "platform/control.h"
#include "solver/odds/options.h"
#include "solver/odds/solver.h"
#include "solver/states/renumbering.h"
#include "solver/states/state_table.h"
#include "solver/states/stepper.h"

namespace ruleproof::odds {

struct RunOptions {
  // Evaluated at the end of each run.
  std::vector<flow::OutcomeValue> outcomes;
  std::vector<RoutineId> counted;
  // The choices of this enum value are the raisers'.
  std::string raiser;
  // By probe, or empty for none: those that `hits` is to list.
  std::vector<bool> watched;
  Reductions reductions;
  // For the graph and for solving it; 0 for a task's memory.
  std::size_t memory = 0;
  // Is shown each node that makes notes, with the slots as they were before it. Giving true ends the search. With an
  // observer, states are also told apart by the cells that the play does not read.
  std::function<bool(std::span<const Value> slots, const std::vector<TracedNote>& notes)> observer;
  // Without `skip_forced`, a choice that has just one option is a state too.
  bool every_choice = false;
};

enum class Obstacle : std::uint8_t { none, budget, memory, stopped, expression, observed };

// "the state budget ran out"
std::string obstacle_text(Obstacle obstacle, const Control& control);

// Set-ups share their states as long as they agree on all that the play reads and never changes. Each ending of the
// graph stands for the values of the outcomes, but for `fault_ending`.
class RunGraph {
 public:
  static constexpr std::uint32_t fault_ending = 0;

  // The model and the control must outlive it.
  RunGraph(const Model& model, const Scenario& scenario, RunOptions options, Control& control);
  RunGraph(const RunGraph&) = delete;
  RunGraph& operator=(const RunGraph&) = delete;

  // Whether the set-up meets every assumption.
  bool admits(const Setup& setup);
  // Whether it can be added without clearing the graph.
  bool shares(const Setup& setup) const;
  // Adds all that follows from a set-up, and gives its start. If `spent` would pass the budget, or something else is
  // in the way, the graph keeps what earlier set-ups need, and must be cleared before the next.
  std::optional<State> add(const Setup& setup, std::uint64_t budget);
  void clear();

  const DecisionGraph& graph() const { return graph_; }
  Obstacle obstacle() const { return obstacle_; }
  // If the observer ended the search: the edge taken at each state with several, on the way from the set-up.
  const std::vector<std::size_t>& observed_path() const { return path_; }
  // Of a state with several edges: its Roll or Choice.
  flow::NodeId node_of(State state) const;
  // The locals that are part of such a state.
  const std::vector<flow::StoreId>& locals_at(State state) const { return stepper_.packer().live_at(node_of(state)); }
  // Of a choice: the machine stopped there, for its chooser and its options, which are in the order of the edges. It
  // stays there until the graph is next used.
  const Machine& reopen(State state);
  std::size_t ending_count() const { return 1 + ends_.table.size(); }
  // By its position in the options; `no_value` where it meets a fault, or the run does.
  Value outcome_at(std::size_t ending, std::size_t outcome) const;
  // All that an outcome comes to, in order; and the endings sorted by those values.
  std::vector<Value> values_of(std::size_t outcome) const;
  Grouping grouping_of(std::size_t outcome) const;
  // By state: how often a counted routine begins there.
  std::vector<std::uint32_t> rewards(std::size_t counted) const;
  // These four add up over all set-ups, cleared or not. `spent` is in states, and counts other work in proportion.
  const std::set<flow::ProbeId>& faults() const { return faults_; }
  const std::vector<flow::Hit>& hits() const { return machine_.new_hits; }
  std::uint64_t states() const { return states_; }
  std::uint64_t spent() const { return states_ + (stepper_.work() + traced_) / odds_options::work_per_state; }

 private:
  enum class StateKind : std::uint8_t { stop, end, reward, fault };
  struct StateEntry {
    std::uint32_t index;
    StateKind kind;
  };
  struct Keyed {
    StateTable table;
    std::vector<State> states;

    void reset(std::size_t words) {
      table.reset(words);
      states.clear();
    }
  };

  State intern(Keyed& keyed, StateKind kind);
  State arrive(Stop stop);
  State state_at(Stop stop);
  State end_state();
  Stop observe(Stop stop);
  bool is_loop_mark(flow::NodeId node) const;
  void expand(StateEntry entry);
  void expand_stop(std::uint32_t index);
  void follow(std::size_t edges);
  void check_limits(std::uint64_t budget);
  void trace_path(State start);

  const Model& model_;
  const flow::Entry& entry_;
  RunOptions options_;
  Control& control_;
  // By cell: those that the play reads, and of them those that it changes.
  CellUse use_;
  std::vector<std::size_t> fixed_cells_;
  Stepper stepper_;
  Machine& machine_;
  Renumberer renumberer_;
  // The latest set-up.
  std::vector<Value> cells_;

  DecisionGraph graph_;
  // By state. Those beyond the graph's size wait to be expanded.
  std::vector<StateEntry> entries_;
  Keyed stops_;
  Keyed ends_;
  Keyed rewards_;
  std::optional<State> fault_state_;
  Obstacle obstacle_ = Obstacle::none;
  std::vector<std::size_t> path_;
  std::set<flow::ProbeId> faults_;
  std::uint64_t states_ = 0;
  std::uint64_t traced_ = 0;
  std::uint64_t reported_ = 0;
  std::uint64_t next_look_ = 0;

  std::vector<std::uint64_t> key_;
  std::vector<State> targets_;
  std::vector<DiceGroup> pool_;
  std::vector<Value> slots_before_;
};

}  // namespace ruleproof::odds
