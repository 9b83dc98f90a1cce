// Looks for an invariant by going back from the states that reach a probe, to all that can lead to them.
//
// Few of the stores bear on any one claim. So at the head of each loop the search forgets all but those that it has
// been told to keep, which only ever adds states. If it then gets back to a set-up, it tries again with what it forgot.
// Where a set grows large it gives up the store that branches most, and takes that back only when all else has failed.
//
// Most of the states that it goes back to are ones that no run is in. Where the bounds of single stores show that, they
// are left out, which often ends the search within a few steps of the probe.
#pragma once

#include <set>

#include "solver/units/forward.h"
#include "solver/units/spare.h"

namespace ruleproof::units {

// What a search keeps at the heads of loops, beside the stores that its goals are about.
struct Focus {
  // By name.
  std::set<std::string> kept;
  std::set<flow::StoreId> given_up;
  // The most nodes of a set, once the first try has shown what is needed; and how often that has been raised.
  std::size_t largest = 0;
  std::size_t raises = 0;
};

class Backward {
 public:
  // No run reaches the lemmas.
  Backward(Abstraction& abstraction, flow::EntryId entry, std::map<flow::NodeId, Set> goals,
           const std::vector<flow::ProbeId>& lemmas, Focus focus, UnitTypeId spare = {}, KnownBounds* bounds = nullptr);

  // Absent if some set-up may lead to a goal.
  std::optional<steps::Certificate> search();
  // The states at the first node of the stretch that may lead to a goal within it.
  Set at_start_of(const steps::Stretch& stretch);
  const Focus& focus() const { return focus_; }
  // The nodes that bore on the latest try.
  std::vector<flow::NodeId> relevant() const;

 private:
  // Whether it got to no set-up.
  bool go_back(steps::Certificate& pass, flow::NodeId first, flow::NodeId last);
  void add_changes(steps::Certificate& pass);
  Set before(steps::Certificate& pass, flow::NodeId node);
  bool is_in_idle_loop(const steps::Certificate& pass, flow::NodeId node, Set set);
  Set with_lemmas(steps::Certificate& pass, flow::NodeId node, Set set);
  Set within_bounds(steps::Certificate& pass, flow::NodeId head, Set set);
  Set in_focus(Set set);
  flow::StoreId original_of(AtomId atom) const { return subject_.original_of(abstraction_.store_of(atom)); }
  bool is_always_kept(AtomId atom) const;
  bool is_kept(AtomId atom) const;
  bool widen_focus(std::size_t most);
  std::size_t position(flow::NodeId node) const { return node.index - entry_.start.index; }

  Abstraction& abstraction_;
  Sets& sets_;
  const Subject& subject_;
  const flow::Entry& entry_;
  const std::vector<flow::ProbeId>& lemmas_;
  KnownBounds* bounds_;
  std::optional<Spare> spare_;
  steps::Certificate found_;
  Focus focus_;
  std::set<flow::StoreId> in_goals_;
  // In the order in which they were first forgotten.
  std::vector<flow::StoreId> forgotten_;
  // When a try that has forgotten anything is given up.
  std::uint64_t deadline_ = UINT64_MAX;
  std::size_t largest_seen_ = 0;
  bool had_given_up_ = false;
};

}  // namespace ruleproof::units
