// Proves that no run of an entry reaches a probe, however many units it has.
//
// Each node at which the probe stands is dealt with in one of two ways. The states in which it is reached are put in
// terms of a few followed units, and an invariant is found that excludes them; or Z3 shows that the stretch of play
// before it cannot lead there from any state at all. Only steps::Checker ever says yes.
#pragma once

#include <memory>
#include <set>

#include "model/findings/result.h"
#include "solver/smt/steps/checker.h"
#include "solver/units/backward.h"

namespace ruleproof::units {

struct Attempt {
  bool proved = false;
  // It leans on no fault's ending a run.
  bool past_faults = false;
  // If it is not proved: the node that was too much, if it came to one.
  flow::NodeId stuck_at;
  std::uint64_t steps = 0;
};

// A hard try has more steps and more methods than the other two.
enum class Way : std::uint8_t { brief, hard, with_lemmas };

class Prover {
 public:
  // The book's budget sets what one probe may take of `work`.
  Prover(const Subject& subject, smt::Work& work, std::uint64_t book_budget);

  // The lemmas are probes that no run of the entry reaches. Only `Way::with_lemmas` looks at them.
  Attempt prove(flow::EntryId entry, flow::ProbeId probe, Way way, const std::vector<flow::ProbeId>& lemmas);
  // In the book's words, for an attempt that got stuck.
  Doubt doubt(flow::EntryId entry, flow::ProbeId probe, flow::NodeId stuck_at);

 private:
  // Which units are followed, and which of the variables that are numbers are looked at.
  struct View {
    Followed followed;
    std::set<flow::StoreId> numbers;
    auto operator<=>(const View&) const = default;
  };
  // A node, and how it was put in terms of a few units.
  struct Cover {
    flow::NodeId node;
    View view;
    Set set = no_state;
  };
  // One way to search, as what it adds to the view of the covers.
  struct Method {
    std::set<flow::StoreId> numbers;
    UnitTypeId spare;
    bool bounded = false;
    // The type with the spare place gets another beside it.
    bool one_more = false;
    Focus focus;
  };
  // What has worked for a probe, and is tried first at its next node or in the next entry.
  struct Habits {
    std::optional<Followed> followed;
    std::optional<std::size_t> loops;
    Method method;
  };
  struct Question {
    flow::EntryId entry;
    flow::ProbeId probe;
    bool hard = false;
    std::vector<flow::ProbeId> lemmas;
    Habits& habits;
    Attempt attempt;
    // The nodes at which no stretch was enough.
    std::set<flow::NodeId> misses;
    // One of them took all its steps.
    bool gave_up_stretches = false;
  };
  // What a search that gave no proof came to.
  struct Failure {
    bool too_hard = false;
    std::vector<flow::NodeId> relevant;
  };

  bool settle(Question& question);
  std::optional<Cover> cover(flow::NodeId node, flow::ProbeId probe, Habits& habits);
  bool by_invariants(Question& question, const std::vector<Cover>& covers);
  bool by_invariant(Question& question, const View& view, const std::vector<flow::NodeId>& nodes);
  std::optional<Failure> search(Question& question, View view, const std::vector<flow::NodeId>& nodes, Method method);
  bool confirm(const Question& question, const steps::Diagram& diagram, const steps::Certificate& found,
               bool was_covered);
  bool by_stretch(Question& question, flow::NodeId node);
  bool can_fail(flow::NodeId node) const;
  Abstraction& abstraction(const View& view);

  const Subject& subject_;
  smt::Work& work_;
  std::uint64_t book_budget_;
  // For one search, one check or one stretch.
  std::uint64_t allowance_ = 0;
  steps::Checker checker_;
  KnownBounds bounds_;
  std::map<View, Abstraction> abstractions_;
  std::map<flow::ProbeId, Habits> habits_;
};

}  // namespace ruleproof::units
