#include "questions/asking/trial.h"

#include <algorithm>
#include <numeric>

#include "model/flow/lowering.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "properties/fuzz/fuzzer.h"
#include "properties/shrink/shrinker.h"
#include "solver/explore/explorer.h"
#include "solver/smt/smt.h"

namespace ruleproof::questions {
namespace {

using Want = Conjectures::Want;

// The copy's story ends where the conjecture breaks, and tells of more than the book has. The book's own is cut after
// as many of the events that both have.
void end_alike(Story& story, const Story& in_copy) {
  const auto shared = [](const Event& event) {
    const auto hidden = [](const std::string& stage) { return stage.starts_with('?'); };
    return event.type <= Event::Type::change && std::ranges::none_of(event.within, hidden);
  };
  auto end = story.events.begin();
  for (auto left = std::ranges::count_if(in_copy.events, shared); left > 0 && end != story.events.end(); ++end)
    left -= shared(*end) ? 1 : 0;
  story.events.erase(end, story.events.end());
  Event& last = story.events.emplace_back(in_copy.events.back());
  last.text = last.english = "This is the moment that the question is about.";
  std::erase_if(last.within, [](const std::string& stage) { return stage.starts_with('?'); });
}

// The tasks are by the position of their case, and what they find is merged in that order.
void run_engine(Inquiry& inquiry, const std::map<std::size_t, Task>& tasks, unsigned jobs,
                const std::function<Evidence(const Task&)>& engine) {
  std::vector<std::pair<std::size_t, const Task*>> due;
  for (const auto& [position, task] : tasks) {
    if (task.budget > 0 && std::ranges::count(task.open, true) > 0) due.emplace_back(position, &task);
  }
  std::vector<Evidence> found(due.size());
  run_tasks(due.size(), jobs, [&](std::size_t i) {
    if (!due[i].second->control.stopped()) found[i] = engine(*due[i].second);
  });
  for (std::size_t i = 0; i < due.size(); ++i)
    merge(inquiry.model, inquiry.cases[due[i].first].evidence, std::move(found[i]));
}

// Under tight assumptions it takes longer to find a set-up than to play it, and the check has found some already.
void lend_setups(const Inquiry& check, Inquiry& trial) {
  constexpr std::size_t most_lent = 4;
  for (Case& one : trial.cases) {
    const auto same = std::ranges::find(check.cases, one.scenario, &Case::scenario);
    if (same == check.cases.end() || trial.entry(one).assumptions.empty()) continue;
    std::set<std::vector<Value>> lent;
    for (const auto& [hit, sighting] : same->evidence.sightings) {
      if (lent.size() < most_lent) lent.insert(sighting.witness.setup.cells);
    }
    for (const std::vector<Value>& cells : lent) one.evidence.setups.push_back({cells});
  }
}

Evidence visit_every_state(const Task& task) { return explore(task, {.graph_questions = false}); }

}  // namespace

Trial::Trial(const Asking& asking, const Conjectures& conjectures, Allowance allowance, bool witnesses)
    : asking_(asking) {
  if (conjectures.list().empty()) return;
  copy_ = {asking.model.sources, conjectures.finished(), {}, asking.model.vocabulary};
  try {
    copy_.graph = flow::Lowering(copy_.sources, copy_.book).lower();
  } catch (const InputError&) {
    // The conjectures took the book past a limit, so none is settled and nothing is asked about them.
    return;
  }
  std::map<std::string, ConjectureId> by_claim;
  for (const ConjectureId id : conjectures.list().ids()) {
    by_claim[conjectures.list()[id].claim_id] = id;
    wants_[id] = conjectures.list()[id].want;
  }
  for (const flow::ProbeId probe : copy_.graph.probes.ids()) {
    const auto found = by_claim.find(flow::claim_id(copy_.graph.probes[probe]));
    if (found != by_claim.end() && copy_.graph.probes[probe].role == flow::Probe::Role::alarm)
      conjectures_[probe] = found->second;
  }
  for (const auto& [probe, id] : conjectures_) {
    if (!witnesses) copy_.graph.probes[probe].role = flow::Probe::Role::premise;
  }

  Inquiry inquiry(copy_, asking.selection);
  lend_setups(asking.inquiry, inquiry);
  play_random_runs(inquiry, allowance.runs);
  if (!witnesses) {
    for (const Case& one : inquiry.cases) {
      for (const auto& seen : one.evidence.sightings) alarms_.try_emplace(conjectures_.at(seen.first.probe));
    }
    return;
  }
  const auto is_wanted = [&](Want want) {
    return std::ranges::count(conjectures.list(), want, &Conjectures::Conjecture::want) > 0;
  };
  if (is_wanted(Want::rare_witness)) look_for_rare_runs(inquiry, allowance.states);
  if (is_wanted(Want::proof)) look_for_proofs(inquiry, allowance);
  Verdicts verdicts = judge(inquiry);
  for (Claim& claim : verdicts.claims) {
    const auto found = by_claim.find(claim.id);
    if (found != by_claim.end() && can_prove(asking)) claims_[found->second] = std::move(claim);
  }
  for (const Alarm& alarm : verdicts.alarms) {
    const auto found = conjectures_.find(alarm.hit.probe);
    if (found == conjectures_.end()) continue;
    Alarm& kept = alarms_.try_emplace(found->second, alarm).first->second;
    if (smaller(copy_, alarm.sighting.witness, kept.sighting.witness)) kept = alarm;
  }
}

// One run that breaks a conjecture is enough, in whichever play.
Task Trial::task_for(const Inquiry& inquiry, const Case& one, std::uint64_t budget, Want least) const {
  Task task = make_task(copy_, one.scenario, one.evidence, budget, asking_.control);
  task.seed = asking_.seed + one.evidence.reach.runs;
  std::vector<bool> open(task.open.size());
  for (const auto& entry : conjectures_) {
    const auto sighted = [&entry](const Case& other) { return other.evidence.sighted(entry.first); };
    open[entry.first.index] = task.open[entry.first.index] && wants_.at(entry.second) >= least &&
                              std::ranges::none_of(inquiry.cases, sighted);
  }
  task.open = std::move(open);
  return task;
}

// Most conjectures fall in the first few runs of some play, and the other plays then need not look for them. Each round
// compiles every play again, which takes as long as dozens of runs.
void Trial::play_random_runs(Inquiry& inquiry, std::uint64_t runs) const {
  constexpr std::uint64_t share_of_the_first_round = 8;
  constexpr std::uint64_t fewest_runs_of_a_round = 30;
  const std::uint64_t each = runs / std::max<std::size_t>(inquiry.cases.size(), 1);
  const std::uint64_t first =
      each / share_of_the_first_round < fewest_runs_of_a_round ? 0 : each / share_of_the_first_round;
  for (const std::uint64_t budget : {first, each - first}) {
    std::map<std::size_t, Task> tasks;
    for (const Case& one : inquiry.cases)
      tasks.emplace(tasks.size(), task_for(inquiry, one, has_open_reading(one.scenario) ? 0 : budget, Want::witness));
    run_engine(inquiry, tasks, asking_.control.jobs, [](const Task& task) { return fuzz(task); });
  }
}

// The plays that have such a conjecture share half the states, each under the first of its readings.
void Trial::look_for_rare_runs(Inquiry& inquiry, std::uint64_t states) const {
  std::map<std::size_t, Task> tasks;
  std::set<flow::EntryId> plays;
  for (std::size_t i = 0; i < inquiry.cases.size(); ++i) {
    const Case& one = inquiry.cases[i];
    Task task = task_for(inquiry, one, 0, Want::rare_witness);
    if (!has_open_reading(one.scenario) && std::ranges::count(task.open, true) > 0 &&
        plays.insert(one.scenario.entry).second)
      tasks.emplace(i, std::move(task));
  }
  for (auto& entry : tasks) entry.second.budget = states / 2 / tasks.size();
  run_engine(inquiry, tasks, asking_.control.heavy_jobs(), visit_every_state);
}

void Trial::look_for_proofs(Inquiry& inquiry, Allowance allowance) {
  std::map<Scenario, std::uint64_t> sizes;
  std::vector<std::uint64_t> ascending;
  for (const Case& checked : asking_.inquiry.cases) {
    if (checked.evidence.exhaustive) ascending.push_back(sizes[checked.scenario] = checked.evidence.reach.states);
  }
  std::sort(ascending.begin(), ascending.end());
  std::uint64_t largest = 0;
  for (std::uint64_t total = 0; const std::uint64_t size : ascending) {
    if ((total += size) <= allowance.states) largest = size;
  }
  std::vector<std::uint64_t> visits;
  for (const Case& one : inquiry.cases) {
    const auto size = sizes.find(one.scenario);
    // A conjecture can keep more locals alive, or read what the play does not, and so tell more states apart.
    visits.push_back(size != sizes.end() && size->second <= largest ? 2 * size->second + 1'000 : 0);
  }
  // A proof must hold in every case, so a conjecture is given up at the first in which it is not had. The cases go in
  // growing batches, those first that Z3 alone must settle, and of them the longest plays.
  std::vector<std::size_t> order(inquiry.cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
    const flow::Entry& entry = inquiry.entry(inquiry.cases[i]);
    return std::pair(visits[i] == 0, entry.last.index - entry.start.index);
  });
  for (std::size_t done = 0; done < order.size(); done = 2 * done + 1) {
    const std::span<const std::size_t> batch = std::span(order).subspan(done, std::min(done + 1, order.size() - done));
    std::map<std::size_t, Task> tasks;
    for (const std::size_t i : batch) tasks.emplace(i, task_for(inquiry, inquiry.cases[i], visits[i], Want::proof));
    run_engine(inquiry, tasks, asking_.control.heavy_jobs(), visit_every_state);
    tasks.clear();
    const std::uint64_t steps = allowance.solver_steps / order.size();
    for (const std::size_t i : batch) tasks.emplace(i, task_for(inquiry, inquiry.cases[i], steps, Want::proof));
    run_engine(inquiry, tasks, asking_.control.jobs, smt::settle_locally);
    for (const std::size_t i : batch) {
      const std::vector<bool> open = task_for(inquiry, inquiry.cases[i], 0, Want::proof).open;
      for (const auto& [probe, id] : conjectures_) {
        if (open[probe.index] && inquiry.proof(inquiry.cases[i], probe) == nullptr) wants_[id] = Want::witness;
      }
    }
  }
}

bool Trial::simpler(ConjectureId a, ConjectureId b) const {
  return smaller(copy_, alarms_.at(a).sighting.witness, alarms_.at(b).sighting.witness);
}

const Claim* Trial::claim(ConjectureId id) const {
  const auto found = claims_.find(id);
  const bool stands =
      found != claims_.end() && (found->second.status() == Status::proved || found->second.status() == Status::tested);
  return stands ? &found->second : nullptr;
}

bool Trial::proved(ConjectureId id) const {
  const Claim* found = claim(id);
  return found != nullptr && found->status() == Status::proved && found->assuming.empty();
}

void Trial::add_witness(Finding& question, ConjectureId id) const {
  const Alarm& alarm = alarms_.at(id);
  const Witness witness = shrink(copy_, alarm.sighting.witness, alarm.hit, asking_.seed, asking_.control);
  question.witness = replay(asking_.model, witness, question.id).story;
  end_alike(*question.witness, replay(copy_, witness, question.id, alarm.hit).story);
  question.engine = alarm.sighting.engine;
}

void Trial::add_proof(Finding& question, ConjectureId id) const {
  question.proof = claims_.at(id).scope;
  question.engine = claims_.at(id).engine;
}

}  // namespace ruleproof::questions
