// Compares the fixed orders of an `any order` by the odds of the states with which they leave it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "solver/explore/search.h"
#include "solver/odds/endings.h"

namespace ruleproof {

// The members of an order, as positions in its first list of options.
using Sequence = std::vector<std::size_t>;

struct OrderDifference {
  struct TriedOrder {
    Sequence sequence;
    // By exit.
    std::vector<odds::Chance> chances;
  };
  std::vector<std::vector<Value>> members;
  // The slots of each state with which the order is left.
  std::vector<std::vector<Value>> exits;
  TriedOrder first;
  TriedOrder second;
};

class OrderComparer {
 public:
  // The stepper is that of the search whose states will be compared from. The allowance is for all comparisons
  // together.
  OrderComparer(const Stepper& stepper, Allowance allowance, Control& control);

  // For the group of this state.
  void fit(std::span<const Value> slots);
  // From a state at the order's beginning.
  std::optional<OrderDifference> compare(const flow::Order& order, const std::uint64_t* key);
  // Whether the latest comparison had to stop early.
  bool gave_up() const { return gave_up_; }

 private:
  using Chances = std::vector<odds::Chance>;

  bool find_members();
  // With an empty sequence, each next member is chosen freely.
  std::optional<Chances> chances_under(const Sequence& sequence);
  bool add_state(odds::DecisionGraph& graph, odds::State state, const Sequence& sequence);
  std::size_t next_in_turn(const Sequence& sequence, std::size_t moves) const;
  std::optional<OrderDifference> difference(const OrderDifference::TriedOrder& first, const Sequence& other);
  bool can_go_on(const odds::DecisionGraph& graph);

  Stepper stepper_;
  Allowance allowance_;
  Control& control_;
  const flow::Order* order_ = nullptr;
  std::vector<std::uint64_t> start_;
  std::vector<std::uint64_t> key_;
  std::map<std::vector<Value>, std::size_t> members_;
  StateTable states_;
  StateTable exits_;
  std::vector<odds::State> targets_;
  std::uint64_t work_counted_ = 0;
  bool gave_up_ = false;
};

Finding tell_order(GroupSearch& search, const Claim& claim, const flow::Order& order, std::uint32_t state,
                   const OrderDifference& difference);

}  // namespace ruleproof
