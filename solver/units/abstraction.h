// A run, as it looks from a few followed units.
//
// They are taken to be the first units of their types, and all the others are one stranger, who may be there or not,
// whose fields give any value each time that they are read, and to whom writing does nothing. A loop over units takes
// them in any order. Nothing here need be right for a proof to be: steps::Checker confirms whatever comes of it.
#pragma once

#include <map>
#include <optional>

#include "solver/smt/steps/subject.h"
#include "solver/units/sets.h"

namespace ruleproof::units {

using steps::Change;
using steps::Command;
using steps::Followed;
using steps::Subject;

// Whether it has too many values to be looked at before it must be.
bool is_number(const flow::Store& store);

class Abstraction {
 public:
  // A store that is `hidden` is as unknown as a stranger's field.
  Abstraction(const Subject& of, Followed units, smt::Work& work, std::function<bool(flow::StoreId)> hidden = nullptr);

  const Subject& subject;
  const Followed followed;
  Sets sets;

  void spend() { work_.spend(1); }
  std::uint64_t spent() const { return work_.spent(); }

  // abstraction.cpp
  // Absent for a cell about a stranger.
  std::optional<AtomId> cell(flow::StoreId store, std::size_t offset);
  AtomId presence(UnitTypeId type, std::size_t place);
  Set present(UnitTypeId type, std::size_t place) { return sets.is(presence(type, place), 1); }
  // The store whose writing changes the atom, if any.
  flow::StoreId store_of(AtomId atom) const;
  bool is_about(AtomId atom, UnitTypeId type, std::size_t place) const;
  bool mentions(Set set, flow::StoreId store);
  // The part of the set that a set-up can be in.
  Set at_setup(Set set);
  // The states in which the atom is as it can be in a set-up.
  Set first_values(AtomId atom);

  // changes.cpp
  // What the node does on the way to its successor `next`, in order.
  const std::vector<Change>& changes(flow::NodeId node, flow::NodeId next);
  Set before(const std::vector<Change>& changes, Set set);
  Set after(const std::vector<Change>& changes, Set set);
  // The states in which the node could reach the probe if the followed units were all that there are.
  Set reaching(flow::NodeId node, flow::ProbeId probe);
  // Those in which it may be passed without that.
  Set avoiding(flow::NodeId node, flow::ProbeId probe);
  // Those in which the branch may lead to `next` if the fold goes over the followed units alone.
  Set leading_with(flow::NodeId node, flow::NodeId next, flow::ExprId fold);

 private:
  // In the states `when`, the value may be any of these.
  struct Case {
    Interval values;
    Set when = any_state;
    auto operator<=>(const Case&) const = default;
  };
  using Cases = std::vector<Case>;
  // A state that is in no case has no value: it fails, or is not looked at.
  struct Outcome {
    Cases cases;
    Set fails = no_state;
    Set hits = no_state;
  };
  struct Scope {
    flow::ProbeId probe;
    // There are no strangers.
    bool closed = false;
    // What reaches the probe has no value.
    bool avoids = false;
    // There are none in this fold.
    flow::ExprId closed_fold;
    std::map<flow::StoreId, Cases> temporaries;
  };

  // abstraction.cpp
  AtomId atom(Atom::Kind kind, std::uint32_t id, std::size_t offset);
  std::vector<Interval> classes_of(const flow::Store& store) const;
  std::uint64_t rank_of(const Atom& atom) const;
  bool is_about_stranger(flow::StoreId store, std::size_t offset) const;
  // Empty if there are too many.
  std::vector<std::size_t> followed_cells(flow::StoreId store) const;
  Interval strangers(UnitTypeId type) const;

  // values.cpp
  Outcome evaluate(flow::ExprId id, Scope& scope);
  Cases then(Outcome& so_far, Set& going, flow::ExprId next, Scope& scope);
  Cases operation(const flow::Expr& expr, std::vector<Cases> args, Scope& scope);
  Cases load(flow::StoreId store, const Cases& offsets, const Scope& scope);
  Cases held_by(AtomId atom);
  Cases anything(flow::StoreId store);
  Cases combined(flow::Op op, const Cases& a, const Cases& b);
  Cases compared(flow::Op op, const Cases& a, const Cases& b);
  Cases gathered(Cases cases);
  Cases within(Cases cases, Set states);
  static Cases listed(const Cases& cases);
  // The states in which the value may lie in the interval.
  Set may_be(const Cases& cases, Interval values);
  Set may_hold(const Cases& cases);
  Set may_not_hold(const Cases& cases) { return may_be(cases, {0, 0}); }
  Outcome junction(const flow::Expr& expr, Scope& scope);
  Outcome conditional(const flow::Expr& expr, Scope& scope);
  Outcome call(const flow::Expr& expr, Scope& scope);
  Outcome fold(flow::ExprId id, Scope& scope);
  // Some values of a domain, the states in which one of them may be a member, and those in which none need be.
  struct Member {
    Interval values;
    Set inside;
    Set outside;
  };
  Member member(Interval values, const Cases& lo, const Cases& hi, UnitTypeId type, bool closed);

  // changes.cpp
  std::vector<Change> make_changes(flow::NodeId node, flow::NodeId next);
  Change assignment(const flow::Assign& assign);
  void add_commands(Change& change, Set when, AtomId atom, const Cases& value);
  std::vector<Change> filling(const flow::Fill& fill);
  Change in_loop(const flow::UnitLoop& loop, flow::NodeId node, flow::NodeId next);
  Change next_turn(const flow::UnitLoop& loop, bool first);
  struct Options {
    Set legal = any_state;
    Set illegal = no_state;
    Set hits = no_state;
  };
  Options options_of(const flow::Choice& choice, Scope& scope);
  Set forgetting(Set set, const std::vector<flow::StoreId>& stores);

  const flow::Graph& graph_;
  smt::Work& work_;
  std::function<bool(flow::StoreId)> hidden_;
  std::map<std::tuple<Atom::Kind, std::uint32_t, std::size_t>, AtomId> atoms_;
  std::map<AtomId, Cases> held_;
  std::map<std::tuple<flow::FunctionId, flow::ProbeId, bool, bool, flow::ExprId, std::vector<Cases>>, Outcome> calls_;
  std::map<std::pair<flow::NodeId, flow::NodeId>, std::vector<Change>> changes_;
};

}  // namespace ruleproof::units
