// Whether two expressions are the same in every type-correct state, for mirrors and editions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "model/flow/graph.h"
#include "platform/control.h"

namespace ruleproof::smt {

// Which value on the first side means which on the second. If absent, equal numbers mean the same.
using ValuePairs = std::optional<std::vector<std::pair<Value, Value>>>;

// Two slots (Store::first plus an offset), or two ambiguities by their index, that hold the same thing.
struct Link {
  std::size_t first = 0;
  std::size_t second = 0;
  ValuePairs values;
};

struct SlotBound {
  std::size_t slot = 0;
  Interval range;
};

struct Compared {
  const flow::Graph* graph = nullptr;
  flow::ExprId expr;
  // Only states count in which each of these gives 1 with no fault.
  std::vector<flow::ExprId> conditions;
  // By ambiguity. One that is missing or Scenario::open takes every reading.
  std::vector<Value> readings;
  // By probe, or empty for none: holes whose kind counts as part of the value, though a `meanwhile` goes past them.
  std::vector<bool> holes;
  // Only states count in which these slots are within these ranges.
  std::vector<SlotBound> bounds;
};

// If both sides have the same graph and there are no links, they share one state and the first side's readings.
// Otherwise what is not linked varies freely on each side.
struct Equivalence {
  Compared first;
  Compared second;
  std::vector<Link> slots;
  std::vector<Link> readings;
  // For the results. A value that is in no pair differs from everything.
  ValuePairs results;
};

// One side of a state in which the two differ.
struct SideState {
  // Every slot of the graph. Those that do not matter hold some value of their range.
  std::vector<Value> slots;
  // The slots that the expression can read in this question, sorted.
  std::vector<std::size_t> read;
  // By ambiguity, at least as far as the last one consulted.
  std::vector<Value> readings;
  // What the expression gives: a fault, or else the value.
  std::optional<Kind> fault;
  Value value = 0;
};

struct EquivalenceAnswer {
  enum class Is : std::uint8_t { same, different, unknown } is = Is::unknown;
  // If they are different. The state has as few units as can be.
  SideState first;
  SideState second;
};

// Keep one for many questions, on one thread: it starts Z3 once, and only if it must. Graphs may grow between
// questions.
class Comparer {
 public:
  explicit Comparer(Control& control);
  ~Comparer();

  // A kind of fault counts as a value. In a type-correct state each slot is within its store's range, and refers to no
  // unit beyond the count of its type. The budget is in steps, as in smt.h.
  EquivalenceAnswer compare(const Equivalence& question, std::uint64_t budget = 2'000'000);
  // Looks for any state that counts: the answer is `different` with one, and `same` if there is none. The expression
  // must not fault.
  EquivalenceAnswer find_state(const Compared& side);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ruleproof::smt
