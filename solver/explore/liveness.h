// Finds the places in a graph of states from which something good can no longer happen.
#pragma once

#include <optional>
#include <vector>

#include "solver/explore/search.h"
#include "solver/states/components.h"

namespace ruleproof {

// A component with a cycle in it.
struct StateLoop {
  // In the order of their numbers, so the first is the nearest.
  std::vector<std::uint32_t> states;
  // For a stall, the nearest choice that leaves it for an end of play; failing that, for a fault; failing that, any.
  std::optional<StateMove> way_out;
  enum class Beyond : std::uint8_t { end, fault, no_end } beyond = Beyond::no_end;
};

// Whatever is unknown is taken to be able to reach anything, so all that this finds is real even if the search was cut.
class Liveness {
 public:
  explicit Liveness(const GroupSearch& search);

  // The nearest loop that nothing leaves.
  std::optional<StateLoop> endless() const;
  // The nearest loop that a choice can leave and no roll can.
  std::optional<StateLoop> stall() const;
  // Those that some move leaves owed.
  std::vector<Promise> promises_made() const;
  // A path that leaves the promise owed, to where it cannot be kept. If `at_once`, it must be so as soon as it is made.
  std::optional<Path> broken(Promise promise, bool at_once) const;

 private:
  template <class Visit>
  void each_loop(Visit visit) const;
  // By component: whether it can reach an edge that passes the test, which is given the edge's number.
  template <class Test>
  std::vector<bool> able_to_reach(Test test) const;
  // Makes it the loop's way out if some move out of it can lead to `ended` or `faulted`, as given.
  bool find_way_out(StateLoop& loop, std::uint32_t last) const;
  bool stays(std::uint32_t state, std::uint32_t target) const;
  bool is_players_choice(std::uint32_t state) const;

  const GroupSearch& search_;
  const StateGraph& graph_;
  Components components_;
};

}  // namespace ruleproof
