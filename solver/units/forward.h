// Follows one store forward through a play: one arbitrary unit's cell of a field, or every cell of a small variable.
//
// The states that are found at each node take in all that a run can be in, so all the others are excluded there. That
// is a certificate like any other.
#pragma once

#include "model/flow/dataflow.h"
#include "solver/smt/steps/checker.h"
#include "solver/units/abstraction.h"

namespace ruleproof::units {

class Forward {
 public:
  static bool can_follow(const flow::Store& store);
  Forward(const Subject& subject, flow::StoreId store, smt::Work& work);

  Abstraction view;
  // As yet with no goals.
  steps::Certificate certificate;

  void go_through(flow::EntryId entry);
  Set reached(flow::NodeId node) const { return reached_[node.index - start_.index]; }
  // The store's cells, which all have the same classes.
  const std::vector<AtomId>& cells() const { return cells_; }
  // For each class, whether some cell may have it.
  std::vector<bool> classes_in(Set set);
  // Makes it a goal that no cell has another class at the node than those that it was found to have.
  std::vector<bool> claim(flow::NodeId node);

  // Goes through the entry, and claims what it finds at the heads of loops.
  void find_bounds(flow::EntryId entry);

 private:
  bool is_hidden(flow::StoreId id) const;
  Set after(flow::NodeId node, flow::NodeId next);
  bool writes_what_is_seen(const flow::UnitLoop& loop) const;
  bool reads_what_is_seen(flow::NodeId node);

  const Subject& subject_;
  flow::StoreId store_;
  UnitTypeId owner_;
  flow::Gatherer<flow::StoreId> reads_;
  std::vector<AtomId> cells_;
  // That the followed unit, if any, is there.
  Set exists_ = any_state;
  flow::NodeId start_;
  std::vector<Set> reached_;
};

// The bounds of the stores in one entry, each worked out when it is first asked for.
class KnownBounds {
 public:
  KnownBounds(const Subject& subject, smt::Work& work) : subject_(subject), work_(work) {}

  // Null if there are none to speak of. They are not yet confirmed.
  const steps::Bounds* of(flow::EntryId entry, flow::StoreId store);
  bool confirm(steps::Checker& checker, flow::EntryId entry, flow::StoreId store);

 private:
  struct Known {
    steps::Certificate certificate;
    std::optional<bool> confirmed;
  };

  const Subject& subject_;
  smt::Work& work_;
  std::map<flow::StoreId, Forward> forwards_;
  std::map<std::pair<flow::EntryId, flow::StoreId>, Known> known_;
};

}  // namespace ruleproof::units
