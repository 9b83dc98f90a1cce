// A choice of best play in the book's words: what is chosen, among which options, and all that the chooser sees.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "solver/odds/best_moves.h"
#include "solver/odds/question.h"
#include "solver/odds/runs.h"

namespace ruleproof::odds {

// Something that the chooser sees: a cell, a local, a member of a subset, or a die on the table.
struct Sight {
  std::string name;
  Type type;
  std::size_t slot = 0;
  // For a condition, if it is not "not" and its name.
  std::string denial;
  // If not 0, it is the face of that die from the lowest. The slots from `slot` on count those with each face of
  // `type`.
  Value rank = 0;

  Value value_in(std::span<const Value> slots) const;
};

class Situations {
 public:
  // Both must outlive it.
  Situations(const OddsQuestion& question, RunGraph& runs);

  // With no conditions and no options.
  PlannedChoice heading(State state) const;
  // In the order of a BestMove's shares.
  std::vector<std::string> options(State state);
  // The same for all states at one node.
  std::vector<Sight> sights(State state) const;
  std::span<const Value> slots(State state) { return runs_.reopen(state).slots(); }
  std::string shown(const Type& type, Value value) const;

 private:
  const flow::Choice& choice_at(State state) const;
  // The raisers' own among the picks that are made together; or else just this one.
  std::vector<State> picks_at(State state) const;
  std::vector<std::string> own_options(State pick);
  // Of the faces that these dice are counted by; or null, if they are only told apart as hits and misses.
  const flow::Hand* hand_in(flow::StoreId id) const;
  void add_marks(flow::StoreId id, const flow::Choice& choice, std::vector<Sight>& sights) const;

  const OddsQuestion& question_;
  const flow::Graph& graph_;
  RunGraph& runs_;
  std::vector<UnitRef> units_;
  // By the array that holds a subset or some dice: the choice that picks from it.
  std::map<flow::StoreId, const flow::Choice*> picked_from_;
};

}  // namespace ruleproof::odds
