// A path renumbers its units as it goes, and a run cannot. So the path is cut into legs at each state outside the loops
// over units, and the renumberings that are still to come are applied to both ends of each leg. As the units are
// interchangeable, a run leads from the one end to the other, though it may roll and choose in another order.
#include "solver/explore/retrace.h"

#include <stdexcept>

namespace ruleproof {
namespace {

struct Leg {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  // Where its values begin in the log.
  std::size_t first_value = 0;
  PromiseProgress progress;
  // What was done to the units on arrival; empty for nothing.
  Renumbering sorted;
};

using Key = std::vector<std::uint64_t>;

class Retracer {
 public:
  Retracer(GroupSearch& search, std::optional<Promise> promise)
      : search_(search),
        entry_(search.stepper.model().graph.entries[search.stepper.scenario().entry]),
        promise_(promise) {}

  Witness retrace(const Path& path, bool arrives) {
    follow(path, arrives);
    std::vector<std::vector<Value>> pieces;
    Renumbering pending = search_.renumberer.identity();
    std::reverse(legs_.begin(), legs_.end());
    for (const Leg& leg : legs_) {
      const Renumbering at_end = pending;
      if (!leg.sorted.empty()) pending = search_.renumberer.one_after_other(leg.sorted, pending);
      if (pending == search_.renumberer.identity()) {
        pieces.emplace_back(log_.begin() + static_cast<std::ptrdiff_t>(leg.first_value), log_.end());
      } else {
        pieces.push_back(connect(renumbered(leg.from, pending), renumbered(leg.to, at_end), leg.progress));
      }
      log_.resize(leg.first_value);
    }
    Witness witness{.scenario = search_.stepper.scenario(),
                    .every_choice = search_.stepper.program_options().every_choice};
    witness.setup.cells = search_.stepper.slots_of(renumbered(path.front().state, pending).data());
    witness.setup.cells.resize(search_.stepper.model().book.cell_count);
    std::reverse(pieces.begin(), pieces.end());
    for (const std::vector<Value>& piece : pieces) {
      witness.moves.insert(witness.moves.end(), piece.begin(), piece.end());
    }
    return witness;
  }

 private:
  void hear(Machine& machine, PromiseProgress& progress) const {
    if (promise_) progress.follow(entry_, *promise_, machine.signals);
    machine.signals.clear();
    machine.new_hits.clear();
  }

  void follow(const Path& path, bool arrives) {
    Stepper& stepper = search_.stepper;
    stepper.log = &log_;
    legs_.push_back({.from = path.front().state});
    for (const StateMove& move : path) {
      stepper.open(search_.graph.states.key(move.state));
      stepper.take(move.index);
      hear(stepper.machine(), legs_.back().progress);
      if ((&move == &path.back() && !arrives) || search_.renumberer.idle()) continue;
      if (search_.renumberer.inside_loop(stepper.machine().node())) continue;
      legs_.back().to = search_.graph.target(move);
      if (sort_units(stepper, search_.renumberer)) legs_.back().sorted = search_.renumberer.latest();
      legs_.push_back({.from = legs_.back().to, .first_value = log_.size()});
    }
    stepper.log = nullptr;
  }

  // With a spare word, for what a run has done about the promise.
  Key renumbered(std::uint32_t state, const Renumbering& renumbering) {
    const Packer& packer = search_.stepper.packer();
    const flow::NodeId node = packer.node_of(search_.graph.states.key(state));
    std::vector<Value> slots = search_.stepper.slots_of(search_.graph.states.key(state));
    if (!search_.renumberer.idle()) search_.renumberer.apply(renumbering, packer.live_at(node), slots);
    Key key(packer.words() + 1);
    packer.pack(node, slots, key.data());
    return key;
  }

  static std::uint64_t as_word(PromiseProgress progress) {
    return (progress.kept ? 1U : 0U) | (progress.owed ? 2U : 0U);
  }

  // Searches through the loops over units, and through all that is forced. Since the other order may pause at other
  // loop marks, it stops at every one.
  std::vector<Value> connect(Key key, Key goal, PromiseProgress wanted) {
    Stepper& slow = slow_stepper();
    goal.back() = as_word(wanted);
    StateTable seen(key.size());
    seen.intern(key.data());
    std::vector<StateMove> reached_by(1);
    for (std::uint32_t state = 0; state < seen.size(); ++state) {
      const std::uint64_t so_far = seen.key(state)[key.size() - 1];
      const std::size_t moves = slow.open(seen.key(state));
      if (state > 0 && moves > 1 && !search_.renumberer.inside_loop(slow.packer().node_of(seen.key(state)))) continue;
      for (std::uint32_t index = 0; index < moves; ++index) {
        const Stop stop = slow.take(index);
        PromiseProgress progress{(so_far & 1U) != 0, (so_far & 2U) != 0};
        hear(slow.machine(), progress);
        if (is_final(stop)) continue;
        slow.pack(key.data());
        key.back() = as_word(progress);
        if (key == goal) return values_of({state, index}, seen, reached_by);
        if (seen.intern(key.data()).is_new) reached_by.push_back({state, index});
      }
    }
    throw std::logic_error("units were taken to be interchangeable, and are not");
  }

  std::vector<Value> values_of(StateMove last, const StateTable& seen, const std::vector<StateMove>& reached_by) {
    Path path{last};
    while (path.back().state != 0) path.push_back(reached_by[path.back().state]);
    std::vector<Value> values;
    Stepper& slow = slow_stepper();
    slow.log = &values;
    std::reverse(path.begin(), path.end());
    for (const StateMove& move : path) {
      slow.open(seen.key(move.state));
      slow.take(move.index);
    }
    slow.log = nullptr;
    slow.machine().signals.clear();
    return values;
  }

  Stepper& slow_stepper() {
    if (!slow_) {
      slow_ = search_.stepper;
      slow_->go_slowly();
    }
    return *slow_;
  }

  GroupSearch& search_;
  const flow::Entry& entry_;
  std::optional<Promise> promise_;
  std::optional<Stepper> slow_;
  std::vector<Leg> legs_;
  std::vector<Value> log_;
};

}  // namespace

Witness retrace(GroupSearch& search, const Path& path, std::optional<Promise> promise) {
  return Retracer(search, promise).retrace(path, false);
}

Witness retrace_to(GroupSearch& search, std::uint32_t state) {
  return Retracer(search, std::nullopt).retrace(search.graph.path_to(state), true);
}

}  // namespace ruleproof
