// An invariant about a few units at a time, as plain data: all that passes from its search to its check.
//
// It speaks of *followed* units: for each type, a few places, each empty or holding a unit that no other place holds.
// It must hold whichever units those are.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "model/flow/graph.h"

namespace ruleproof::steps {

// For each unit type, how many places there are.
using Followed = std::vector<std::size_t>;

// One thing that a set of states can ask about.
struct Atom {
  enum class Kind : std::uint8_t {
    reading,  // id: an AmbiguityId
    cell,     // id: a StoreId; `offset` is as if the followed units were the first of their types
    present,  // id: a UnitTypeId; whether place `offset` holds a unit
    passed,   // id: the StoreId of a loop's cursor; whether place `offset` holds a unit before the cursor's
  } kind = Kind::cell;
  std::uint32_t id = 0;
  std::size_t offset = 0;
  // The answers that it tells apart, in order. The first takes in all below it, and the last all above. A unit is
  // given as 0 for `none`, as its place from 1, or as anything greater if it is not followed.
  std::vector<Interval> classes;
  // Atoms of lower rank are asked first.
  std::uint64_t rank = 0;
};

// A set of states, as a node of a Diagram.
using Set = std::uint32_t;
inline constexpr Set no_state = 0;
inline constexpr Set any_state = 1;

// Decision diagrams. Each node but the first two asks an atom, and has a child for each of its classes.
struct Diagram {
  struct Test {
    std::uint32_t atom = 0;
    std::uint32_t first_child = 0;
  };
  std::vector<Atom> atoms;
  std::vector<Test> tests = std::vector<Test>(2);
  std::vector<Set> children;
  // A diagram only ever grows, and this lives as long as it does. So what is known of its sets can be kept under it.
  std::shared_ptr<const bool> identity = std::make_shared<const bool>();

  std::span<const Set> children_of(Set set) const {
    return {children.data() + tests[set].first_child, atoms[tests[set].atom].classes.size()};
  }
};

// One way in which a node can change a state.
struct Command {
  Set when = any_state;
  // Atoms, and the classes that they are given.
  std::vector<std::pair<std::uint32_t, std::size_t>> sets;
  bool operator==(const Command&) const = default;
};

// One of the commands is done. Then the freed stores take any values that leave the state in `after`.
struct Change {
  std::vector<Command> commands = {Command()};
  std::vector<flow::StoreId> freed;
  Set after = any_state;
  bool operator==(const Change&) const = default;
};

// The values that the cells of one store can hold on arriving at the heads of loops, as far as those are about units
// that exist. A head that is not listed bounds nothing.
struct Bounds {
  flow::StoreId store;
  std::map<flow::NodeId, std::vector<Interval>> values;
};

// That no run of an entry is in a state of `goals` on arriving at their nodes.
struct Certificate {
  flow::EntryId entry;
  Followed followed;
  std::map<flow::NodeId, Set> goals;
  // The reason: for each node of the entry, states in which no run arrives there.
  std::vector<Set> excluded;
  // For each node, whether the reason leans on what it does. The others may be taken to write and branch at will.
  std::vector<bool> relevant;
  // For some edges, what the node is said to do on the way. One check of that serves every certificate.
  std::map<std::pair<flow::NodeId, flow::NodeId>, const Change*> changes;
  // Probes that no run reaches, as was proved before, at the nodes where the reason leans on that.
  std::map<flow::NodeId, std::vector<flow::ProbeId>> lemmas;
  // Bounds that were confirmed before, and that the reason leans on.
  std::vector<const Bounds*> bounds;
  // Bounds that it claims, beside its goals.
  std::optional<Bounds> shows;

  // If there is one, the last place of this type is *spare*: goals and exclusions then say only that there is always
  // some way to fill it that leaves the state outside the set. That is how an invariant says "some unit is …".
  UnitTypeId spare;
  // With a spare place: another certificate, with the same places and none spare, whose goals this one leans on.
  std::vector<Certificate> rests_on;

  // If there is one: no node changes this atom's cell but from one value to another that is listed for it.
  std::optional<std::uint32_t> watched;
  std::map<flow::NodeId, std::set<std::pair<Value, Value>>> moves;
};

}  // namespace ruleproof::steps
