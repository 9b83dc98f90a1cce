// Every state that the reference interpreter can reach, and the questions on their graph, answered by brute force.
#pragma once

#include <deque>
#include <map>

#include "tests/oracle/reference/interpreter.h"

namespace ruleproof::oracle {

// Thrown when a book has more states than the budget allows.
struct TooLarge {};

struct Chances {
  double lowest = 0;
  double highest = 0;
};
// By result, leaving out those that cannot come about.
using Odds = std::map<Values, Chances>;
bool differ(const Odds& a, const Odds& b);

// The chance of each total.
std::map<Value, double> dice_totals(const Question& question);

class StateGraph {
 public:
  struct Arc {
    std::size_t to = 0;
    double chance = 1;
    std::vector<RoutineId> begun;
  };
  struct State {
    Run run;
    Pause pause;
    std::vector<Arc> arcs;
    bool by_chance() const;
    bool like_a_roll() const;
  };

  // By state.
  using Marks = std::vector<bool>;

  // Each state takes one from the budget.
  explicit StateGraph(std::size_t& budget) : budget_(budget) {}

  // Adds all that can follow a pause, and gives the pause's own state.
  std::size_t add(const Run& run, Pause pause);

  const std::deque<State>& states() const { return states_; }
  // The same for two graphs whose runs go alike, die for die and choice for choice.
  std::size_t fingerprint() const;
  Marks leading_to(Marks targets) const;
  bool has_fault() const;
  bool can_end() const;
  bool endless() const;
  // With `coarse`, states that have the same cells and can do the same are one, whatever their locals hold.
  bool stalls(bool coarse) const;
  Ids broken_whenevers() const;
  // With `cells_only`, a difference in locals alone does not count.
  Ids orders_that_matter(bool cells_only) const;
  // For each of these states, the odds of each {outcome, value}.
  std::vector<Odds> outcome_odds(const std::vector<std::size_t>& starts) const;

 private:
  using Results = std::function<std::vector<Values>(const State&)>;

  std::size_t intern(const Run& run, Pause pause);
  std::vector<Arc> expand(const State& state);
  bool has_left_order(const State& state) const;
  std::vector<std::size_t> classes() const;
  std::vector<double> chance_of(const Marks& targets, bool highest) const;
  std::vector<Odds> odds(const std::vector<std::size_t>& starts, const Results& results) const;
  bool order_matters(const State& first_pick, bool cells_only) const;

  std::size_t& budget_;
  std::deque<State> states_;
  std::map<Values, std::size_t> numbers_;
  // In the graph of one fixed order: the depth of its `any order`, and its items.
  std::size_t order_depth_ = 0;
  std::vector<Values> order_;
  std::optional<Value> order_among_;
};

}  // namespace ruleproof::oracle
