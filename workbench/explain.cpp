// Alarms are taken in rounds, one of each probe in a round, so that a flood from one cause holds up no other finding.
#include "workbench/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "platform/stop.h"
#include "properties/shrink/shrinker.h"
#include "solver/smt/smt.h"
#include "solver/smt/unreached.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

// Reports sum up those beyond these, which are therefore not shrunk, and told briefly.
constexpr std::size_t told_whole_of_a_probe = 50;
constexpr std::size_t told_whole_of_a_kind = 200;
constexpr std::size_t events_of_a_brief_story = 20;
// A thousand rules that all clash have half a million pairs. This many can still be written out in a moment.
constexpr std::size_t most_findings_of_a_probe = 10'000;
// These may use the time that is kept for the reports, which would say little without them.
constexpr std::size_t urgent_findings = 3;
// Each reason takes as long as Z3 does on the whole book, so the time for all would grow as the square of its size.
constexpr std::size_t most_given_reasons = 40;
// The alarms of a flood come under a few combinations of readings, and each program can take megabytes.
constexpr std::size_t most_programs_kept = 8;

struct Turn {
  std::size_t alarm = 0;
  std::size_t round = 0;
  bool brief = false;
};

std::vector<Turn> turns_of(const Model& model, const std::vector<Alarm>& alarms) {
  std::map<flow::ProbeId, std::size_t> of_probe;
  std::vector<Turn> turns;
  for (std::size_t at = 0; at < alarms.size(); ++at) {
    const std::size_t round = of_probe[alarms[at].hit.probe]++;
    if (round < most_findings_of_a_probe) turns.push_back({at, round});
  }
  std::ranges::stable_sort(turns, {}, &Turn::round);
  std::map<Kind, std::size_t> of_kind;
  for (Turn& turn : turns) {
    const Kind kind = model.graph.probes[alarms[turn.alarm].hit.probe].kind;
    turn.brief = turn.round >= told_whole_of_a_probe || of_kind[kind]++ >= told_whole_of_a_kind;
  }
  return turns;
}

// The explorer's witnesses are the smallest already.
void shrink_witness(const Model& model, Alarm& alarm, const CheckSettings& settings, Control& control) {
  if (alarm.sighting.engine == Engine::explore || settings.first_finding || control.stopped()) return;
  run_stage(control, Stage::searching,
            [&] { alarm.sighting.witness = shrink(model, alarm.sighting.witness, alarm.hit, settings.seed, control); });
}

class Explainer {
 public:
  Explainer(const Model& model, const CheckSettings& settings, Control& control)
      : model_(model),
        settings_(settings),
        control_(control),
        why_unreached_(model, control, budgets_for(settings.effort).solver_steps) {}

  std::unique_ptr<Finding> finding_of(Alarm& alarm, bool brief, bool urgent) {
    if (!brief) shrink_witness(model_, alarm, settings_, control_);
    const NarrationOptions briefly{.most_events = events_of_a_brief_story, .most_other_defects = 0};
    std::unique_ptr<Finding> finding;
    run_stage(control_, urgent ? Stage::reporting : Stage::explaining, [&] {
      const Program program = program_for(alarm.sighting.witness.scenario);
      finding =
          std::make_unique<Finding>(replayed_finding(model_, alarm, program, brief ? briefly : NarrationOptions{}));
    });
    if (finding && finding->kind == Kind::gap && (settings_.smt || settings_.describe_gaps)) {
      ask_z3([&] {
        finding->uncovered =
            smt::uncovered_situations(model_, alarm.sighting.witness, alarm.hit, control_, finding.get());
      });
    }
    return finding;
  }

  void add_reasons(Unreached& found) {
    if (settings_.smt && settings_.reasons_for_unreached)
      ask_z3([&] { append(found.finding.related, why_unreached_(found.scenarios, found.probe)); });
  }

 private:
  void ask_z3(const std::function<void()>& question) const {
    if (!settings_.first_finding && !control_.stopped()) run_stage(control_, Stage::searching, question);
  }

  Program program_for(const Scenario& scenario) {
    std::unique_lock lock(mutex_);
    if (const auto kept = programs_.find(scenario); kept != programs_.end()) return kept->second;
    lock.unlock();
    Program program = Narration::compile(model_, scenario);
    lock.lock();
    if (programs_.size() < most_programs_kept) programs_.emplace(scenario, program);
    return program;
  }

  const Model& model_;
  const CheckSettings& settings_;
  Control& control_;
  smt::WhyUnreached why_unreached_;
  std::mutex mutex_;
  std::map<Scenario, Program> programs_;
};

void leave_unreplayed_open(const Model& model, Verdicts& verdicts,
                           const std::vector<std::unique_ptr<Finding>>& findings, Result& result) {
  // By probe and then by claim: how many of its alarms were replayed, and how many were not.
  std::map<flow::ProbeId, std::pair<std::size_t, std::size_t>> of_probe;
  for (std::size_t at = 0; at < findings.size(); ++at) {
    auto& [replayed, left] = of_probe[verdicts.alarms[at].hit.probe];
    ++(findings[at] ? replayed : left);
  }
  std::map<std::string, std::pair<std::size_t, std::size_t>> of_claim;
  std::size_t all_left = 0;
  for (const auto& [probe, counts] : of_probe) {
    auto& [replayed, left] = of_claim[flow::claim_id(model.graph.probes[probe])];
    replayed += counts.first;
    left += counts.second;
    all_left += counts.second;
  }
  if (all_left == 0) return;
  for (Claim& claim : verdicts.claims) {
    const auto counts = of_claim.find(claim.id);
    if (counts == of_claim.end() || counts->second.second == 0) continue;
    claim.complete = false;
    if (counts->second.first > 0) continue;
    claim.scope = {Fact::not_replayed};
  }
  result.notices.push_back(
      fmt::format("{} sighted but not replayed, and so not listed. Mend the others and check again.",
                  counted(all_left, "more defect was", "more defects were")));
}

}  // namespace

Finding shrink_and_replay(const Model& model, Alarm& alarm, const CheckSettings& settings, Control& control) {
  shrink_witness(model, alarm, settings, control);
  return replayed_finding(model, alarm, Narration::compile(model, alarm.sighting.witness.scenario), {});
}

void explain_verdicts(const Model& model, Verdicts verdicts, const CheckSettings& settings, Control& control,
                      Result& result) {
  Explainer explainer(model, settings, control);
  const std::vector<Turn> turns = turns_of(model, verdicts.alarms);
  std::vector<std::unique_ptr<Finding>> findings(verdicts.alarms.size());
  const std::size_t count = turns.size() + std::min(verdicts.unreached.size(), most_given_reasons);
  if (verdicts.unreached.size() > most_given_reasons && settings.smt && settings.reasons_for_unreached)
    result.notices.push_back(
        fmt::format("Reasons were sought for the first {} things that no run reaches.", most_given_reasons));
  run_tasks(count + (settings.for_page ? 1 : 0), control.jobs, [&](std::size_t task) {
    if (task < turns.size()) {
      const Turn& turn = turns[task];
      findings[turn.alarm] = explainer.finding_of(verdicts.alarms[turn.alarm], turn.brief, task < urgent_findings);
    } else if (task < count) {
      explainer.add_reasons(verdicts.unreached[task - turns.size()]);
    } else {
      run_stage(control, Stage::searching,
                [&] { result.books.back().decision_tables = smt::decision_tables(model, control); });
    }
  });
  leave_unreplayed_open(model, verdicts, findings, result);
  for (std::unique_ptr<Finding>& finding : findings) {
    if (finding) result.findings.push_back(std::move(*finding));
    finding.reset();
  }
  for (Unreached& found : verdicts.unreached) result.findings.push_back(std::move(found.finding));
  append(result.findings, std::move(verdicts.findings));
  append(result.claims, std::move(verdicts.claims));
}

}  // namespace ruleproof
