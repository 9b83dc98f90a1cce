#include "solver/smt/prover.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "model/flow/queries.h"
#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "model/story/replay.h"
#include "solver/smt/options.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

bool has_more_details(const flow::Probe& probe, std::size_t sighted) {
  std::uint64_t details = 1;
  for (const flow::Digit& digit : probe.digits) {
    if (__builtin_mul_overflow(details, digit.radix, &details)) return true;
  }
  return probe.role == flow::Probe::Role::alarm && sighted < details;
}

bool offers(const Machine& machine, const std::vector<Value>& answer) {
  for (std::size_t index = 0; index < machine.option_count(); ++index) {
    const std::span<const Value> option = machine.option(index);
    if (std::equal(option.begin(), option.end(), answer.begin(), answer.end())) return true;
  }
  return false;
}

}  // namespace

Prover::Prover(const Task& asked)
    : task(asked),
      model(asked.model),
      entry(model.graph.entries[task.scenario.entry]),
      session(task.budget, task.control) {
  for (const flow::ProbeId probe : model.graph.probes.ids()) {
    const bool asked_for = probe.index < task.open.size() && task.open[probe.index];
    if (asked_for && model.graph.probes[probe].role <= flow::Probe::Role::premise) open_.insert(probe);
  }
}

const Shape& Prover::shape() {
  if (!shape_) shape_.emplace(model.graph, entry, session.work);
  return *shape_;
}

EncodedEntry Prover::encode(const std::set<flow::ProbeId>& probes, const WalkPlan& plan, Value spare, Term guard) {
  Terms& terms = session.terms;
  std::vector<bool> wanted(model.graph.probes.size());
  for (const flow::ProbeId probe : probes) wanted[probe.index] = true;
  EncodedEntry encoding{setup_slots(terms, model, spare), reading_terms(terms, model.book, task.scenario.readings)};
  TermEvaluator evaluator(terms, session.work, model.graph, encoding.readings, std::move(wanted));
  encoding.trace = walk_entry(terms, session.work, model.graph, shape(), evaluator, {guard, encoding.setup}, plan);
  encoding.exact = evaluator.exact();
  return encoding;
}

bool Prover::proved(flow::ProbeId probe) const {
  return evidence.proofs.contains(probe) || task.known.proofs.contains(probe);
}

// A fault ends its path anyway, so it is properties and dead steps whose proofs add something.
EncodedEntry Prover::encode_with_proofs(WalkPlan plan, Term guard) {
  std::set<flow::ProbeId> probes = open_;
  for (const flow::ProbeId probe : entry.probes) {
    const Kind kind = model.graph.probes[probe].kind;
    if (proved(probe) && (kind == Kind::violation || kind == Kind::impossible || kind == Kind::unreachable_step)) {
      probes.insert(probe);
    }
  }
  plan.ruled_out = [&](const Reached& note) {
    return proved(note.probe) ? session.terms.both(note.when, is_new(note.probe, note.detail)) : never;
  };
  return encode(probes, plan, INT32_MAX, guard);
}

std::vector<Value> Prover::details(flow::ProbeId probe) const {
  std::vector<Value> found;
  for (const Evidence* source : {&task.known, &evidence}) {
    auto next = source->sightings.lower_bound({probe, INT64_MIN});
    for (; next != source->sightings.end() && next->first.probe == probe; ++next) found.push_back(next->first.detail);
  }
  return found;
}

Term Prover::is_new(flow::ProbeId probe, Term detail) {
  Terms& terms = session.terms;
  if (!detail) return always;
  if (terms.is_constant(detail)) return sighted({probe, terms.range(detail).lo}) ? never : always;
  Term differs = always;
  for (const Value seen : details(probe)) differs = terms.both(differs, terms.negation(terms.is(detail, seen)));
  return differs;
}

Term Prover::unsighted(const Trace& trace, flow::ProbeId probe) {
  const auto sites = trace.sites.find(probe);
  if (sites == trace.sites.end()) return never;
  session.work.spend(sites->second.size());
  std::vector<Term> places;
  for (const Site& site : sites->second) places.push_back(session.terms.both(site.when, is_new(probe, site.detail)));
  return session.terms.any(places);
}

std::vector<Goal> Prover::goals(const Trace& trace, const std::set<flow::ProbeId>& probes) {
  std::vector<Goal> found;
  found.reserve(probes.size());
  for (const flow::ProbeId probe : probes) found.push_back({probe, {}, unsighted(trace, probe)});
  return found;
}

void Prover::prove(flow::ProbeId probe, Fact scope) {
  if (open_.erase(probe) != 0) evidence.proofs[probe] = {.engine = Engine::smt, .scope = scope};
}

void Prover::record(flow::Hit hit, const Witness& witness) {
  const flow::Probe& probe = model.graph.probes[hit.probe];
  if (sighted(hit)) return;
  if (evidence.proofs.contains(hit.probe)) {
    throw std::logic_error("a run reaches " + flow::finding_id(model.graph, hit) + ", which Z3 had ruled out");
  }
  if (!open_.contains(hit.probe)) return;
  evidence.sightings[hit] = {witness, Engine::smt};
  if (!has_more_details(probe, details(hit.probe).size())) open_.erase(hit.probe);
}

bool Prover::replay(const EncodedEntry& encoding, const Valuation& example) {
  Witness witness{{task.scenario.entry}, setup_of(model.book, encoding.setup, example), {}, true};
  for (const Term reading : encoding.readings) witness.scenario.readings.push_back(example(reading));
  const ProgramOptions options{.every_choice = true};
  Machine machine(programs_.try_emplace(witness.scenario, model, witness.scenario, options).first->second);
  const std::size_t sightings_before = evidence.sightings.size();
  auto move = encoding.trace.moves.begin();
  std::vector<Value> answer;
  const auto goes_on = [&](Stop stop) {
    for (const flow::Hit hit : std::exchange(machine.new_hits, {})) record(hit, witness);
    while (move != encoding.trace.moves.end() && !example.holds(move->when)) ++move;
    if (move == encoding.trace.moves.end()) return false;
    answer.clear();
    for (const Term value : move++->values) answer.push_back(example(value));
    // Where a domain was only sampled, the example may stray from what the rules allow.
    const bool legal = stop == Stop::choice
                           ? offers(machine, answer)
                           : stop == Stop::roll && answer.size() == 1 && totals(pool_of(machine)).contains(answer[0]);
    if (legal) witness.moves.insert(witness.moves.end(), answer.begin(), answer.end());
    return legal;
  };
  const Stop stop = drive(
      machine, machine.start(witness.setup.cells), goes_on, [&] { return RollAnswer(answer[0]); },
      [&] { return ChoiceAnswer(answer); });
  if (stop == Stop::fault) evidence.faults.emplace(machine.node(), machine.fault());
  const bool gave_up = stop == Stop::loop || stop == Stop::exhausted;
  // It throws unless the witness is one that reports can replay.
  if (!gave_up && evidence.sightings.size() > sightings_before) hits_of(model, witness);
  session.work.charge((2 * machine.work() + encoding.trace.moves.size()) / options::machine_work_per_step);
  return !gave_up;
}

std::set<flow::ProbeId> Prover::behind_faults() {
  std::set<flow::ProbeId> possible{flow::ProbeId()};
  for (const flow::ProbeId probe : entry.probes) {
    if (!proved(probe) || !details(probe).empty()) possible.insert(probe);
  }
  return shape().after_faults(possible);
}

Evidence Prover::finish() {
  if (!evidence.proofs.empty()) {
    const std::set<flow::ProbeId> behind = behind_faults();
    for (auto& [probe, proof] : evidence.proofs) proof.past_faults = proof.past_faults || !behind.contains(probe);
  }
  evidence.reach.solver_timed_out = session.work.timed_out;
  return std::move(evidence);
}

}  // namespace ruleproof::smt
