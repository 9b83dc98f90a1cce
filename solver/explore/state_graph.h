// The states that a search has met, and the moves between them.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "model/flow/graph.h"
#include "solver/states/state_table.h"

namespace ruleproof {

struct StateMove {
  std::uint32_t state = 0;
  // Among that state's moves.
  std::uint32_t index = 0;
  bool operator==(const StateMove&) const = default;
};
// Moves in a row, the first of them from a set-up.
using Path = std::vector<StateMove>;

// One `whenever`, by its position in the entry, with values for its parameters.
struct Promise {
  std::size_t whenever = 0;
  Value detail = 0;
  auto operator<=>(const Promise&) const = default;
};

// What a stretch of a run did about a promise.
struct PromiseProgress {
  // It passed a checkpoint with Q.
  bool kept = false;
  // It passed one with P, and none with Q from there on.
  bool owed = false;
  auto operator<=>(const PromiseProgress&) const = default;

  void follow(const flow::Entry& entry, Promise promise, std::span<const flow::Hit> signals);
};

// Numbers the different things that moves do about promises. Label 0 does nothing.
class PromiseLabels {
 public:
  using Label = std::vector<std::pair<Promise, PromiseProgress>>;

  explicit PromiseLabels(const flow::Entry& entry);
  void clear();
  std::uint32_t number(std::span<const flow::Hit> signals);
  const std::vector<const Label*>& all() const { return labels_; }
  std::size_t bytes() const { return bytes_; }

 private:
  std::uint32_t number_label();

  const flow::Entry* entry_;
  std::map<flow::ProbeId, std::size_t> whenever_of_;
  std::map<Label, std::uint32_t> numbers_;
  std::vector<const Label*> labels_;
  Label scratch_;
  std::size_t bytes_ = 0;
};

// States are expanded in the order of their numbers. A move leads to a state, or to one of the three below. Nothing is
// known of what follows `unknown`, or a state that is not expanded.
class StateGraph {
 public:
  static constexpr std::uint32_t ended = UINT32_MAX;
  // A rejected set-up counts as this too: like a fault, it breaks no promise.
  static constexpr std::uint32_t faulted = UINT32_MAX - 1;
  static constexpr std::uint32_t unknown = UINT32_MAX - 2;

  StateTable states;

  // By expanded state, and one more.
  Growing<std::uint32_t> first_edge;
  // By edge. There are labels only if promises are watched.
  Growing<std::uint32_t> targets;
  Growing<std::uint32_t> labels;

  void reset(std::size_t words);
  void add_setup(const std::uint64_t* key);
  // To be told after new states are entered, with a state that is not later than any whose move they came from.
  void note_origin(std::uint32_t source) {
    while (origins_.size() * states_per_origin < states.size()) origins_.push_back(source);
  }
  std::uint32_t expanded() const { return static_cast<std::uint32_t>(first_edge.size() - 1); }
  std::span<const std::uint32_t> edges(std::uint32_t state) const {
    return targets.all().subspan(first_edge[state], first_edge[state + 1] - first_edge[state]);
  }
  std::uint32_t target(StateMove move) const { return targets[first_edge[move.state] + move.index]; }
  bool is_unknown(std::uint32_t target) const { return target >= expanded() && target <= unknown; }
  // With room for the questions on it.
  std::size_t bytes() const;
  // A shortest one.
  Path path_to(std::uint32_t state) const;
  Path path_through(StateMove move) const;

 private:
  // Later states come from later moves, so the move to a state is soon found from the origin of one a little before it.
  static constexpr std::size_t states_per_origin = 16;
  Growing<std::uint32_t> origins_;
  // By state, up to the last set-up.
  std::vector<bool> is_setup_;
};

}  // namespace ruleproof
