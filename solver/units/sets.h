// Sets of states as reduced, ordered decision diagrams whose nodes have a child for each value. Equal sets are the same
// node. Debian's BuDDy has binary nodes and one table for the whole process, so tasks could not run side by side.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "solver/smt/steps/certificate.h"
#include "solver/smt/work.h"

namespace ruleproof::units {

using steps::any_state;
using steps::Atom;
using steps::no_state;
using steps::Set;
using AtomId = std::uint32_t;

class Sets {
 public:
  explicit Sets(smt::Work& work);

  const steps::Diagram& diagram() const { return diagram_; }
  const Atom& atom(AtomId id) const { return diagram_.atoms[id]; }
  AtomId add(Atom atom);

  // The states in which the atom's class is one that passes.
  Set where(AtomId atom, const std::function<bool(std::size_t)>& passes);
  Set is(AtomId atom, std::size_t which);
  Set both(Set a, Set b) { return apply(Op::both, a, b); }
  Set either(Set a, Set b) { return apply(Op::either, a, b); }
  Set without(Set a, Set b) { return apply(Op::without, a, b); }
  Set opposite(Set set) { return without(any_state, set); }
  // The states that are in the set once the atom is given that class.
  Set given(Set set, AtomId atom, std::size_t which);
  // The states that are in the set for some classes of the atoms that are picked.
  Set forgetting(Set set, const std::function<bool(AtomId)>& picked);
  // A set that is the same as this one wherever each atom has a class that is allowed it, and that asks less.
  Set simplified(Set set, const std::map<AtomId, std::vector<bool>>& allowed);
  // The atoms that the set asks about, sorted.
  const std::vector<AtomId>& support(Set set) { return shape(set).atoms; }
  // For each of them, how it branches: the most children of one node that differ, and the number of its nodes.
  std::map<AtomId, std::pair<std::size_t, std::size_t>> branching(Set set);
  // The number of its nodes.
  std::size_t size(Set set) { return shape(set).size; }

 private:
  struct Shape {
    std::vector<AtomId> atoms;
    std::size_t size = 0;
  };
  enum class Op : std::uint32_t { none, both, either, without, first_given };
  struct Memo {
    Op op = Op::none;
    Set a = 0;
    Set b = 0;
    Set result = 0;
  };

  const Shape& shape(Set set);
  std::vector<Set> nodes_of(Set set);
  Set apply(Op op, Set a, Set b);
  Set forget(Set set, const std::vector<AtomId>& atoms, AtomId last, std::unordered_map<Set, Set>& done);
  // Takes the children off the end of `pending_`.
  Set make(AtomId atom);
  std::size_t slot_for(AtomId atom, const Set* children) const;
  void grow();
  Memo& memo(Op op, Set a, Set b);
  bool before(AtomId a, AtomId b) const { return ranks_[a] < ranks_[b] || (ranks_[a] == ranks_[b] && a < b); }
  Set child(Set set, std::size_t which) const { return diagram_.children[diagram_.tests[set].first_child + which]; }

  smt::Work& work_;
  steps::Diagram diagram_;
  std::vector<std::uint64_t> ranks_;
  std::vector<std::size_t> widths_;
  // Open addressing, with `no_state` for a free slot.
  std::vector<Set> table_;
  std::vector<Memo> memos_;
  std::vector<Set> pending_;
  std::unordered_map<Set, Shape> shapes_;
  // For each node, the last walk that came by it.
  std::vector<std::uint32_t> visits_;
  std::uint32_t walks_ = 0;
};

}  // namespace ruleproof::units
