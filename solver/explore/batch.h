// The moves from a stretch of states, which can be made on any thread and looked up later.
#pragma once

#include <vector>

#include "solver/explore/state_graph.h"
#include "solver/states/renumbering.h"
#include "solver/states/stepper.h"

namespace ruleproof {

struct Batch {
  // The next move to be made, and the state before which it ends.
  StateMove from;
  std::uint32_t end = 0;
  // Of its states, from that of `from` on.
  std::vector<std::uint64_t> keys;
  // Once so much is done, the rest is left for another go.
  std::uint64_t work_limit = 0;
};

// What one go at a batch gave. Its edges are counted from its first.
struct BatchMoves {
  // The first move that was not made.
  StateMove reached;
  std::uint64_t work = 0;
  // For each state that was finished, the edges up to then.
  Growing<std::uint32_t> ends;
  // By edge. Those that are still to be looked up have no value.
  Growing<std::uint32_t> targets;
  Growing<StateTable::LookUp> look_ups;
  Growing<std::uint64_t> keys;
  // Those that were new to the machine that made the moves.
  std::vector<std::pair<flow::Hit, StateMove>> hits;
  std::vector<std::pair<flow::NodeId, flow::ProbeId>> faults;
  // Each edge that gave signals, with the number of signals up to its last.
  std::vector<std::pair<std::uint32_t, std::size_t>> signal_ends;
  std::vector<flow::Hit> signals;
  std::uint64_t loop_stops = 0;
  bool exhausted = false;
};

// Renumbers the state of the stepper's machine, and gives true if any unit moved.
inline bool sort_units(Stepper& stepper, Renumberer& renumberer) {
  Machine& machine = stepper.machine();
  if (renumberer.idle() || renumberer.inside_loop(machine.node())) return false;
  return renumberer.sort(stepper.packer().live_at(machine.node()), machine.slots());
}

void make_moves(Stepper& stepper, Renumberer& renumberer, const Batch& batch, BatchMoves& moves);

}  // namespace ruleproof
