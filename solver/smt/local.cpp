// The first stage. Each loop is passed once, from a state in which all that it writes may hold anything, so every run
// is among the paths, and a probe that no path reaches is proved. A path that does reach one means nothing.
#include <algorithm>
#include <random>
#include <utility>

#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "solver/smt/methods.h"
#include "solver/smt/options.h"
#include "solver/smt/smt.h"

namespace ruleproof::smt {
namespace {

// Returns the work that it took.
std::uint64_t play_at_random(Machine& machine, const Setup& setup, std::mt19937_64& random) {
  const std::uint64_t before = machine.work();
  std::uint64_t moves = 0;
  bool first = true;
  const auto goes_on = [&](Stop stop) {
    if (!std::exchange(first, false)) moves += 1 + machine.option_count();
    return stop != Stop::loop && machine.work() - before + moves < options::work_of_a_trial_run;
  };
  const auto roll = [&] {
    const Totals possible = totals(pool_of(machine));
    return RollAnswer(possible[random() % possible.size()]);
  };
  drive(machine, machine.start(setup.cells), goes_on, roll,
        [&] { return ChoiceAnswer(machine.option(random() % machine.option_count())); });
  return machine.work() - before + moves;
}

// Most probes are reached by almost any run. A few random runs show which, and spare Z3 from trying to prove them.
void drop_easy_probes(Prover& prover, std::set<flow::ProbeId>& doubtful) {
  Work& work = prover.session.work;
  Scenario scenario = prover.task.scenario;
  std::replace(scenario.readings.begin(), scenario.readings.end(), Scenario::open, Value{0});
  Machine machine(Program(prover.model, scenario));
  machine.loop_limit = machine.work_limit = options::work_of_a_trial_run;
  Draws draws = draw_setups(prover, machine);
  if (draws.admitted.size() * options::rarely_admitted < draws.tried && !has_open_reading(prover.task.scenario)) {
    work.within(work.left() / 2, [&] { supply_setups(prover); });
    draws.admitted.insert(draws.admitted.end(), prover.evidence.setups.begin(), prover.evidence.setups.end());
  }
  std::mt19937_64 random(prover.task.seed);
  std::uint64_t total = 0;
  for (std::size_t run = 0; run < options::trial_runs && !draws.admitted.empty() && !doubtful.empty(); ++run) {
    const std::uint64_t done = play_at_random(machine, draws.admitted[run % draws.admitted.size()], random);
    for (const flow::Hit hit : machine.new_hits) {
      if (!prover.sighted(hit)) doubtful.erase(hit.probe);
    }
    machine.new_hits.clear();
    work.spend(done / options::scanned_per_step);
    total += done;
    if (total > options::work_of_all_trial_runs) return;
  }
}

// Whether a probe is reached depends little on how many units there are, so few are tried first.
void search_without_loops(Prover& prover, bool assumptions_only) {
  const Value most = spare_units(prover.model.book);
  for (Value spare = std::min<Value>(most, 2); !prover.open().empty(); spare = std::min(most, spare * 4)) {
    search_within(prover, {.spare = spare, .assumptions_only = assumptions_only});
    if (spare == most) return;
  }
}

void sift_paths(Prover& prover, const std::set<flow::ProbeId>& probes, const WalkPlan& plan, Value spare,
                const Sift& how) {
  if (probes.empty()) return;
  const EncodedEntry encoding = prover.encode(probes, plan, spare);
  TermSolver solver(prover.session);
  sift(prover.session.terms, solver, prover.goals(encoding.trace, probes), how);
}

// Leaves the goals that none of some random values of the variables meet.
void drop_easy_goals(Session& session, std::vector<Goal>& goals) {
  std::mt19937_64 random(1);
  for (std::size_t attempt = 0; attempt < options::random_states; ++attempt) {
    std::vector<Term> roots;
    roots.reserve(goals.size());
    for (const Goal& goal : goals) roots.push_back(goal.term);
    std::vector<bool> seen;
    const std::vector<Term> parts = session.terms.below(roots, seen);
    session.work.spend(parts.size() / options::scanned_per_step);
    Valuation values(session.terms);
    for (const Term part : parts) {
      const TermNode& node = session.terms[part];
      if (node.op != TermNode::Op::variable) continue;
      // An enum's later values need several flags in a row.
      const std::uint64_t drawn = node.boolean ? static_cast<std::uint64_t>(random() % 4 <= attempt % 3) : random();
      values.set(part, static_cast<Value>(static_cast<std::uint64_t>(node.range.lo) + drawn % node.range.size()));
    }
    std::erase_if(goals, [&](const Goal& goal) { return values.holds(goal.term); });
  }
}

// In a long play, most proofs need no more than the step that they are about, and each is then a small question.
void prove_step_by_step(Prover& prover, std::set<flow::ProbeId>& probes, WalkPlan plan,
                        const std::function<void(const Goal&)>& on_impossible) {
  Session& session = prover.session;
  plan.step_by_step = true;
  std::vector<Goal> goals = prover.goals(prover.encode(probes, plan, INT32_MAX, session.terms.flag()).trace, probes);
  session.work.within(session.work.left() / 3, [&] { drop_easy_goals(session, goals); });
  std::vector<std::pair<std::size_t, std::size_t>> by_size;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    std::vector<bool> seen;
    by_size.emplace_back(session.terms.below({&goals[index].term, 1}, seen).size(), index);
    session.work.spend(by_size.back().first / options::scanned_per_step);
  }
  std::sort(by_size.begin(), by_size.end());
  for (const auto& sized : by_size) {
    const Goal& goal = goals[sized.second];
    if (TermSolver(session).check({goal.term}, options::steps_per_small_question) != Possibility::impossible) continue;
    on_impossible(goal);
    probes.erase(goal.probe);
  }
}

// A path with few units is far easier to find, and is a path all the same. What has none is likely to be proved.
void prove_unreached(Prover& prover, std::set<flow::ProbeId> probes, const WalkPlan& plan,
                     const std::function<void(const Goal&)>& on_impossible) {
  Work& work = prover.session.work;
  const auto steps = [&] { return std::min(options::steps_per_question, work.left() / 3); };
  const auto drop = [&](const Goal& goal) {
    probes.erase(goal.probe);
    return Term();
  };
  if (!probes.empty() && prover.shape().node_count() > options::nodes_of_a_long_play) {
    work.within(work.left() / 3 * 2, [&] { prove_step_by_step(prover, probes, plan, on_impossible); });
  }
  if (spare_units(prover.model.book) > options::few_spare_units) {
    work.within(work.left() / 2,
                [&] { sift_paths(prover, probes, plan, options::few_spare_units, {.steps = steps(), .renew = drop}); });
  }
  sift_paths(prover, probes, plan, INT32_MAX, {.steps = steps(), .on_impossible = on_impossible});
}

void prove_past_faults(Prover& prover) {
  std::set<flow::ProbeId> behind = prover.behind_faults();
  std::erase_if(behind, [&](flow::ProbeId probe) { return !prover.evidence.proofs.contains(probe); });
  prove_unreached(prover, behind, {.past_faults = true},
                  [&](const Goal& goal) { prover.evidence.proofs.at(goal.probe).past_faults = true; });
}

}  // namespace

Evidence settle_locally(const Task& task) {
  Prover prover(task);
  Work& work = prover.session.work;
  const bool play = prover.entry.is_play();
  work.within(work.left() / (play ? 8 : 1), [&] { search_without_loops(prover, play); });
  std::set<flow::ProbeId> doubtful = prover.open();
  if (play) work.within(work.left() / 8, [&] { drop_easy_probes(prover, doubtful); });
  work.within(work.left() / 4 * 3, [&] {
    prove_unreached(prover, doubtful, {}, [&](const Goal& goal) { prover.prove(goal.probe, Fact::every_state); });
  });
  work.within(work.left(), [&] { prove_past_faults(prover); });
  return prover.finish();
}

}  // namespace ruleproof::smt
