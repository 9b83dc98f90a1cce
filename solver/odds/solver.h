// Means and counts on a graph of chance and choice states, over all ways to choose or under best play.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "platform/control.h"
#include "solver/odds/graph.h"

namespace ruleproof::odds {

// The control stopped the work, or it passed its limit of work or memory.
struct Abandoned : std::runtime_error {
  Abandoned() : std::runtime_error("the work on some odds was called off") {}
};

// With `best`, raisers choose to raise the figure and all others to lower it.
enum class Striving : std::uint8_t { lowest, highest, best };

// What a run is worth. Endings beyond the list are worth 0.
struct Payoffs {
  std::vector<Value> by_ending;
  Value never_ending = 0;
};

// Sorts the endings into groups. An ending beyond the list, or with a group beyond the count, is in none.
struct Grouping {
  std::vector<std::uint32_t> group_of;
  std::size_t groups = 0;

  // The payoffs whose mean is the chance of a group.
  Payoffs one_for(std::size_t group) const;
};

struct Figure {
  // Where no payoff is negative, it is 0 only if it is exactly so.
  double value = 0;
  // In exact arithmetic only: "157/232", "3" or "infinity".
  std::string exact;
};

// What best play is proved to come to at the least, and at the most.
struct Bracket {
  Figure least;
  Figure most;

  bool is_settled() const;
};

struct SolverOptions {
  bool exact = false;
  // For all questions together, in edges visited.
  std::uint64_t work_limit = UINT64_MAX;
  // On a loop with choices and more states than this, bounds are tried before equations: see squeeze.h.
  std::size_t squeezed_above = 5'000;
};

// All of its functions throw Abandoned. Several threads may ask at once. The graph must outlive it.
class Solver {
 public:
  Solver(const DecisionGraph& graph, Control& control, SolverOptions options = {});
  ~Solver();

  // The mean payoff from each start. For best play no payoff may be negative, and never ending must be worth 0; and
  // it is abandoned if only bounds are found.
  std::vector<Figure> mean(const Payoffs& payoffs, Striving aim, std::span<const State> starts) const;
  // The same for best play, which only picks that are made together can leave unsettled, or without a fraction.
  std::vector<Bracket> best_play(const Payoffs& payoffs, std::span<const State> starts) const;
  // The chance of every group in one pass. Gives nothing if anybody has a choice, or the loops are too tangled.
  std::optional<std::vector<Figure>> distribution(const Grouping& grouping, State start) const;
  // Reports the odds of each group from each start, by whichever of the two ways above is quicker. For one start, the
  // groups come in order.
  using GroupReport =
      std::function<void(std::size_t start, std::size_t group, const Figure& lowest, const Figure& highest)>;
  void group_odds(const Grouping& grouping, std::span<const State> starts, const GroupReport& report) const;
  // The lowest or highest mean sum of the rewards of the states that a run visits, which may be infinite. Every state
  // must be reachable from the start.
  Figure count(std::span<const std::uint32_t> rewards, Striving aim, State start) const;
  // Spent so far, in the unit of `work_limit`.
  std::uint64_t work() const;
  // Whether some way to choose gives runs a chance of never ending.
  bool can_go_on_for_ever() const;
  // Whether some choice can be met again and again.
  bool chooses_in_loops() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ruleproof::odds
