// Looks for ever smaller runs that reach one hit, and keeps the smallest.
#pragma once

#include <optional>
#include <vector>

#include "model/machine/machine.h"
#include "model/machine/witness.h"
#include "properties/players/setup_space.h"

namespace ruleproof::fuzzing {

// Less is better, and each member counts for more than all the later ones.
struct CaseSize {
  std::size_t units = 0;
  // Dice and picks.
  std::size_t entries = 0;
  // The cells that are not at their first value, and how far from it they are in all.
  std::size_t cells_set = 0;
  double cell_distance = 0;
  // How far the moves are from the first option and the lowest total.
  double move_distance = 0;
  auto operator<=>(const CaseSize&) const = default;
};

// The answer to one stop: a stretch of the case's moves.
struct Answered {
  flow::NodeId node;
  std::size_t first = 0;
};

struct ShrinkCase {
  Cells cells;
  std::vector<Value> moves;
  std::vector<Answered> stops;
  CaseSize size;
};

// How one try answers its stops.
struct Tactic {
  // Stops of the best case, by position. A stop is answered like the next of these that has its node, or as nearly so
  // as is legal.
  std::vector<Value> guide;
  // The percentage of stops that ignore the guide. They, and those for which it has no answer, are random.
  int noise = 0;
  // This stop of the guide is answered as nearly like `replacement` as is legal.
  std::optional<std::size_t> replaced;
  Value replacement = 0;
};

class Hunt {
 public:
  Hunt(const Model& model, const SetupSpace& space, const Witness& witness, flow::Hit target, std::uint64_t seed);

  // False if the witness misses the target. Nothing else may be used then.
  bool found() const { return best_.has_value(); }
  const ShrinkCase& best() const { return *best_; }
  // The guide that repeats the best case.
  std::vector<Value> whole_guide() const;
  // Plays one run, and tells whether it became the best case.
  bool attempt(const Cells& cells, const Tactic& tactic);
  // The same for many runs: the best script first, then variations of it, then quite other ones.
  bool search(const Cells& cells, int tries, std::uint64_t work_limit);
  std::uint64_t work() const { return machine_.work() + work_; }
  Rng& rng() { return rng_; }

 private:
  // Gives the index of an option, or the total of a pool.
  template <class Answerer>
  bool play(const Cells& cells, Answerer answer);
  bool reached_target();
  CaseSize setup_size(const Cells& cells) const;
  Value nearest(Stop stop, std::span<const Value> wanted) const;
  Value improvise(Stop stop, const Habits& habits, std::uint64_t luck);

  const SetupSpace& space_;
  const flow::Hit target_;
  Machine machine_;
  Rng rng_;
  std::optional<ShrinkCase> best_;
  ShrinkCase trial_;
  // Whether the latest run came to a stop, so that another from its set-up could go differently.
  bool branched_ = false;
  std::uint64_t run_limit_ = UINT64_MAX;
  std::uint64_t work_ = 0;
};

}  // namespace ruleproof::fuzzing
