// The breadth-first search from a group of set-ups that agree on all that never changes.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "solver/explore/batch_queue.h"

namespace ruleproof {

// What may still be spent.
struct Allowance {
  std::uint64_t states = 0;
  std::uint64_t work = 0;

  // Gives so many states the work that goes with them.
  static Allowance of(std::uint64_t states);
  Allowance part(std::uint64_t numerator, std::uint64_t denominator) const;
  void spend(Allowance spent);
  bool empty() const { return states == 0 || work == 0; }
};

class GroupSearch {
 public:
  struct NewHit {
    flow::Hit hit;
    StateMove move;
    std::size_t depth = 0;
  };

  GroupSearch(Stepper stepper, Renumberer renumberer, Control& control);

  // Begins a new graph, for the group of this set-up.
  void begin(std::span<const Value> cells, std::size_t distinguished, Allowance allowance);
  void allow(Allowance allowance) {
    allowance_ = allowance;
    next_check_ = 0;
  }
  void add_setup(std::span<const Value> cells);
  // Expands states until none is left or the search is cut; or pauses, and gives false, once it holds so many.
  bool run(std::size_t pause_at = SIZE_MAX);

  // Whether the allowance, the memory or the control ended the search.
  bool cut() const { return cut_; }
  // Whether everything is known that can follow the set-ups.
  bool whole() const { return !cut_ && !exhausted_; }
  Allowance spent() const { return {graph.states.size(), work_}; }
  // Whether some run may go on for millions of nodes with no roll and no choice.
  bool may_be_too_long_to_tell() const;

  Stepper stepper;
  Renumberer renumberer;
  StateGraph graph;
  PromiseLabels promises;
  bool watches_promises = false;
  // The hits that were new to the machine. The caller clears the list.
  std::vector<NewHit> met;
  // Of all groups so far.
  std::set<std::pair<flow::NodeId, flow::ProbeId>> faults;

 private:
  void queue_batches();
  void add_edges(const BatchMoves& moves);
  void add_labels(const BatchMoves& moves, std::size_t edges_before);
  void check_limits();

  Control& control_;
  std::unique_ptr<BatchQueue> batches_;
  Allowance allowance_;
  std::uint64_t work_ = 0;
  std::uint64_t next_check_ = 0;
  std::size_t states_reported_ = 0;
  std::uint64_t loop_stops_ = 0;
  std::size_t depth_ = 0;
  std::size_t depth_ends_ = 0;
  // The first state that is in no batch yet, and how many make one.
  std::uint32_t unqueued_ = 0;
  std::uint64_t batch_size_ = 1;
  std::vector<std::uint64_t> setup_key_;
  bool cut_ = false;
  bool exhausted_ = false;
};

}  // namespace ruleproof
