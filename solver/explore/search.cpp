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
      control_(control),
      batches_(std::make_unique<BatchQueue>()) {}

void GroupSearch::begin(std::span<const Value> cells, std::size_t distinguished, Allowance allowance) {
  stepper.fit(cells);
  renumberer.fit(cells, distinguished);
  graph.reset(stepper.packer().words());
  if (watches_promises) promises.clear();
  setup_key_.resize(stepper.packer().words());
  allowance_ = allowance;
  work_ = next_check_ = 0;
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
  stepper.packer().pack(Packer::before_start, cells, setup_key_.data());
  graph.add_setup(setup_key_.data());
  depth_ = 0;
  depth_ends_ = graph.states.size();
  if (graph.states.size() % explore_options::setups_between_checks == 0) check_limits();
}

bool GroupSearch::run(std::size_t pause_at) {
  unqueued_ = graph.expanded();
  const auto is_within_a_state = [&] { return graph.targets.size() > graph.first_edge[graph.expanded()]; };
  while (!cut_ && graph.expanded() < graph.states.size() && (graph.states.size() < pause_at || is_within_a_state())) {
    if (work_ >= next_check_) check_limits();
    if (cut_) break;
    if (graph.expanded() == depth_ends_) {
      ++depth_;
      depth_ends_ = graph.states.size();
    }
    queue_batches();
    add_edges(batches_->first_moves(stepper, renumberer));
    batches_->advance();
  }
  batches_->clear();
  if (is_within_a_state()) {
    graph.targets.push_back(StateGraph::unknown);
    if (watches_promises) graph.labels.push_back(0);
    graph.first_edge.push_back(static_cast<std::uint32_t>(graph.targets.size()));
  }
  control_.states += graph.states.size() - std::exchange(states_reported_, graph.states.size());
  return cut_ || graph.expanded() == graph.states.size();
}

// All the states of a batch are equally near. Batches are cut the same way whether or not anybody helps.
void GroupSearch::queue_batches() {
  const std::size_t words = stepper.packer().words();
  while (!batches_->full() && unqueued_ < graph.states.size()) {
    const std::size_t last = unqueued_ < depth_ends_ ? depth_ends_ : graph.states.size();
    if (unqueued_ >= depth_ends_ && last - unqueued_ < batch_size_) break;
    Batch& batch = batches_->next();
    batch.from = {unqueued_, 0};
    batch.end = static_cast<std::uint32_t>(std::min(last, unqueued_ + batch_size_));
    batch.keys.assign(graph.states.key(unqueued_), graph.states.key(unqueued_) + (batch.end - unqueued_) * words);
    batch.work_limit =
        std::min(explore_options::most_work_in_batches * explore_options::work_between_checks, allowance_.work - work_);
    unqueued_ = batch.end;
    batches_->push();
  }
  // A machine remembers its searches of a map, so the work that they count would depend on who makes which move.
  if (batches_->full() && control_.jobs > 1 && stepper.model().graph.searches.empty())
    batches_->seek_help(stepper, renumberer, control_.jobs);
}

void GroupSearch::add_edges(const BatchMoves& moves) {
  const std::uint32_t source = graph.expanded();
  const std::size_t edges_before = graph.targets.size();
  std::uint32_t* targets = graph.targets.extend(moves.targets.size());
  std::ranges::copy(moves.targets.all(), targets);
  const std::uint64_t room = std::min<std::uint64_t>(allowance_.states, StateTable::most_states / 2);
  cut_ = !graph.states.intern_all(moves.keys.all().data(), moves.look_ups.all(), targets, room, StateGraph::unknown);
  graph.note_origin(source);
  std::ranges::transform(moves.ends.all(), graph.first_edge.extend(moves.ends.size()),
                         [&](std::uint32_t end) { return static_cast<std::uint32_t>(edges_before + end); });
  if (watches_promises) add_labels(moves, edges_before);
  for (const auto& [hit, move] : moves.hits) met.push_back({hit, move, depth_});
  faults.insert(moves.faults.begin(), moves.faults.end());
  loop_stops_ += moves.loop_stops;
  exhausted_ = exhausted_ || moves.exhausted;
  work_ += moves.work;
  batch_size_ = std::clamp<std::uint64_t>(explore_options::work_between_checks * moves.ends.size() / (moves.work + 1),
                                          1, 2 * batch_size_);
}

void GroupSearch::add_labels(const BatchMoves& moves, std::size_t edges_before) {
  std::fill_n(graph.labels.extend(moves.targets.size()), moves.targets.size(), 0);
  std::size_t first = 0;
  for (const auto& [edge, end] : moves.signal_ends) {
    graph.labels[edges_before + edge] = promises.number(std::span(moves.signals).subspan(first, end - first));
    first = end;
  }
}

bool GroupSearch::may_be_too_long_to_tell() const {
  const flow::Entry& entry = stepper.model().graph.entries[stepper.scenario().entry];
  return loop_stops_ * state_options::marks_between_states >
         explore_options::long_stretch / (entry.last.index - entry.start.index + 1);
}

void GroupSearch::check_limits() {
  if (graph.bytes() + promises.bytes() + met.size() * sizeof(NewHit) > control_.task_memory()) {
    control_.memory_reached = true;
    cut_ = true;
  }
  if (work_ >= allowance_.work || graph.targets.size() > explore_options::most_edges || control_.stopped()) cut_ = true;
  if (cut_) return;
  next_check_ = std::min(work_ + explore_options::work_between_checks, allowance_.work);
  control_.states += graph.states.size() - std::exchange(states_reported_, graph.states.size());
}

}  // namespace ruleproof
