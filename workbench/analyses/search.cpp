// Runs the three engines on a book's scenarios, in stages, cheapest first.
//
// The tasks of a stage, their budgets and their seeds depend only on what earlier stages found, and their evidence is
// merged in the order of the tasks. So the result is the same for any number of jobs.
#include <fmt/core.h>

#include <semaphore>
#include <set>

#include "model/evidence/part_task.h"
#include "model/flow/running_down.h"
#include "model/story/replay.h"
#include "platform/stop.h"
#include "properties/fuzz/fuzzer.h"
#include "solver/explore/explorer.h"
#include "solver/smt/smt.h"
#include "solver/units/units.h"
#include "workbench/analyses/analysis.h"

namespace ruleproof {
namespace {

class Search {
 public:
  explicit Search(const Checking& check)
      : inquiry_(check.inquiry),
        model_(check.model),
        settings_(check.settings),
        control_(check.control),
        begin_stage_(check.begin_stage),
        budgets_(budgets_for(settings_.effort)),
        parts_(model_),
        explorers_(control_.heavy_jobs()) {}

  void glance() {
    const Shares states = shares(Engine::explore, budgets_.states, settings_.states);
    for (const auto& [one, budget] : states) add_explorer(*one, std::min(budget, schedule::glance_states));
    run("looking at the smallest cases");
    if (settings_.runs) return;
    for (const auto& [one, budget] : shares(Engine::fuzz, budgets_.runs, {}))
      add_fuzzers(*one, std::min(budget, schedule::glance_runs));
    run("playing a few random runs");
  }

  void reason_locally() {
    plays_share_sightings_ = true;
    for (const auto& [one, budget] : shares(Engine::smt, budgets_.solver_steps, {}))
      add(*one, budget, {"single steps", smt::settle_locally});
    run("asking Z3 about single steps");
  }

  // Where plays have to share the budgets, each that the explorer finishes first leaves more of Z3's steps and of the
  // random runs to the others. Where they do not, Z3 goes first, as each probe that it closes speeds the explorer up.
  void visit_many_plays() {
    Shares states = shares(Engine::explore, budgets_.states, settings_.states);
    std::erase_if(states, [&](const auto& share) { return !inquiry_.entry(*share.first).is_play(); });
    std::set<flow::EntryId> plays;
    for (const auto& [one, budget] : states) plays.insert(one->scenario.entry);
    if (plays.size() <= schedule::plays_with_full_budget || settings_.runs || settings_.states) return;
    for (const auto& [one, budget] : states) add_explorer(*one, budget);
    visited_.insert(states.begin(), states.end());
    run("visiting every state");
  }

  // A few of the runs come first, so that the explorer can look on from those that do not end.
  void visit_and_fuzz() {
    const Shares runs = visited_.empty() ? shares(Engine::fuzz, budgets_.runs, settings_.runs) : Shares{};
    const auto first_runs = [&](std::uint64_t budget) {
      return settings_.runs ? std::min(budget, schedule::glance_runs) : 0;
    };
    for (const auto& [one, budget] : runs) add_fuzzers(*one, first_runs(budget));
    run("playing a few random runs");
    for (const auto& [one, budget] : shares(Engine::explore, budgets_.states, settings_.states))
      add_explorer(*one, states_worth_visiting(*one, budget));
    for (const auto& [one, budget] : runs)
      add_fuzzers(*one, (budget - first_runs(budget)) / (settings_.runs ? 1 : schedule::stages_with_runs));
    run("visiting every state and playing random runs");
  }

  // By now the runs have reached most of what can be reached, so little is spent on claims that are false.
  void follow_units() {
    if (!settings_.units || control_.stopped()) return;
    begin_stage_("following single units");
    const bool thorough = !settings_.first_finding;
    units::follow_units(inquiry_, {budgets_.unit_steps, thorough, thorough && settings_.lives}, control_);
  }

  void prove_the_rest() {
    for (const auto& [one, budget] : shares(Engine::smt, budgets_.solver_steps, {}))
      add(*one, budget, {"whole play", smt::settle_whole_play});
    if (!settings_.runs) {
      for (const auto& [one, budget] : shares(Engine::fuzz, budgets_.runs, {}))
        add_fuzzers(*one, budget / schedule::stages_with_runs);
    }
    // No run starts from a rejected set-up, so this is Z3's to answer whichever engines were chosen.
    for (Case& one : inquiry_.cases) add(one, budgets_.solver_steps, {"rejections", smt::settle_rejections});
    run("asking Z3 about whole plays");
  }

 private:
  using Shares = std::vector<std::pair<Case*, std::uint64_t>>;

  struct Job {
    Case* of;
    std::function<Evidence()> work;
  };

  // A cover probe that one case has reached is closed in all, unless each combination of readings counts by itself.
  std::vector<bool> open_probes(const Case& one, const Evidence& known) const {
    std::vector<bool> open = make_task(model_, one.scenario, known, 0, control_).open;
    for (const flow::ProbeId id : inquiry_.entry(one).probes) {
      if (!open[id.index] || model_.graph.probes[id].role == flow::Probe::Role::alarm || per_combination(id)) continue;
      open[id.index] = std::none_of(inquiry_.cases.begin(), inquiry_.cases.end(), [&](const Case& other) {
        return (plays_share_sightings_ || other.scenario.entry == one.scenario.entry) && other.evidence.sighted(id);
      });
    }
    return open;
  }

  // Steps and rules are the premises of `no-effect`.
  bool per_combination(flow::ProbeId id) const {
    const Kind kind = model_.graph.probes[id].kind;
    return kind == Kind::no_setup ||
           (!model_.book.ambiguities.empty() && (kind == Kind::impossible || kind == Kind::no_effect ||
                                                 kind == Kind::unreachable_step || kind == Kind::dead_rule));
  }

  bool needs(Engine engine, const Case& one) const {
    if (control_.stopped()) return false;
    if (!(engine == Engine::explore ? settings_.explore : engine == Engine::fuzz ? settings_.fuzz : settings_.smt))
      return false;
    if (engine != Engine::smt && has_open_reading(one.scenario)) return false;
    if (engine == Engine::fuzz && settings_.runs && inquiry_.entry(one).is_play()) return true;
    if (one.evidence.exhaustive) return false;
    if (engine == Engine::explore) return true;
    const std::vector<bool> open = open_probes(one, one.evidence);
    const bool looks_for_loops =
        engine == Engine::fuzz && settings_.explore && !flow::always_ends(model_.book, inquiry_.entry(one).play);
    return looks_for_loops || std::find(open.begin(), open.end(), true) != open.end();
  }

  // A case that has had its full budget is visited again only if it used less than half, and Z3 has since found set-ups
  // where the explorer's own were nearly all rejected. After a mere glance, more states or any lead will do.
  std::uint64_t states_worth_visiting(Case& one, std::uint64_t budget) const {
    const Evidence& known = one.evidence;
    if (const auto before = visited_.find(&one); before != visited_.end())
      return !known.setups.empty() && known.reach.states < before->second / 2 ? before->second : 0;
    return budget > schedule::glance_states || !known.unfinished.empty() || !known.setups.empty() ? budget : 0;
  }

  // A budget that the user gave is for each play. The effort's own is shared by the plays that are still open. A play's
  // readings share its part, but those of the only open play are themselves visited side by side.
  Shares shares(Engine engine, std::uint64_t for_book, std::optional<std::uint64_t> for_play) {
    std::map<flow::EntryId, std::vector<Case*>> open;
    for (Case& one : inquiry_.cases) {
      if (needs(engine, one)) open[one.scenario.entry].push_back(&one);
    }
    const bool by_readings = engine == Engine::explore && open.size() == 1 && open.begin()->second.size() > 1;
    const std::size_t parts = by_readings ? 1 : std::max(open.size(), schedule::plays_with_full_budget);
    const std::uint64_t budget = for_play.value_or(schedule::plays_with_full_budget * for_book / parts);
    Shares result;
    for (const auto& entry : open) {
      const std::vector<Case*>& cases = entry.second;
      for (std::size_t i = 0; i < cases.size(); ++i)
        result.emplace_back(cases[i], budget / cases.size() + (i < budget % cases.size() ? 1 : 0));
    }
    return result;
  }

  void add(Case& one, std::uint64_t budget, EngineCall engine, std::shared_ptr<const Evidence> known = {}) {
    if (budget == 0) return;
    const std::uint64_t seed = settings_.seed * schedule::seed_spacing + tasks_made_[one.scenario.entry]++;
    jobs_.push_back({&one, [this, &one, budget, seed, engine = std::move(engine), known = std::move(known)] {
                       const Evidence& so_far = known ? *known : one.evidence;
                       return run_on_part(
                           parts_, engine,
                           {model_, one.scenario, so_far, open_probes(one, so_far), budget, seed, control_});
                     }});
  }

  // The explorer is not told of the alarms that others have sighted, as its own witness will be the smallest.
  void add_explorer(Case& one, std::uint64_t budget) {
    auto known = std::make_shared<Evidence>(one.evidence);
    std::erase_if(known->sightings, [&](const auto& seen) {
      return model_.graph.probes[seen.first.probe].role == flow::Probe::Role::alarm &&
             seen.second.engine != Engine::explore;
    });
    std::erase_if(known->proofs,
                  [&](const auto& proof) { return one.evidence.sighted(proof.first) && !known->sighted(proof.first); });
    const auto in_its_turn = [this](const Task& task) {
      explorers_.acquire();
      const std::shared_ptr<void> release(nullptr, [this](void*) { explorers_.release(); });
      return explore(task);
    };
    add(one, budget, {"explorer", in_its_turn}, std::move(known));
  }

  // A task follows only its own leads, so it is cut up no more than it takes to keep two cores busy. A glance is after
  // what is common, and is not steered.
  void add_fuzzers(Case& one, std::uint64_t runs) {
    const bool glance = runs <= schedule::glance_runs;
    const auto readings =
        std::ranges::count(inquiry_.cases, one.scenario.entry, [](const Case& other) { return other.scenario.entry; });
    const std::uint64_t least = glance || readings > 1 ? 1 : schedule::plays_with_full_budget;
    const std::uint64_t tasks = std::clamp(runs / schedule::runs_in_a_task, least, schedule::most_tasks);
    const FuzzOptions options{settings_.runs.has_value(), !settings_.no_steering && !glance};
    const auto [every_run, steered] = options;
    const EngineCall fuzzer{fmt::format("fuzzer {} {}", every_run, steered),
                            [options](const Task& task) { return fuzz(task, options); }};
    for (std::uint64_t i = 0; i < tasks; ++i) add(one, runs / tasks + (i < runs % tasks ? 1 : 0), fuzzer);
  }

  void run(const char* activity) {
    if (!jobs_.empty()) begin_stage_(activity);
    std::vector<Evidence> found(jobs_.size());
    run_tasks(jobs_.size(), control_.jobs, [&](std::size_t i) {
      if (!control_.stopped()) run_stage(control_, Stage::searching, [&] { found[i] = jobs_[i].work(); });
    });
    for (std::size_t i = 0; i < jobs_.size(); ++i) merge(model_, jobs_[i].of->evidence, std::move(found[i]));
    jobs_.clear();
    share_with_open_readings();
  }

  // A case with open readings stands for all, so what is reached under one is reached there, and Z3 need not look.
  void share_with_open_readings() {
    for (Case& open : inquiry_.cases) {
      if (!has_open_reading(open.scenario)) continue;
      for (const Case& one : inquiry_.cases) {
        if (&one == &open || one.scenario.entry != open.scenario.entry) continue;
        for (const auto& seen : one.evidence.sightings) {
          if (model_.graph.probes[seen.first.probe].role != flow::Probe::Role::alarm)
            open.evidence.sightings.insert(seen);
        }
      }
    }
  }

  Inquiry& inquiry_;
  const Model& model_;
  const CheckSettings& settings_;
  Control& control_;
  const std::function<void(const char*)>& begin_stage_;
  Budgets budgets_;
  std::vector<Job> jobs_;
  flow::Parts parts_;
  std::map<flow::EntryId, std::uint64_t> tasks_made_;
  // Until the small plays have been visited whole, what they have reached is a matter of luck, which any edit changes.
  bool plays_share_sightings_ = false;
  // The budgets that `visit_many_plays` gave.
  std::map<Case*, std::uint64_t> visited_;
  std::counting_semaphore<> explorers_;
};

// A search that is cut short may sight an alarm under one reading and miss it under another by chance, which would pass
// for the reading's doing. So each witness is tried under the other readings.
void try_other_readings(Inquiry& inquiry, Control& control) {
  const Model& model = inquiry.model;
  std::map<std::pair<flow::EntryId, flow::Hit>, Sighting> alarms;
  for (const Case& one : inquiry.cases) {
    for (const auto& [hit, sighting] : one.evidence.sightings) {
      if (model.graph.probes[hit.probe].role == flow::Probe::Role::alarm)
        alarms.try_emplace({one.scenario.entry, hit}, sighting);
    }
  }
  run_tasks(inquiry.cases.size(), control.jobs, [&](std::size_t index) {
    Case& one = inquiry.cases[index];
    for (const auto& [key, sighting] : alarms) {
      const bool settled =
          one.evidence.sightings.contains(key.second) || one.evidence.proofs.contains(key.second.probe);
      if (key.first != one.scenario.entry || settled || has_open_reading(one.scenario) || control.stopped()) continue;
      Sighting moved = sighting;
      moved.witness.scenario = one.scenario;
      if (reaches(model, moved.witness, key.second)) one.evidence.sightings.emplace(key.second, std::move(moved));
    }
  });
}

// This comes last, since a visit to every state also finds the faults on which such a proof may lean.
void prove_that_plays_end(Inquiry& inquiry) {
  std::map<flow::EntryId, bool> ends;
  for (Case& one : inquiry.cases) {
    for (const Claim& claim : graph_claims(inquiry.model, inquiry.entry(one))) {
      if (claim.kind != Kind::endless && claim.kind != Kind::stall) continue;
      const auto answer = one.evidence.answers.find(claim.id);
      if (answer != one.evidence.answers.end() && (answer->second.whole || !answer->second.findings.empty())) continue;
      const auto [known, added] = ends.try_emplace(one.scenario.entry);
      if (added) known->second = flow::runs_down(inquiry.model.graph, inquiry.entry(one));
      if (known->second) one.evidence.answers[claim.id] = {Engine::flow, true};
    }
  }
}

}  // namespace

Result search_the_plays(const Checking& check) {
  Search search(check);
  for (const auto stage : {&Search::glance, &Search::visit_many_plays, &Search::reason_locally, &Search::visit_and_fuzz,
                           &Search::follow_units, &Search::prove_the_rest}) {
    (search.*stage)();
    if (check.enough()) return {};
  }
  try_other_readings(check.inquiry, check.control);
  prove_that_plays_end(check.inquiry);
  return {};
}

}  // namespace ruleproof
