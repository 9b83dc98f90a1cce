// Why no run reaches a place. The proof is made again with a switch on each condition, starting value and change, and
// switches are then turned off for as long as it still goes through.
#include "solver/smt/unreached.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "model/evidence/remembered.h"
#include "solver/smt/causes.h"
#include "solver/smt/invariants.h"
#include "solver/smt/options.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {

template <class Archive>
void serialize(Archive& archive, Cause& cause) {
  auto& [place, role, is_condition] = cause;
  archive(place, role, is_condition);
}

namespace {

class Reasoner {
 public:
  Reasoner(Session& session, const LoosenedPlay& play, const Scenario& scenario, flow::ProbeId probe,
           std::uint64_t depth)
      : session_(session),
        shape_(play.part.model.graph, play.part.model.graph.entries[scenario.entry], session.work),
        causes_(session.terms, play),
        solver_(session) {
    const Model& model = play.part.model;
    Terms& terms = session.terms;
    Slots setup = setup_slots(terms, model);
    causes_.relax_setup(setup);
    std::vector<bool> wanted(model.graph.probes.size());
    wanted[probe.index] = true;
    std::vector<Term> readings = reading_terms(terms, model.book, scenario.readings);
    readings.resize(scenario.readings.size());
    TermEvaluator evaluator(terms, session.work, model.graph, readings, wanted,
                            [&](std::size_t index) { return causes_.reading(index); });
    const WalkPlan plan{.depth = depth,
                        .counted = 2 * depth,
                        .unroll_units = depth > 0,
                        .until = probe == shape_.entry().started ? probe : flow::ProbeId(),
                        .relax_store = [&](flow::NodeId node, const flow::Store& store, Term value) {
                          return causes_.relax_store(node, store, value);
                        }};
    trace_ = walk_entry(terms, session.work, model.graph, shape_, evaluator, {always, setup}, plan);
    for (const Site& site : trace_.sites[probe]) goal_ = terms.either(goal_, site.when);
    if (solver_.check(with_goal(switches(causes_.list()))) == Possibility::impossible) return;
    // Guesses are about the conditions as they are written.
    while (readings.size() < model.book.ambiguities.size()) {
      readings.insert(readings.end(), {always, never});
    }
    invariants_.emplace(terms, solver_,
                        guess_invariants(session, model, shape_, readings, trace_, Guessing::relations));
  }

  std::optional<std::vector<Cause>> least_causes() {
    std::vector<Cause> causes = causes_.list();
    if (!enough(causes)) return {};
    // Those at the end are tried without first: a reason made of conditions alone is the easiest to follow.
    const auto values = std::ranges::stable_partition(causes, &Cause::is_condition);
    const std::size_t conditions = causes.size() - values.size();
    drop_spare(causes, conditions, causes.size());
    drop_spare(causes, 0, conditions);
    return causes;
  }

 private:
  std::vector<Term> switches(const std::vector<Cause>& causes) {
    std::vector<Term> flags;
    flags.reserve(causes.size());
    for (const Cause& cause : causes) flags.push_back(causes_.in_force(cause));
    return flags;
  }

  std::vector<Term> with_goal(std::vector<Term> conditions) const {
    conditions.push_back(goal_);
    return conditions;
  }

  bool enough(const std::vector<Cause>& causes) {
    std::vector<Term> given = switches(causes);
    if (invariants_) {
      const std::vector<Term> established = invariants_->establish(given, session_.work.left());
      given.insert(given.end(), established.begin(), established.end());
    }
    return solver_.check(with_goal(given)) == Possibility::impossible;
  }

  void drop_spare(std::vector<Cause>& causes, std::size_t first, std::size_t end) {
    if (first == end) return;
    std::vector<Cause> fewer = causes;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(first), fewer.begin() + static_cast<std::ptrdiff_t>(end));
    if (enough(fewer)) {
      causes = std::move(fewer);
    } else if (end - first > 1) {
      drop_spare(causes, (first + end) / 2, end);
      drop_spare(causes, first, (first + end) / 2);
    }
  }

  Session& session_;
  Shape shape_;
  Causes causes_;
  TermSolver solver_;
  Trace trace_;
  Term goal_ = never;
  std::optional<Invariants> invariants_;
};

bool holds_probe(const flow::Entry& entry, flow::ProbeId probe) {
  return std::binary_search(entry.probes.begin(), entry.probes.end(), probe);
}

// Lowering numbers some probes as it meets them, and it meets more of a loosened book.
flow::ProbeId same_probe(const flow::Graph& graph, const flow::Probe& probe) {
  for (const flow::ProbeId id : graph.probes.ids()) {
    const flow::Probe& other = graph.probes[id];
    if (std::tie(other.role, other.kind, other.subject, other.detail) ==
        std::tie(probe.role, probe.kind, probe.subject, probe.detail)) {
      return id;
    }
  }
  return {};
}

// One scenario for each entry, with a reading open wherever those given differ.
std::map<flow::EntryId, Scenario> merged_scenarios(const std::vector<Scenario>& scenarios) {
  std::map<flow::EntryId, Scenario> merged;
  for (const Scenario& scenario : scenarios) {
    std::vector<Value>& readings = merged.try_emplace(scenario.entry, scenario).first->second.readings;
    for (std::size_t index = 0; index < readings.size(); ++index) {
      if (readings[index] != scenario.readings[index]) readings[index] = Scenario::open;
    }
  }
  return merged;
}

using Reasons = std::set<std::pair<Span, std::string>>;

// A condition that fails all by itself does so for the ranges of what it reads, which lowering has already used.
void add_ranges(const typed::Book& book, typed::ExprId id, Reasons& reasons) {
  const typed::Expr& expr = book.exprs[id];
  if (expr.op == typed::Op::variable && expr.type.kind == TypeKind::integer) {
    const typed::Variable& variable = book.variables[expr.id<VariableId>()];
    reasons.emplace(variable.whole, role_of(variable, false));
  }
  for (const typed::ExprId arg : expr.args) add_ranges(book, arg, reasons);
}

// The causes, if they were found, and the steps that it took.
using Answer = std::pair<std::optional<std::vector<Cause>>, std::uint64_t>;

Answer causes_in(const LoosenedPlay& play, const std::vector<Value>& readings, flow::ProbeId probe, Control& control,
                 std::uint64_t budget) {
  const auto work = [&] {
    Session session(budget, control);
    std::optional<std::vector<Cause>> causes;
    for (const std::uint64_t depth : options::depths_for_a_reason) {
      const bool finished = session.work.within(session.work.left() / 2, [&] {
        causes = Reasoner(session, play, {flow::EntryId(0), readings}, probe, depth).least_causes();
      });
      // More passes would have to be written out in fewer steps.
      if (causes || (!finished && depth > 0)) break;
    }
    return Answer(std::move(causes), session.work.spent());
  };
  return remembered(control, play.part, "reasons", work, play.of_readings, play.of_nodes, play.of_variables, readings,
                    probe, budget);
}

// A play's budget does not depend on what the others have spent, so that an edit to one leaves their answers as they
// were. None is begun once they have spent as much together.
Reasons find_reasons(const LoosenedBook& book, const std::vector<Scenario>& scenarios, flow::ProbeId probe,
                     Control& control, std::uint64_t budget) {
  Reasons reasons;
  std::uint64_t spent = 0;
  for (const auto& [entry, scenario] : merged_scenarios(scenarios)) {
    if (!holds_probe(book.model.graph.entries[entry], probe)) continue;
    if (spent >= budget) return {};
    const LoosenedPlay play(book, entry);
    const auto [causes, steps] = causes_in(play, scenario.readings, play.part.probes.own(probe), control, budget);
    if (!causes) return {};
    spent += steps;
    for (const Cause& cause : *causes) reasons.emplace(play.places[cause.place].span, cause.role);
    if (causes->size() == 1 && causes->front().is_condition)
      add_ranges(book.model.book, play.places[causes->front().place].condition, reasons);
  }
  return reasons;
}

}  // namespace

const LoosenedBook* WhyUnreached::book() {
  const std::scoped_lock lock(mutex_);
  try {
    if (!book_ && !too_large_) book_.emplace(model_);
  } catch (const InputError&) {
    // With less to fold, the loosened book may pass a limit that the book itself keeps to.
    too_large_ = true;
  }
  return book_ ? &*book_ : nullptr;
}

std::vector<Related> WhyUnreached::operator()(const std::vector<Scenario>& scenarios, flow::ProbeId probe) {
  std::vector<Related> related;
  const LoosenedBook* loosened = control_.stopped() ? nullptr : book();
  if (loosened == nullptr) return related;
  const flow::ProbeId same = same_probe(loosened->model.graph, model_.graph.probes[probe]);
  const std::uint64_t budget = std::min(2 * budget_, options::most_steps_per_reason);
  for (const auto& [span, role] : find_reasons(*loosened, scenarios, same, control_, budget))
    related.push_back({model_.sources.locate(span), citation_at(model_, span), role, model_.sources.quote(span)});
  return related;
}

}  // namespace ruleproof::smt
