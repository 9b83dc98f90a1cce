// A graph of chance and choice states that knows nothing of books: what odds are worked out on.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "model/machine/dice.h"

namespace ruleproof::odds {

using State = std::uint32_t;
inline constexpr State no_state = UINT32_MAX;
// Wider than the 1e-9 that we promise: a loop that is left once in a million tries multiplies errors by a million, and
// a thousand dice have chances far below the least double.
using Real = long double;

// What gives the edges of a chance state their weights. A draw among n is one die of n sides.
struct Dice {
  Value sides = 1;
  bool hitting = false;
  // For a sum, all dice are in one group. For hits, `lowest_hit` is 1, so that equal chances make equal groups.
  // With rules, the groups are the pool's own, sorted.
  std::vector<DiceGroup> groups;
  const flow::DiceRules* rules = nullptr;
  Value kept = 0;
  // For a draw from a pile, in place of all that: the cards that each edge stands for. A mix has its shares here.
  std::vector<Value> cards;
  auto operator<=>(const Dice&) const = default;
};

// States are numbered from 0 in the order in which they are added. An edge may lead to a state that is added later,
// and several edges to the same state. Only an end has no edges.
class DecisionGraph {
 public:
  enum class Turn : std::uint8_t { chance, choice, end };

  // One edge for each total of the pool, from the least to the greatest.
  void add_roll(const Pool& pool, std::span<const State> to);
  // With no weights, each edge is as likely as any other.
  void add_draw(std::span<const State> to, std::span<const Value> weights = {});
  // `raiser` and `sealed` only matter to best play. The first says whether the one who chooses wants the result high.
  void add_choice(std::span<const State> to, bool raiser = false, std::uint32_t sealed = 0);
  // Endings are classes of end states, numbered from 0 by the caller.
  void add_end(std::uint32_t ending);
  // A state like one of another graph, with other targets.
  void add_like(const DecisionGraph& other, State state, std::span<const State> to);
  // Keeps the first states only. None of them may lead to a later one.
  void truncate(std::size_t states);

  std::size_t size() const { return turns_.size(); }
  std::size_t edge_count() const { return targets_.size(); }
  std::size_t bytes() const;
  Turn turn(State state) const { return turns_[state]; }
  // The edges of all states in one list, and where those of each begin.
  std::span<const State> targets() const { return targets_; }
  std::span<const std::uint32_t> first_edges() const { return first_edges_; }
  std::span<const State> edges(State state) const {
    return {targets_.data() + first_edges_[state], targets_.data() + first_edges_[state + 1]};
  }
  // Whether it has an edge to itself.
  bool loops(State state) const;
  std::uint32_t ending(State state) const { return labels_[state]; }
  bool raiser(State state) const { return labels_[state] % 2 != 0; }
  // For a pick that is made together with others: how many of them are left, with itself; and else 0. Unless it is the
  // last, all its edges lead to one end, or each to the next pick, with the same options in the same order.
  std::uint32_t sealed(State state) const { return turns_[state] == Turn::choice ? labels_[state] / 2 : 0; }
  // A chance state's position in `dice`.
  std::uint32_t dice_of(State state) const { return labels_[state]; }
  const std::vector<Dice>& dice() const { return dice_; }
  // Whether any choice has two different targets.
  bool has_choices() const { return has_choices_; }

 private:
  void add(Turn turn, std::uint32_t label, std::span<const State> to);
  std::uint32_t number(const Dice& dice);

  std::vector<Turn> turns_;
  std::vector<std::uint32_t> labels_;
  std::vector<std::uint32_t> first_edges_ = {0};
  std::vector<State> targets_;
  std::vector<Dice> dice_;
  std::map<Dice, std::uint32_t> dice_numbers_;
  std::size_t dice_bytes_ = 0;
  Dice scratch_;
  bool has_choices_ = false;
};

}  // namespace ruleproof::odds
