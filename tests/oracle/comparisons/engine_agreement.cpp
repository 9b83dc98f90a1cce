// Holds the explorer, the fuzzer, Z3 and the whole of `check` against the reference.
#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/load/load.h"
#include "properties/examples/examples.h"
#include "properties/fuzz/fuzzer.h"
#include "solver/explore/explorer.h"
#include "solver/smt/smt.h"
#include "tests/oracle/comparisons/agreement.h"

namespace ruleproof::oracle {
namespace {

constexpr std::uint64_t ample_states = 1'000'000;
constexpr std::uint64_t few_runs = 150;
constexpr std::uint64_t few_z3_steps = 100'000;

Ids united(Ids a, const Ids& b) {
  a.insert(b.begin(), b.end());
  return a;
}

bool is_about(const std::string& id, const std::string& claim) { return id == claim || id.starts_with(claim + ":"); }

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
    if (answer.status != (answer.findings.empty() ? Status::proved : Status::refuted)) {
      out.push_back(joined({who, "does not settle", claim}, " "));
    }
  }
  compare_ids(who, answered, survey.graph_findings, survey.debatable, out);
}

// The engines throw logic_error when they catch themselves out, which is one more way to disagree.
Complaints guarded(const std::function<void(Complaints&)>& work) {
  Complaints out;
  try {
    work(out);
  } catch (const std::logic_error& error) {
    out.push_back(std::string("a fault of the program: ") + error.what());
  }
  return out;
}

Complaints for_each_task(const Specimen& book, std::uint64_t budget,
                         const std::function<void(const Task&, Complaints&)>& work) {
  return guarded([&](Complaints& out) {
    Control control;
    const Evidence nothing;
    for (const Scenario& scenario : scenarios(book.model)) {
      work(make_task(book.model, scenario, nothing, budget, control), out);
    }
  });
}

// All that must not depend on the number of jobs.
std::vector<std::string> fingerprint(const Result& result) {
  std::vector<std::string> lines;
  for (const Finding& finding : result.findings) {
    lines.push_back(
        joined({finding.id, finding.message, finding.witness ? finding.witness->example : finding.proof}, " "));
  }
  for (const Claim& claim : result.claims) {
    lines.push_back(joined({claim.id, std::to_string(static_cast<int>(claim.status)), claim.engine, claim.scope}, " "));
  }
  return lines;
}

void judge_result(const Specimen& book, const Result& result, const Ids& required, Complaints& out) {
  const Ids all = united(book.truth.some_run, book.truth.no_run);
  Ids given;
  for (const Finding& finding : result.findings) given.insert(finding.id);
  compare_ids("`check`", given, required, united(all, book.truth.debatable), out);
  for (const Claim& claim : result.claims) {
    for (const std::string& id : all) {
      if (claim.status == Status::proved && is_about(id, claim.id))
        out.push_back("`check` proves the absence of " + id);
    }
  }
}

// An example fails if and only if it meets an error, so one without the witness's own error may still fail for another.
void paste_witnesses(const Specimen& book, const Result& result, Complaints& out) {
  Ids alarms;
  for (const auto& entry : book.truth.surveys) alarms = united(alarms, entry.second.seen.alarms);
  const bool harmless =
      std::all_of(alarms.begin(), alarms.end(), [](const auto& id) { return is_about(id, "no-chooser"); });
  for (const Finding& finding : result.findings) {
    if (!finding.witness) {
      if (book.truth.some_run.contains(finding.id) && !finding.comparison) out.push_back("no witness of " + finding.id);
      continue;
    }
    try {
      const bool fails = !run_examples(load_text(book.text + finding.witness->example)).findings.empty();
      const bool meets_error = alarms.contains(finding.id) && finding.level() == Level::error;
      if (meets_error && !fails) out.push_back("the example passes: " + finding.witness->example);
      if (harmless && fails && finding.level() != Level::error)
        out.push_back("the example fails: " + finding.witness->example);
    } catch (const InputError& error) {
      out.push_back(joined({"the example is refused:", error.what(), finding.witness->example}, " "));
    }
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

Complaints compare_fuzzer(const Specimen& book) {
  return for_each_task(book, few_runs, [&](const Task& task, Complaints& out) {
    judge("the fuzzer", book, task.scenario, fuzz(task), false, out);
  });
}

Complaints compare_z3(const Specimen& book) {
  return for_each_task(book, few_z3_steps, [&](const Task& task, Complaints& out) {
    const Evidence local = smt::settle_locally(task);
    judge("Z3 on single states", book, task.scenario, local, false, out);
    Evidence whole = smt::settle_whole_play(make_task(book.model, task.scenario, local, task.budget, task.control));
    merge(book.model, whole, local);
    judge("Z3 on the whole play", book, task.scenario, whole, false, out);
  });
}

Complaints compare_check(const Specimen& book, bool with_z3) {
  return guarded([&](Complaints& out) {
    const CheckSettings settings{.smt = with_z3, .effort = Effort::quick, .states = ample_states};
    Control one_job;
    const Result result = check_book(book.model, settings, one_job);
    const Truth& truth = book.truth;
    judge_result(book, result, truth.has_fault ? truth.some_run : united(truth.some_run, truth.no_run), out);
    paste_witnesses(book, result, out);
    Control two_jobs;
    two_jobs.jobs = 2;
    if (fingerprint(check_book(book.model, settings, two_jobs)) != fingerprint(result)) {
      out.emplace_back("two jobs give another result");
    }
  });
}

Complaints compare_partial_check(const Specimen& book, CheckSettings settings) {
  return guarded([&](Complaints& out) {
    Control control;
    settings.effort = Effort::quick;
    const Result result = check_book(book.model, settings, control);
    judge_result(book, result, {}, out);
    paste_witnesses(book, result, out);
  });
}

}  // namespace ruleproof::oracle
