#include "model/evidence/part_task.h"

#include "model/evidence/remembered.h"

namespace ruleproof {

namespace flow {
template <class Archive>
void serialize(Archive& archive, Hit& hit) {
  archive(hit.probe, hit.detail);
}
}  // namespace flow

template <class Archive>
void serialize(Archive& archive, Witness& witness) {
  auto& [scenario, setup, moves, every_choice] = witness;
  archive(scenario.entry, scenario.readings, setup, moves, every_choice);
}

template <class Archive>
void serialize(Archive& archive, Sighting& sighting) {
  auto& [witness, engine] = sighting;
  archive(witness, engine);
}

template <class Archive>
void serialize(Archive& archive, Proof& proof) {
  auto& [engine, scope, past_faults] = proof;
  archive(engine, scope.fact, scope.count, scope.name, past_faults);
}

template <class Archive>
void serialize(Archive& archive, GraphAnswer& answer) {
  auto& [engine, whole, findings] = answer;
  archive(engine, whole);
}

template <class Archive>
void serialize(Archive& archive, Reach& reach) {
  auto& [units_explored, states, runs, runs_cut, units_fuzzed, depth, solver_timed_out] = reach;
  archive(units_explored, states, runs, runs_cut, units_fuzzed, depth, solver_timed_out);
}

template <class Archive>
void serialize(Archive& archive, Evidence& evidence) {
  auto& [sightings, proofs, faults, exhaustive, in_assumptions, answers, unfinished, setups, reach] = evidence;
  archive(sightings, proofs, faults, exhaustive, in_assumptions, answers, unfinished, setups, reach);
}

// Findings are worded, and name lines, so they are not written. Nor are the parts of a scope, which no engine gives.
bool can_be_kept(const Evidence& found) {
  return std::ranges::all_of(found.answers, [](const auto& one) { return one.second.findings.empty(); }) &&
         std::ranges::all_of(found.proofs, [](const auto& one) { return one.second.scope.parts.empty(); });
}

namespace {

enum class Towards : std::uint8_t { part, whole };

// What is about a probe that the part lacks is dropped on the way in.
Evidence renumbered(const flow::Part& part, const Evidence& from, Towards towards) {
  const auto other = [towards](const auto& ids, auto id) {
    return towards == Towards::part ? ids.own(id) : ids.whole(id);
  };
  const auto moved = [&](Witness witness) {
    witness.scenario.entry = other(part.entries, witness.scenario.entry);
    return witness;
  };
  Evidence to{.exhaustive = from.exhaustive, .answers = from.answers, .setups = from.setups, .reach = from.reach};
  for (const auto& [hit, sighting] : from.sightings) {
    if (const flow::ProbeId probe = other(part.probes, hit.probe))
      to.sightings[{probe, hit.detail}] = {towards == Towards::part ? Witness() : moved(sighting.witness),
                                           sighting.engine};
  }
  for (const auto& [id, proof] : from.proofs) {
    if (const flow::ProbeId probe = other(part.probes, id)) to.proofs[probe] = proof;
  }
  for (const auto& [id, reached] : from.in_assumptions) {
    if (const flow::ProbeId probe = other(part.probes, id)) to.in_assumptions[probe] = reached;
  }
  for (const auto& [node, probe] : from.faults) to.faults.emplace(other(part.nodes, node), other(part.probes, probe));
  for (const Witness& witness : from.unfinished) to.unfinished.push_back(moved(witness));
  return to;
}

// All that the explorer, which alone reads them, can tell of the findings that it is told of.
std::vector<std::string> known_findings(const Model& model, const Scenario& scenario, const Evidence& known) {
  std::vector<std::string> told;
  for (const Claim& claim : graph_claims(model, model.graph.entries[scenario.entry])) {
    const auto answer = known.answers.find(claim.id);
    if (answer == known.answers.end()) continue;
    for (const Finding& finding : answer->second.findings)
      told.push_back(to_bytes(finding.id, finding.place, finding.location == claim.location));
  }
  return told;
}

}  // namespace

Evidence run_on_part(flow::Parts& parts, const EngineCall& engine, const Task& task) {
  const flow::Part& part = parts.with(task.scenario.entry);
  const Evidence known = renumbered(part, task.known, Towards::part);
  const Scenario scenario{part.entries.own(task.scenario.entry), task.scenario.readings};
  std::vector<bool> open;
  for (const flow::ProbeId probe : part.model.graph.probes.ids())
    open.push_back(task.open[part.probes.whole(probe).index]);
  const auto work = [&] {
    return engine.run({part.model, scenario, known, open, task.budget, task.seed, task.control});
  };
  const Evidence found = remembered(task.control, part, engine.name, work, scenario.entry, scenario.readings, known,
                                    known_findings(part.model, scenario, known), open, task.budget, task.seed);
  return renumbered(part, found, Towards::whole);
}

}  // namespace ruleproof
