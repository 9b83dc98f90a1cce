// A ban that is only ever asked in an `assume` does its work on the set-ups that it rejects, from which no run starts.
// So the assumptions are evaluated by themselves, on every set-up that the types allow. Those that ask no ruling must
// hold, as no rule has a say in them. The others need not, or two that reject the same set-ups would hide each other.
#include <algorithm>

#include "model/machine/machine.h"
#include "solver/smt/smt.h"
#include "solver/smt/solver.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

class Rejections {
 public:
  Rejections(Session& session, const Task& task, const std::set<flow::ProbeId>& probes)
      : model_(task.model),
        id_(task.scenario.entry),
        entry_(model_.graph.entries[id_]),
        setup_(setup_slots(session.terms, model_)),
        readings_(reading_terms(session.terms, model_.book, task.scenario.readings)),
        solver_(session) {
    std::vector<bool> wanted(model_.graph.probes.size());
    for (const flow::ProbeId probe : probes) wanted[probe.index] = true;
    TermEvaluator evaluator(session.terms, session.work, model_.graph, readings_, wanted);
    for (std::size_t index = 0; index < entry_.assumptions.size(); ++index) {
      const flow::ExprId noting = entry_.noting_assumptions[index];
      if (rule_probes(model_.graph, {&noting, 1}).empty())
        solver_.require(evaluator.holds(entry_.assumptions[index], setup_));
      for (const Reached& note : evaluator.evaluate(noting, setup_).effects.notes) {
        Term& when = reached_.try_emplace(note.probe, never).first->second;
        when = session.terms.either(when, note.when);
      }
    }
  }

  // Nothing if Z3 cannot tell, or the machine does not confirm its set-up.
  std::optional<bool> reach(flow::ProbeId probe) {
    const Possibility outcome = solver_.check({reached_.contains(probe) ? reached_.at(probe) : never});
    if (outcome == Possibility::impossible) return false;
    return outcome == Possibility::possible && confirms(probe) ? std::optional(true) : std::nullopt;
  }

 private:
  bool confirms(flow::ProbeId probe) const {
    Scenario scenario{id_};
    for (const Term reading : readings_) scenario.readings.push_back(solver_.example()(reading));
    Machine machine(Program(model_, scenario, {.roots = entry_.noting_assumptions, .roots_only = true}));
    std::ranges::copy(setup_of(model_.book, setup_, solver_.example()).cells, machine.slots().begin());
    for (const flow::ExprId assumption : entry_.noting_assumptions) machine.evaluate(assumption);
    return std::ranges::count(machine.new_hits, flow::Hit{probe}) > 0;
  }

  const Model& model_;
  flow::EntryId id_;
  const flow::Entry& entry_;
  Slots setup_;
  std::vector<Term> readings_;
  TermSolver solver_;
  std::map<flow::ProbeId, Term> reached_;
};

}  // namespace

Evidence settle_rejections(const Task& task) {
  const flow::Graph& graph = task.model.graph;
  std::set<flow::ProbeId> probes = rule_probes(graph, graph.entries[task.scenario.entry].noting_assumptions);
  std::erase_if(probes, [&](flow::ProbeId probe) { return task.known.sighted(probe); });
  Evidence evidence;
  if (probes.empty()) return evidence;
  Session session(task.budget, task.control);
  session.work.within(task.budget, [&] {
    Rejections rejections(session, task, probes);
    for (const flow::ProbeId probe : probes) {
      if (const std::optional<bool> reached = rejections.reach(probe)) evidence.in_assumptions[probe] = *reached;
    }
  });
  evidence.reach.solver_timed_out = session.work.timed_out;
  return evidence;
}

}  // namespace ruleproof::smt
