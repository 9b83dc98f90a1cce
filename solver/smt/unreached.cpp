// Why no run reaches a place. The proof is made again with a switch on each condition, starting value and change, and
// switches are then turned off for as long as it still goes through.
#include <algorithm>
#include <set>

#include "solver/smt/causes.h"
#include "solver/smt/invariants.h"
#include "solver/smt/smt.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

constexpr std::uint64_t steps_per_reason = 4'000'000;

class Reasoner {
 public:
  Reasoner(Session& session, const Model& model, const Scenario& scenario, flow::ProbeId probe, std::uint64_t depth)
      : session_(session),
        shape_(model.graph, model.graph.entries[scenario.entry], session.work),
        causes_(session.terms, model),
        solver_(session) {
    Terms& terms = session.terms;
    Slots setup = setup_slots(terms, model);
    causes_.relax_setup(setup);
    std::vector<bool> wanted(model.graph.probes.size());
    wanted[probe.index] = true;
    const std::vector<Term> readings = reading_terms(terms, model.book, scenario.readings);
    Evaluator evaluator(terms, session.work, model.graph, readings, wanted,
                        [&](const flow::Expr& expr, Term value) { return causes_.relax_condition(expr, value); });
    const WalkPlan plan{.depth = depth,
                        .counted = 2 * depth,
                        .unroll_units = depth > 0,
                        .until = probe == shape_.entry().started ? probe : flow::ProbeId(),
                        .relax_store = [&](const flow::Node& node, const flow::Store& store, Term value) {
                          return causes_.relax_store(node, store, value);
                        }};
    trace_ = walk_entry(terms, session.work, model.graph, shape_, evaluator, {always, setup}, plan);
    for (const Site& site : trace_.sites[probe]) goal_ = terms.either(goal_, site.when);
    if (solver_.check(with_goal(switches(causes_.list()))) == Outcome::impossible) return;
    invariants_.emplace(terms, solver_, guess_invariants(session, model, shape_, readings, trace_, true));
  }

  std::optional<std::vector<Cause>> least_causes() {
    std::vector<Cause> causes = causes_.list();
    if (!enough(causes)) return {};
    // Those at the end are tried without first: a reason made of conditions alone is the easiest to follow.
    const auto values =
        std::stable_partition(causes.begin(), causes.end(), [](const Cause& cause) { return !cause.is_value; });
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
    return solver_.check(with_goal(given)) == Outcome::impossible;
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
  Solver solver_;
  Trace trace_;
  Term goal_ = never;
  std::optional<Invariants> invariants_;
};

// One scenario for each entry that holds the probe, with a reading open wherever those given differ.
std::vector<Scenario> merged_scenarios(const Model& model, const std::vector<Scenario>& scenarios,
                                       flow::ProbeId probe) {
  std::vector<Scenario> merged;
  for (const Scenario& scenario : scenarios) {
    const std::vector<flow::ProbeId>& probes = model.graph.entries[scenario.entry].probes;
    if (std::find(probes.begin(), probes.end(), probe) == probes.end()) continue;
    const auto same_entry = [&](const Scenario& other) { return other.entry == scenario.entry; };
    const auto earlier = std::find_if(merged.begin(), merged.end(), same_entry);
    if (earlier == merged.end()) {
      merged.push_back(scenario);
      continue;
    }
    for (std::size_t index = 0; index < scenario.readings.size(); ++index) {
      if (earlier->readings[index] != scenario.readings[index]) earlier->readings[index] = Scenario::open;
    }
  }
  return merged;
}

}  // namespace

std::vector<Related> why_unreached(const Model& model, const std::vector<Scenario>& scenarios, flow::ProbeId probe,
                                   Control& control) {
  Session session(steps_per_reason, control);
  std::set<std::pair<Span, std::string>> reasons;
  for (const Scenario& scenario : merged_scenarios(model, scenarios, probe)) {
    std::optional<std::vector<Cause>> causes;
    for (const std::uint64_t depth : {0, 4, 16}) {
      if (causes) break;
      session.work.within(session.work.left() / 2,
                          [&] { causes = Reasoner(session, model, scenario, probe, depth).least_causes(); });
    }
    if (!causes) return {};
    for (const Cause& cause : *causes) reasons.emplace(cause.span, cause.role);
  }
  std::vector<Related> related;
  related.reserve(reasons.size());
  for (const auto& [span, role] : reasons) {
    related.push_back({model.sources.locate(span), citation_at(model, span), role, model.sources.quote(span)});
  }
  return related;
}

}  // namespace ruleproof::smt
