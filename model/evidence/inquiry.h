// All that the engines have found out about a book, and what follows from it for each probe.
#pragma once

#include "model/evidence/evidence.h"
#include "model/flow/paths.h"

namespace ruleproof {

struct Case {
  Scenario scenario;
  Evidence evidence;
};

using Cases = std::vector<const Case*>;
using ProbeIds = std::vector<flow::ProbeId>;

// For each combination of readings, the cases of each entry, which differ in optional rules alone.
struct Combinations {
  std::vector<std::pair<Scenario, Cases>> list;
  bool complete = true;
};

// What the flow graph proves with no engine.
const Proof& proof_by_shape();

// How far the searches went in the cases of one play, if any was made; and the explorer's part of that.
Grounds searched(const Cases& of);
Grounds explored(const Cases& of);

class Inquiry {
 public:
  // Opens a case for each scenario, with what the edges of the flow graph settle by themselves.
  Inquiry(const Model& model, const Selection& selection);

  const Model& model;
  std::vector<Case> cases;
  // Whether the selection leaves out no play.
  bool whole_book = true;
  // What following single units has given, beside the proofs in the cases. By claim id: those whose probes no run
  // reaches however many units it has, and where the others' proofs broke down.
  std::set<std::string> any_size;
  std::map<std::string, Doubt> doubts;
  std::vector<UnitLife> lives;

  const flow::Entry& entry(const Case& of) const { return model.graph.entries[of.scenario.entry]; }
  // The cases whose entry has one of the probes, or the anchor of a cover probe.
  Cases cases_of(const ProbeIds& probes) const;
  // Whether it stands in any entry of the book, selected or not.
  bool placed(flow::ProbeId probe) const { return placed_[probe.index]; }
  // Whether the assumptions of the case consult the rule or ruling that the probe is about.
  bool in_assumptions(const Case& of, flow::ProbeId probe) const { return assumed_[of.scenario.entry].contains(probe); }
  // Absent unless it is proved that no run of the case reaches the probe, but for the details that were sighted.
  const Proof* proof(const Case& of, flow::ProbeId probe) const;

  // The ids of the faults that ended runs of the case on the way to the probe; with no probe, of them all.
  std::set<std::string> faults_before(const Case& of, flow::ProbeId probe = {});
  // The faults that would end no run, but skip the part of a property or an outcome in which the probe stands.
  std::vector<flow::ProbeId> faults_skipping(const Case& of, flow::ProbeId probe);
  // "gap:landing in turn": a fault that no engine has ruled out and that could be what keeps runs from a probe of
  // which the case has a proof. Empty if there is none.
  std::string open_fault_before(const Case& of, flow::ProbeId probe);

  // The fact, with a part for each play of these cases about which there is anything to say.
  Ground by_play(Fact fact, const Cases& of, const std::function<Grounds(const Cases&)>& grounds) const;
  // The scenario, with the readings that its entry never consults left open.
  Scenario consulted(const Scenario& scenario) const;
  Combinations combinations(const Cases& of) const;
  // For each ambiguity that makes a difference, the readings among these.
  std::map<std::string, std::vector<std::string>> readings(const std::vector<Scenario>& seen) const;

 private:
  bool leads_to(const Case& of, const std::set<flow::FaultSite>& sites, flow::ProbeId probe);

  std::vector<bool> placed_;
  IdVector<flow::EntryId, std::set<flow::ProbeId>> assumed_;
  std::map<flow::EntryId, std::set<flow::FaultSite>> fault_sites_;
  std::map<flow::EntryId, std::map<flow::ProbeId, std::set<flow::ProbeId>>> skipped_;
  std::map<std::set<flow::FaultSite>, std::set<flow::ProbeId>> beyond_;
};

}  // namespace ruleproof
