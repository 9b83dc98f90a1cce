// Why no run reaches a place. The proof is made again with a switch on each condition, starting value and change, and
// switches are then turned off for as long as it still goes through.
#include <algorithm>
#include <set>
#include <tuple>

#include "solver/smt/causes.h"
#include "solver/smt/invariants.h"
#include "solver/smt/options.h"
#include "solver/smt/smt.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

class Reasoner {
 public:
  Reasoner(Session& session, const LoosenedBook& book, const Scenario& scenario, flow::ProbeId probe,
           std::uint64_t depth)
      : session_(session),
        shape_(book.model.graph, book.model.graph.entries[scenario.entry], session.work),
        causes_(session.terms, book),
        solver_(session) {
    const Model& model = book.model;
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
                        .relax_store = [&](const flow::Node& node, const flow::Store& store, Term value) {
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
    const auto values = std::stable_partition(causes.begin(), causes.end(),
                                              [](const Cause& cause) { return static_cast<bool>(cause.condition); });
    const auto conditions = static_cast<std::size_t>(values - causes.begin());
    drop_spare(causes, conditions, causes.size());
    drop_spare(causes, 0, conditions);
    return causes;
  }

 private:
  static std::vector<Term> switches(const std::vector<Cause>& causes) {
    std::vector<Term> flags;
    flags.reserve(causes.size());
    for (const Cause& cause : causes) flags.push_back(cause.in_force);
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

Reasons find_reasons(const LoosenedBook& book, const std::vector<Scenario>& scenarios, flow::ProbeId probe,
                     Control& control, std::uint64_t budget) {
  Session session(std::min(2 * budget, options::most_steps_per_reason), control);
  Reasons reasons;
  for (const auto& merged : merged_scenarios(scenarios)) {
    if (!holds_probe(book.model.graph.entries[merged.first], probe)) continue;
    std::optional<std::vector<Cause>> causes;
    for (const std::uint64_t depth : options::depths_for_a_reason) {
      if (causes) break;
      session.work.within(session.work.left() / 2,
                          [&] { causes = Reasoner(session, book, merged.second, probe, depth).least_causes(); });
    }
    if (!causes) return {};
    for (const Cause& cause : *causes) reasons.emplace(cause.span, cause.role);
    if (causes->size() == 1 && causes->front().condition)
      add_ranges(book.model.book, causes->front().condition, reasons);
  }
  return reasons;
}

}  // namespace

std::vector<Related> why_unreached(const Model& model, const std::vector<Scenario>& scenarios, flow::ProbeId probe,
                                   Control& control, std::uint64_t budget) {
  std::vector<Related> related;
  if (control.stopped()) return related;
  try {
    const LoosenedBook book(model);
    const flow::ProbeId same = same_probe(book.model.graph, model.graph.probes[probe]);
    for (const auto& [span, role] : find_reasons(book, scenarios, same, control, budget)) {
      related.push_back({model.sources.locate(span), citation_at(model, span), role, model.sources.quote(span)});
    }
  } catch (const InputError&) {
    // With less to fold, the loosened book may pass a limit that the book itself keeps to.
    return {};
  }
  return related;
}

}  // namespace ruleproof::smt
