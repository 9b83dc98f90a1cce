// One task as it is worked on: the probes that are still open, and the evidence so far.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "model/evidence/evidence.h"
#include "model/machine/machine.h"
#include "solver/smt/sift.h"
#include "solver/smt/walker.h"

namespace ruleproof::smt {

// An entry, walked.
struct EncodedEntry {
  Slots setup;
  std::vector<Term> readings;
  Trace trace;
  bool exact = true;
};

class Prover {
 public:
  explicit Prover(const Task& asked);

  const Shape& shape();
  // In order. A probe closes with a proof, or when nothing more can be sighted of it.
  const std::set<flow::ProbeId>& open() const { return open_; }

  // Walks the entry from every set-up with at most `spare` units of a type above its lowest count, for these probes.
  EncodedEntry encode(const std::set<flow::ProbeId>& probes, const WalkPlan& plan, Value spare = INT32_MAX,
                      Term guard = always);
  // The same for the open probes, leaving out the paths that break what is proved.
  EncodedEntry encode_with_proofs(WalkPlan plan, Term guard = always);
  // That a run reaches the probe with a detail that has not been sighted.
  Term unsighted(const Trace& trace, flow::ProbeId probe);
  std::vector<Goal> goals(const Trace& trace, const std::set<flow::ProbeId>& probes);

  bool sighted(flow::Hit hit) const { return evidence.sightings.contains(hit) || task.known.sightings.contains(hit); }
  void prove(flow::ProbeId probe, Fact scope);
  // Plays an example's run on the machine, and records what it reaches. Returns false if the machine gave up on it.
  bool replay(const EncodedEntry& encoding, const Valuation& example);
  // The probes that a fault which may occur could keep a run from.
  std::set<flow::ProbeId> behind_faults();
  Evidence finish();

  const Task& task;
  const Model& model;
  const flow::Entry& entry;
  Session session;
  Evidence evidence;

 private:
  std::vector<Value> details(flow::ProbeId probe) const;
  Term is_new(flow::ProbeId probe, Term detail);
  bool proved(flow::ProbeId probe) const;
  void record(flow::Hit hit, const Witness& witness);

  std::optional<Shape> shape_;
  std::set<flow::ProbeId> open_;
  std::map<Scenario, Program> programs_;
};

}  // namespace ruleproof::smt
