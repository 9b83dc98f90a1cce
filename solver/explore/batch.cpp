#include "solver/explore/batch.h"

namespace ruleproof {
namespace {

void empty_out(BatchMoves& moves) {
  moves.ends.clear();
  moves.targets.clear();
  moves.look_ups.clear();
  moves.keys.clear();
  moves.hits.clear();
  moves.faults.clear();
  moves.signal_ends.clear();
  moves.signals.clear();
  moves.loop_stops = 0;
  moves.exhausted = false;
}

// Before the move's edge is added.
void note_what_was_met(Machine& machine, StateMove move, BatchMoves& moves) {
  for (const flow::Hit& hit : machine.new_hits) moves.hits.emplace_back(hit, move);
  machine.new_hits.clear();
  if (machine.signals.empty()) return;
  moves.signals.insert(moves.signals.end(), machine.signals.begin(), machine.signals.end());
  moves.signal_ends.emplace_back(moves.targets.size(), moves.signals.size());
  machine.signals.clear();
}

void add_final_edge(const Machine& machine, Stop stop, BatchMoves& moves) {
  if (stop == Stop::fault) moves.faults.emplace_back(machine.node(), machine.fault());
  if (stop == Stop::exhausted) moves.exhausted = true;
  moves.targets.push_back(stop == Stop::end         ? StateGraph::ended
                          : stop == Stop::exhausted ? StateGraph::unknown
                                                    : StateGraph::faulted);
}

}  // namespace

void make_moves(Stepper& stepper, Renumberer& renumberer, const Batch& batch, BatchMoves& moves) {
  empty_out(moves);
  Machine& machine = stepper.machine();
  const std::size_t words = stepper.packer().words();
  const std::uint64_t work_before = stepper.work();
  std::uint64_t work_limit = work_before + batch.work_limit;
  StateMove move = batch.from;
  for (const std::uint64_t* key = batch.keys.data(); move.state < batch.end && stepper.work() < work_limit;
       key += words) {
    const std::size_t count = stepper.open(key);
    // A state with a great many moves is opened again for each go, which must not take most of the time.
    if (move.state == batch.from.state) work_limit += 2 * (stepper.work() - work_before);
    if (count == 0) {
      note_what_was_met(machine, move, moves);
      add_final_edge(machine, Stop::exhausted, moves);
    }
    for (bool has_room = true; move.index < count && has_room; ++move.index, has_room = stepper.work() < work_limit) {
      const Stop stop = stepper.take(move.index);
      if (!machine.new_hits.empty() || !machine.signals.empty()) note_what_was_met(machine, move, moves);
      if (is_final(stop)) {
        add_final_edge(machine, stop, moves);
        continue;
      }
      moves.loop_stops += stop == Stop::loop ? 1 : 0;
      sort_units(stepper, renumberer);
      stepper.pack(moves.keys.extend(words));
      moves.look_ups.push_back({.answer = static_cast<std::uint32_t>(moves.targets.size())});
      moves.targets.extend(1);
    }
    if (move.index < count) break;
    moves.ends.push_back(static_cast<std::uint32_t>(moves.targets.size()));
    move = {move.state + 1, 0};
  }
  for (std::size_t index = 0; index < moves.look_ups.size(); ++index)
    moves.look_ups[index].hash = StateTable::hash(&moves.keys[index * words], words);
  moves.reached = move;
  moves.work = stepper.work() - work_before;
}

}  // namespace ruleproof
