// A state holds all that the rest of a run can read, so runs that come to one state have the same odds from there on.
// The search is breadth-first, and states are expanded in the order of their numbers. Where a counted step begins
// between two stops, a state with one edge and a reward stands between them.
#include "solver/odds/runs.h"

#include <algorithm>

#include "solver/odds/options.h"
#include "solver/states/symmetry.h"

namespace ruleproof::odds {
namespace {

std::vector<flow::NodeId> sealed_picks(const Model& model, const flow::Entry& entry) {
  std::vector<flow::NodeId> picks;
  for (flow::NodeId id = entry.start; id <= entry.last; ++id.index) {
    const auto* choice = std::get_if<flow::Choice>(&model.graph.nodes[id].what);
    if (choice != nullptr && choice->seats > 0) picks.push_back(id);
  }
  return picks;
}

ProgramOptions program_options(const Model& model, const flow::Entry& entry, const RunOptions& options) {
  std::vector<bool> watched = options.watched;
  watched.resize(model.graph.probes.size());
  return {.watched = watched,
          .every_choice = options.every_choice || !sealed_picks(model, entry).empty(),
          .counted = options.counted,
          .trace = options.observer != nullptr};
}

// What is written and never read tells no two states apart.
CellUse relevant_cells(const Model& model, const flow::Entry& entry, const RunOptions& options) {
  CellUse use = cell_use(model, entry);
  if (options.observer || !options.reductions.skip_unread) use.read.assign(use.read.size(), true);
  for (const typed::UnitType& type : model.book.unit_types) use.read[type.count_cell] = true;
  for (std::size_t cell = 0; cell < use.read.size(); ++cell) use.written[cell] = use.written[cell] && use.read[cell];
  return use;
}

// The lowest and highest odds do not depend on the numbering of these units. Counts, best play and paths may.
std::vector<bool> sortable_types(const Model& model, const flow::Entry& entry, const RunOptions& options) {
  if (!options.reductions.symmetry || !options.counted.empty() || !options.raiser.empty() || options.observer)
    return std::vector<bool>(model.book.unit_types.size());
  return interchangeable_types(model, entry, {program_options(model, entry, options).watched});
}

}  // namespace

std::string obstacle_text(Obstacle obstacle, const Control& control) {
  switch (obstacle) {
    case Obstacle::memory: return "the memory limit was reached";
    case Obstacle::stopped: return control.cut_short();
    case Obstacle::expression: return "an expression or a choice was too large to work out";
    default: return "the state budget ran out";
  }
}

RunGraph::RunGraph(const Model& model, const Scenario& scenario, RunOptions options, Control& control)
    : model_(model),
      entry_(model.graph.entries[scenario.entry]),
      options_(std::move(options)),
      control_(control),
      use_(relevant_cells(model, entry_, options_)),
      stepper_(model, scenario, Packer(model, entry_, use_.written), program_options(model, entry_, options_)),
      machine_(stepper_.machine()),
      renumberer_(model, entry_, sortable_types(model, entry_, options_), use_.written, use_.read) {
  if (options_.observer || !options_.reductions.skip_forced) stepper_.go_slowly();
  stepper_.order_stops = sealed_picks(model, entry_);
  if (options_.memory == 0) options_.memory = control.task_memory();
  for (std::size_t cell = 0; cell < use_.read.size(); ++cell) {
    if (use_.read[cell] && !use_.written[cell]) fixed_cells_.push_back(cell);
  }
}

bool RunGraph::admits(const Setup& setup) {
  std::copy(setup.cells.begin(), setup.cells.end(), machine_.slots().begin());
  return machine_.evaluate(entry_.admits) == 1;
}

bool RunGraph::shares(const Setup& setup) const {
  return entries_.empty() || std::all_of(fixed_cells_.begin(), fixed_cells_.end(),
                                         [&](std::size_t cell) { return cells_[cell] == setup.cells[cell]; });
}

void RunGraph::clear() {
  graph_ = {};
  entries_.clear();
  obstacle_ = Obstacle::none;
}

std::optional<State> RunGraph::add(const Setup& setup, std::uint64_t budget) {
  cells_ = setup.cells;
  if (entries_.empty()) {
    stepper_.fit(cells_);
    renumberer_.fit(cells_, 0);
    stops_.reset(stepper_.packer().words());
    ends_.reset(std::max<std::size_t>(options_.outcomes.size(), 1));
    rewards_.reset(1 + options_.counted.size());
    fault_state_.reset();
    key_.resize(stepper_.packer().words() + options_.outcomes.size() + options_.counted.size() + 1);
  }
  const std::size_t before = graph_.size();
  ++states_;
  check_limits(budget);
  std::fill(machine_.counts.begin(), machine_.counts.end(), 0);
  const State start = arrive(machine_.start(cells_));
  while (obstacle_ == Obstacle::none && graph_.size() < entries_.size()) {
    expand(entries_[graph_.size()]);
    check_limits(budget);
  }
  if (obstacle_ == Obstacle::none) return start;
  if (obstacle_ == Obstacle::observed) trace_path(start);
  graph_.truncate(before);
  return std::nullopt;
}

void RunGraph::check_limits(std::uint64_t budget) {
  if (obstacle_ != Obstacle::none) return;
  const std::uint64_t so_far = spent();
  if (so_far > budget) obstacle_ = Obstacle::budget;
  if (so_far < next_look_) return;
  next_look_ = so_far + odds_options::states_between_checks;
  control_.states += states_ - reported_;
  reported_ = states_;
  const std::size_t bytes = 2 * graph_.bytes() + stops_.table.bytes() + ends_.table.bytes() + rewards_.table.bytes() +
                            entries_.size() * (odds_options::solver_bytes + sizeof(StateEntry) + sizeof(State));
  if (bytes > options_.memory || graph_.edge_count() > odds_options::most_edges) {
    obstacle_ = Obstacle::memory;
    control_.memory_reached = true;
  }
  if (control_.stopped()) obstacle_ = Obstacle::stopped;
}

State RunGraph::intern(Keyed& keyed, StateKind kind) {
  const StateTable::Interned found = keyed.table.intern(key_.data());
  if (!found.is_new) return keyed.states[found.state];
  ++states_;
  entries_.push_back({found.state, kind});
  return keyed.states.emplace_back(static_cast<State>(entries_.size() - 1));
}

Stop RunGraph::observe(Stop stop) {
  while (stop == Stop::mark && obstacle_ == Obstacle::none) {
    slots_before_.assign(machine_.slots().begin(), machine_.slots().end());
    machine_.notes.clear();
    stop = machine_.proceed();
    traced_ += odds_options::work_of_a_traced_node;
    if (!machine_.notes.empty() && options_.observer(slots_before_, machine_.notes)) obstacle_ = Obstacle::observed;
    if (stop == Stop::mark && is_loop_mark(machine_.node())) return Stop::loop;
  }
  return stop;
}

bool RunGraph::is_loop_mark(flow::NodeId node) const {
  const auto* mark = std::get_if<flow::Mark>(&model_.graph.nodes[node].what);
  return mark != nullptr && mark->kind == flow::Mark::Kind::loop;
}

State RunGraph::arrive(Stop stop) {
  const State target = state_at(stop == Stop::mark ? observe(stop) : stop);
  std::vector<std::uint64_t>& counts = machine_.counts;
  if (std::all_of(counts.begin(), counts.end(), [](std::uint64_t count) { return count == 0; })) return target;
  key_[0] = target;
  std::copy(counts.begin(), counts.end(), key_.begin() + 1);
  std::fill(counts.begin(), counts.end(), 0);
  return intern(rewards_, StateKind::reward);
}

State RunGraph::state_at(Stop stop) {
  if (obstacle_ != Obstacle::none) return 0;
  switch (stop) {
    case Stop::end: return end_state();
    case Stop::exhausted: obstacle_ = Obstacle::expression; return 0;
    case Stop::rejected: throw std::logic_error("odds were asked for a set-up that the assumptions reject");
    case Stop::fault:
      if (machine_.fault()) faults_.insert(machine_.fault());
      if (!fault_state_) {
        fault_state_ = static_cast<State>(entries_.size());
        entries_.push_back({0, StateKind::fault});
      }
      return *fault_state_;
    default: break;
  }
  // The options of a later secret pick must be the same after each earlier one.
  const auto follows_a_secret = [&] {
    const auto* choice = std::get_if<flow::Choice>(&model_.graph.nodes[machine_.node()].what);
    return choice != nullptr && choice->seat > 0;
  };
  if (!renumberer_.idle() && !renumberer_.inside_loop(machine_.node()) && !follows_a_secret()) {
    renumberer_.sort(stepper_.packer().live_at(machine_.node()), machine_.slots());
  }
  stepper_.pack(key_.data());
  return intern(stops_, StateKind::stop);
}

State RunGraph::end_state() {
  key_[0] = 0;
  for (std::size_t outcome = 0; outcome < options_.outcomes.size(); ++outcome) {
    key_[outcome] = static_cast<std::uint64_t>(machine_.evaluate(options_.outcomes[outcome].value));
    if (machine_.gave_up()) obstacle_ = Obstacle::expression;
  }
  return intern(ends_, StateKind::end);
}

void RunGraph::expand(StateEntry entry) {
  switch (entry.kind) {
    case StateKind::stop: return expand_stop(entry.index);
    case StateKind::end: return graph_.add_end(1 + entry.index);
    case StateKind::fault: return graph_.add_end(fault_ending);
    case StateKind::reward: {
      const auto target = static_cast<State>(rewards_.table.key(entry.index)[0]);
      return graph_.add_choice({&target, 1});
    }
  }
}

void RunGraph::follow(std::size_t edges) {
  targets_.clear();
  if (edges == 0) obstacle_ = Obstacle::expression;
  for (std::size_t edge = 0; edge < edges && obstacle_ == Obstacle::none; ++edge) {
    targets_.push_back(arrive(stepper_.take(edge)));
    if ((edge + 1) % odds_options::edges_between_checks == 0 && control_.stopped()) obstacle_ = Obstacle::stopped;
  }
  if (obstacle_ == Obstacle::observed && edges > 1) path_.assign(1, targets_.size() - 1);
}

// What the stop asks is noted before the first edge is followed, which takes the machine on.
void RunGraph::expand_stop(std::uint32_t index) {
  const std::size_t edges = stepper_.open(stops_.table.key(index));
  if (stepper_.opened() == Stop::roll) {
    pool_.assign(machine_.pool().begin(), machine_.pool().end());
    Pool pool = pool_of(machine_);
    pool.groups = pool_;
    follow(edges);
    return graph_.add_roll(pool, targets_);
  }
  const auto* choice = stepper_.opened() == Stop::choice
                           ? std::get_if<flow::Choice>(&model_.graph.nodes[machine_.node()].what)
                           : nullptr;
  const bool raiser = choice != nullptr && choice->by == flow::Choice::By::named &&
                      model_.book.enums[choice->who_enum].values[machine_.chooser()] == options_.raiser;
  const std::vector<Value> weights(machine_.weights().begin(), machine_.weights().end());
  follow(edges);
  if (choice != nullptr && choice->by == flow::Choice::By::chance) return graph_.add_draw(targets_, weights);
  graph_.add_choice(targets_, raiser, choice == nullptr ? 0 : static_cast<std::uint32_t>(choice->seats - choice->seat));
}

// The search ended in the graph's last state. Each state was first reached from the earliest one with an edge to it.
void RunGraph::trace_path(State start) {
  if (graph_.size() <= start) return path_.clear();
  const auto last = static_cast<State>(graph_.size() - 1);
  std::vector<std::pair<State, std::size_t>> parents(graph_.size());
  for (State state = last; state-- > start;) {
    const auto edges = graph_.edges(state);
    for (std::size_t edge = edges.size(); edge-- > 0;) {
      if (edges[edge] <= last) parents[edges[edge]] = {state, edge};
    }
  }
  for (State state = last; state != start; state = parents[state].first) {
    if (graph_.edges(parents[state].first).size() > 1) path_.push_back(parents[state].second);
  }
  std::reverse(path_.begin(), path_.end());
}

flow::NodeId RunGraph::node_of(State state) const {
  return stepper_.packer().node_of(stops_.table.key(entries_[state].index));
}

const Machine& RunGraph::reopen(State state) {
  std::copy(cells_.begin(), cells_.end(), machine_.slots().begin());
  stepper_.open(stops_.table.key(entries_[state].index));
  return machine_;
}

Value RunGraph::outcome_at(std::size_t ending, std::size_t outcome) const {
  if (ending == fault_ending) return no_value;
  return static_cast<Value>(ends_.table.key(static_cast<std::uint32_t>(ending - 1))[outcome]);
}

std::vector<Value> RunGraph::values_of(std::size_t outcome) const {
  std::set<Value> values;
  for (std::size_t ending = 0; ending < ending_count(); ++ending) values.insert(outcome_at(ending, outcome));
  values.erase(no_value);
  return {values.begin(), values.end()};
}

Grouping RunGraph::grouping_of(std::size_t outcome) const {
  const std::vector<Value> values = values_of(outcome);
  Grouping grouping{.groups = values.size()};
  for (std::size_t ending = 0; ending < ending_count(); ++ending) {
    const Value value = outcome_at(ending, outcome);
    const auto place = value == no_value ? values.end() : std::lower_bound(values.begin(), values.end(), value);
    grouping.group_of.push_back(static_cast<std::uint32_t>(place - values.begin()));
  }
  return grouping;
}

std::vector<std::uint32_t> RunGraph::rewards(std::size_t counted) const {
  std::vector<std::uint32_t> rewards(graph_.size());
  for (std::uint32_t index = 0; index < rewards_.states.size(); ++index) {
    rewards[rewards_.states[index]] = static_cast<std::uint32_t>(rewards_.table.key(index)[1 + counted]);
  }
  return rewards;
}

}  // namespace ruleproof::odds
