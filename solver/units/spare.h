// The spare place, in a search that goes back from a probe.
//
// While the place is spare, a set is of the states that are in it whichever unit fills the place: it says what no unit
// is like. At some node it will matter what one stranger is like: the one that a local names, or the one that makes a
// `some` true. That stranger is then given the place, and from there back is followed like any other unit.
#pragma once

#include "model/flow/dataflow.h"
#include "solver/units/abstraction.h"

namespace ruleproof::units {

class Spare {
 public:
  // The last place of the type.
  Spare(Abstraction& abstraction, UnitTypeId type);

  // Goals that are found with the place filled, and that hold with it empty.
  Set goal(Set reaching);

  struct Parts {
    Set still_spare = no_state;
    Set filled = no_state;
    // Whether any were taken from the first, though none may be left of them once the place is filled.
    bool is_split = false;
  };
  // Splits the states that may lead along an edge into a set. It does not matter what a stranger is like in those
  // that are in `anyway`.
  Parts split(flow::NodeId node, flow::NodeId next, Set later, Set anyway);

 private:
  // What a node can ask of a stranger of the type.
  struct Asks {
    flow::StoreId local;
    flow::ExprId fold;
  };
  const Asks& asks(flow::NodeId node);
  Set for_some_filling(Set set);
  // That of an atom whose values are units: its last class is the strangers', and the one before the place's.
  std::size_t class_of_place(AtomId atom) const { return sets_.atom(atom).classes.size() - 2; }

  Abstraction& abstraction_;
  Sets& sets_;
  const flow::Graph& graph_;
  UnitTypeId type_;
  std::size_t place_;
  flow::Reads locals_;
  std::map<flow::NodeId, Asks> asks_;
};

}  // namespace ruleproof::units
