#include "questions/asking/trial.h"

#include <algorithm>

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

// There is a task for each case. What they find is merged in that order.
void run_engine(Inquiry& inquiry, const std::vector<Task>& tasks, unsigned jobs,
                const std::function<Evidence(const Task&)>& engine) {
  std::vector<Evidence> found(tasks.size());
  run_tasks(tasks.size(), jobs, [&](std::size_t i) {
    const Task& task = tasks[i];
    if (task.budget > 0 && std::ranges::count(task.open, true) > 0 && !task.control.stopped()) found[i] = engine(task);
  });
  for (std::size_t i = 0; i < tasks.size(); ++i) merge(inquiry.model, inquiry.cases[i].evidence, std::move(found[i]));
}

}  // namespace

Trial::Trial(const Asking& asking, const Conjectures& conjectures, Allowance allowance) : asking_(asking) {
  if (conjectures.list().size() == 0) return;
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
  Inquiry inquiry(copy_, asking.selection);
  play_random_runs(inquiry, allowance.runs);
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

// Most conjectures fall in the first few runs of some play, and the other plays then need not look for them.
void Trial::play_random_runs(Inquiry& inquiry, std::uint64_t runs) const {
  constexpr std::uint64_t share_of_the_first_round = 8;
  const std::uint64_t each = runs / std::max<std::size_t>(inquiry.cases.size(), 1);
  for (const std::uint64_t budget : {each / share_of_the_first_round, each - each / share_of_the_first_round}) {
    std::vector<Task> tasks;
    tasks.reserve(inquiry.cases.size());
    for (const Case& one : inquiry.cases)
      tasks.push_back(task_for(inquiry, one, has_open_reading(one.scenario) ? 0 : budget, Want::witness));
    run_engine(inquiry, tasks, asking_.control.jobs, [](const Task& task) { return fuzz(task); });
  }
}

// The plays that have such a conjecture share half the states, each under the first of its readings.
void Trial::look_for_rare_runs(Inquiry& inquiry, std::uint64_t states) const {
  std::vector<Task> tasks;
  tasks.reserve(inquiry.cases.size());
  std::map<flow::EntryId, std::size_t> plays;
  for (const Case& one : inquiry.cases) {
    tasks.push_back(task_for(inquiry, one, 0, Want::rare_witness));
    if (!has_open_reading(one.scenario) && std::ranges::count(tasks.back().open, true) > 0)
      plays.emplace(one.scenario.entry, tasks.size() - 1);
  }
  for (const auto& play : plays) tasks[play.second].budget = states / 2 / plays.size();
  run_engine(inquiry, tasks, asking_.control.heavy_jobs(),
             [](const Task& task) { return explore(task, {.graph_questions = false}); });
}

void Trial::look_for_proofs(Inquiry& inquiry, Allowance allowance) const {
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
  std::vector<Task> visits;
  for (const Case& one : inquiry.cases) {
    const auto size = sizes.find(one.scenario);
    // A conjecture can keep more locals alive, or read what the play does not, and so tell more states apart.
    const bool affordable = size != sizes.end() && size->second <= largest;
    visits.push_back(task_for(inquiry, one, affordable ? 2 * size->second + 1'000 : 0, Want::proof));
  }
  run_engine(inquiry, visits, asking_.control.heavy_jobs(),
             [](const Task& task) { return explore(task, {.graph_questions = false}); });
  std::vector<Task> rest;
  rest.reserve(inquiry.cases.size());
  for (const Case& one : inquiry.cases)
    rest.push_back(task_for(inquiry, one, allowance.solver_steps / inquiry.cases.size(), Want::proof));
  run_engine(inquiry, rest, asking_.control.jobs, smt::settle_locally);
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
