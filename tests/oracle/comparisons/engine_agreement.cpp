// Holds the evidence of the explorer, the fuzzer and Z3 against the reference.
#include "model/base/words.h"
#include "model/flow/queries.h"
#include "properties/fuzz/fuzzer.h"
#include "solver/explore/explorer.h"
#include "solver/smt/smt.h"
#include "tests/oracle/comparisons/agreement.h"

namespace ruleproof::oracle {
namespace {

constexpr std::uint64_t ample_states = 1'000'000;
constexpr std::uint64_t few_runs = 150;
constexpr std::uint64_t few_z3_steps = 100'000;

// Complains of whatever the evidence says that is not so, and with `complete` of whatever it leaves out.
void judge(const std::string& who, const Specimen& book, const Scenario& scenario, const Evidence& evidence,
           bool complete, Complaints& out) {
  const flow::Graph& graph = book.model.graph;
  const Survey& survey = book.truth.surveys.at(start_of(book.model, scenario));
  const Ids reached = united(survey.seen.alarms, with_cover_probe(book.model, survey.seen.ruled_out));
  Ids sighted;
  for (const auto& [hit, sighting] : evidence.sightings) {
    if (graph.probes[hit.probe].role == flow::Probe::Role::premise) continue;
    const std::string id = flow::finding_id(graph, hit);
    if (!reference_confirms(book.model, sighting.witness, id))
      out.push_back(joined({who, "has a false witness of", id}, " "));
    sighted.insert(id);
  }
  compare_ids(who, sighted, complete ? reached : Ids(), reached, out);
  for (const auto& proof : evidence.proofs) {
    const flow::Probe& probe = graph.probes[proof.first];
    // The reference knows ids and no places, so an id is proved absent only where all its places are.
    const auto is_open_twin = [&](flow::ProbeId other) {
      return graph.probes[other].by_place &&
             flow::finding_id(graph, {other}) == flow::finding_id(graph, {proof.first}) &&
             !evidence.proofs.contains(other);
    };
    if (probe.role == flow::Probe::Role::premise ||
        std::ranges::any_of(graph.entries[scenario.entry].probes, is_open_twin))
      continue;
    Value details = 1;
    for (const flow::Digit& digit : probe.digits) details *= static_cast<Value>(digit.radix);
    for (Value detail = 0; detail < details; ++detail) {
      const std::string id = flow::finding_id(graph, {proof.first, detail});
      if (reached.contains(id) && !sighted.contains(id))
        out.push_back(joined({who, "proves that no run reaches", id}, " "));
    }
  }
  if (!survey.has_fault && !evidence.faults.empty()) out.push_back(who + " has a run that ends in a fault");
  if (!complete) return;
  if (!evidence.exhaustive) out.push_back(who + " did not finish");
  if (survey.has_fault && evidence.faults.empty()) out.push_back(who + " has no run that ends in a fault");
  Ids answered;
  for (const auto& [claim, answer] : evidence.answers) {
    for (const Finding& finding : answer.findings) answered.insert(finding.id);
    if (answer.findings.empty() && !answer.whole) {
      out.push_back(joined({who, "does not settle", claim}, " "));
    }
  }
  compare_ids(who, answered, survey.graph_findings, survey.debatable, out);
}

Complaints for_each_task(const Specimen& book, std::uint64_t budget,
                         const std::function<void(const Task&, Complaints&)>& work) {
  Complaints out;
  Control control;
  const Evidence nothing;
  for (const Scenario& scenario : scenarios(book.model))
    work(make_task(book.model, scenario, nothing, budget, control), out);
  return out;
}

// How much of what there is to see and to prove an engine settled.
void count_evidence(const Specimen& book, const Task& task, const Evidence& evidence, Tally& tally) {
  const flow::Graph& graph = book.model.graph;
  const Seen& seen = book.truth.surveys.at(start_of(book.model, task.scenario)).seen;
  const Ids reached = united(seen.alarms, with_cover_probe(book.model, seen.ruled_out));
  Ids sighted;
  for (const auto& sighting : evidence.sightings) sighted.insert(flow::finding_id(graph, sighting.first));
  for (const std::string& id : reached) {
    ++tally["reached"];
    tally["reached and sighted"] += sighted.count(id);
  }
  for (const flow::ProbeId id : graph.entries[task.scenario.entry].probes) {
    const auto is_its_own = [&](const std::string& hit) { return is_about(hit, flow::claim_id(graph.probes[id])); };
    if (graph.probes[id].role != flow::Probe::Role::alarm || std::any_of(reached.begin(), reached.end(), is_its_own))
      continue;
    ++tally["probes never reached"];
    tally["probes never reached, proved"] += evidence.proofs.count(id);
  }
}

}  // namespace

Complaints compare_explorer(const Specimen& book) {
  const std::vector<std::pair<std::string, bool ExploreOptions::*>> reductions{
      {"symmetry", &ExploreOptions::symmetry},
      {"skip_unread", &ExploreOptions::skip_unread},
      {"prune_setups", &ExploreOptions::prune_setups},
      {"split_setups", &ExploreOptions::split_setups},
      {"drop_closed_probes", &ExploreOptions::drop_closed_probes}};
  return for_each_task(book, ample_states, [&](const Task& task, Complaints& out) {
    judge("the explorer", book, task.scenario, explore(task), true, out);
    ExploreOptions none;
    for (const auto& [name, reduction] : reductions) {
      ExploreOptions others;
      others.*reduction = none.*reduction = false;
      if (out.empty()) judge("the explorer without " + name, book, task.scenario, explore(task, others), true, out);
    }
    if (out.empty()) judge("the explorer with no reduction", book, task.scenario, explore(task, none), true, out);
  });
}

Complaints compare_fuzzer(const Specimen& book, Tally& tally) {
  return for_each_task(book, few_runs, [&](const Task& task, Complaints& out) {
    const Evidence evidence = fuzz(task);
    judge("the fuzzer", book, task.scenario, evidence, false, out);
    count_evidence(book, task, evidence, tally);
  });
}

Complaints compare_z3(const Specimen& book, Tally& tally) {
  return for_each_task(book, few_z3_steps, [&](const Task& task, Complaints& out) {
    const Evidence local = smt::settle_locally(task);
    judge("Z3 on single states", book, task.scenario, local, false, out);
    Evidence whole = smt::settle_whole_play(make_task(book.model, task.scenario, local, task.budget, task.control));
    merge(book.model, whole, local);
    judge("Z3 on the whole play", book, task.scenario, whole, false, out);
    count_evidence(book, task, whole, tally);
  });
}

}  // namespace ruleproof::oracle
