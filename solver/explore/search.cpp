// States are numbered as they are found and expanded in that order, so a state's number is never below that of a nearer
// one, and the first move that reaches a probe ends a shortest path to it. A move that is not followed leads to
// `unknown`, so a graph that is cut claims nothing that the whole one would not.
#include "solver/explore/search.h"
#include "solver/explore/options.h"
#include "solver/states/options.h"

namespace ruleproof {

Allowance Allowance::of(std::uint64_t states) {
  const std::uint64_t capped = std::min(states, UINT64_MAX / 16 / explore_options::work_per_state);
  return {capped, capped * explore_options::work_per_state + explore_options::least_work};
}

Allowance Allowance::part(std::uint64_t numerator, std::uint64_t denominator) const {
  return {(states * numerator + denominator - 1) / denominator, (work * numerator + denominator - 1) / denominator};
}

void Allowance::spend(Allowance spent) {
  states -= std::min(states, spent.states);
  work -= std::min(work, spent.work);
}

GroupSearch::GroupSearch(Stepper stepper, Renumberer renumberer, Control& control)
    : stepper(std::move(stepper)),
      renumberer(std::move(renumberer)),
      promises(this->stepper.model().graph.entries[this->stepper.scenario().entry]),
      control_(control) {}

void GroupSearch::begin(std::span<const Value> cells, std::size_t distinguished, Allowance allowance) {
  stepper.fit(cells);
  renumberer.fit(cells, distinguished);
  graph.reset(stepper.packer().words());
  if (watches_promises) promises.clear();
  waiting_keys_.resize(explore_options::most_waiting * stepper.packer().words());
  allowance_ = allowance;
  work_before_ = stepper.work();
  next_check_ = 0;
  states_reported_ = 0;
  loop_stops_ = 0;
  depth_ends_ = 0;
  cut_ = exhausted_ = false;
}

void GroupSearch::add_setup(std::span<const Value> cells) {
  if (graph.states.size() >= allowance_.states) {
    cut_ = true;
    return;
  }
  stepper.packer().pack(Packer::before_start, cells, waiting_keys_.data());
  if (graph.states.intern(waiting_keys_.data()).is_new) graph.note_origin(graph.expanded(), true);
  depth_ = 0;
  depth_ends_ = graph.states.size();
  if (graph.states.size() % explore_options::setups_between_checks == 0) check_limits();
}

bool GroupSearch::run(std::size_t pause_at) {
  while (!cut_ && graph.states.size() < pause_at) {
    if (graph.expanded() == depth_ends_) {
      look_up_waiting();
      if (graph.expanded() == graph.states.size()) break;
      ++depth_;
      depth_ends_ = graph.states.size();
    }
    expand(graph.expanded());
  }
  look_up_waiting();
  control_.states += graph.states.size() - std::exchange(states_reported_, graph.states.size());
  return cut_ || graph.expanded() == graph.states.size();
}

void GroupSearch::expand(std::uint32_t state) {
  const std::size_t moves = stepper.open(graph.states.key(state));
  std::uint32_t index = 0;
  for (; index < moves; ++index) {
    if (stepper.work() >= next_check_) check_limits();
    if (cut_) break;
    add_edge({state, index}, stepper.take(index));
  }
  if (moves == 0 || index < moves) add_edge({state, index}, Stop::exhausted);
  graph.first_edge.push_back(static_cast<std::uint32_t>(graph.targets.size()));
}

void GroupSearch::add_edge(StateMove move, Stop stop) {
  Machine& machine = stepper.machine();
  if (!machine.new_hits.empty()) {
    for (const flow::Hit& hit : machine.new_hits) met.push_back({hit, move, depth_});
    machine.new_hits.clear();
  }
  if (watches_promises) {
    graph.labels.push_back(promises.number(machine.signals));
    machine.signals.clear();
  }
  if (is_final(stop)) {
    graph.targets.push_back(final_target(stop));
    return;
  }
  if (stop == Stop::loop) ++loop_stops_;
  sort_units();
  std::uint64_t* key = &waiting_keys_[waiting_.size() * stepper.packer().words()];
  stepper.pack(key);
  waiting_.push_back({graph.states.hash(key), move.state, static_cast<std::uint32_t>(graph.targets.size())});
  graph.targets.push_back(StateGraph::unknown);
  if (waiting_.size() == explore_options::most_waiting) look_up_waiting();
}

bool GroupSearch::may_be_too_long_to_tell() const {
  const flow::Entry& entry = stepper.model().graph.entries[stepper.scenario().entry];
  return loop_stops_ * state_options::marks_between_states >
         explore_options::long_stretch / (entry.last.index - entry.start.index + 1);
}

bool GroupSearch::sort_units() {
  Machine& machine = stepper.machine();
  if (renumberer.idle() || renumberer.inside_loop(machine.node())) return false;
  return renumberer.sort(stepper.packer().live_at(machine.node()), machine.slots());
}

std::uint32_t GroupSearch::final_target(Stop stop) {
  if (stop == Stop::end) return StateGraph::ended;
  if (stop == Stop::fault) faults.insert({stepper.machine().node(), stepper.machine().fault()});
  if (stop != Stop::exhausted) return StateGraph::faulted;
  exhausted_ = true;
  return StateGraph::unknown;
}

void GroupSearch::look_up_waiting() {
  const std::uint64_t* key = waiting_keys_.data();
  const std::uint64_t room = std::min<std::uint64_t>(allowance_.states, StateTable::most_states / 2);
  for (const Waiting& move : waiting_) graph.states.fetch_rival(move.hash);
  for (const Waiting& move : waiting_) {
    if (graph.states.size() < room) {
      const StateTable::Interned target = graph.states.intern(key, move.hash);
      if (target.is_new) graph.note_origin(move.source, false);
      graph.targets[move.edge] = target.state;
    } else if (const auto target = graph.states.find(key)) {
      graph.targets[move.edge] = *target;
    } else {
      cut_ = true;
    }
    key += stepper.packer().words();
  }
  waiting_.clear();
}

void GroupSearch::check_limits() {
  const std::uint64_t work = spent().work;
  if (graph.bytes() + promises.bytes() + met.size() * sizeof(NewHit) > control_.task_memory()) {
    control_.memory_reached = true;
    cut_ = true;
  }
  if (work >= allowance_.work || graph.targets.size() > explore_options::most_edges || control_.stopped()) cut_ = true;
  if (cut_) return;
  next_check_ = stepper.work() + std::min(explore_options::work_between_checks, allowance_.work - work);
  control_.states += graph.states.size() - std::exchange(states_reported_, graph.states.size());
}

}  // namespace ruleproof
