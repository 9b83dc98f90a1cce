#include "model/evidence/evidence.h"

#include "model/flow/queries.h"
#include "model/typing/cells.h"

namespace ruleproof {
namespace {

void merge_answer(GraphAnswer& into, GraphAnswer found) {
  if (!into.whole) into.engine = found.engine;
  into.whole = into.whole || found.whole;
  for (Finding& finding : found.findings) {
    const auto same = [&](const Finding& other) { return other.full_name() == finding.full_name(); };
    if (std::none_of(into.findings.begin(), into.findings.end(), same)) into.findings.push_back(std::move(finding));
  }
}

// Whether every detail that the probe's digits allow has been sighted.
bool all_sighted(const flow::Probe& probe, flow::ProbeId id, const Evidence& known) {
  double details = 1;
  for (const flow::Digit& digit : probe.digits) details *= static_cast<double>(digit.radix);
  const Sightings seen = known.sightings_of(id);
  return static_cast<double>(std::distance(seen.begin(), seen.end())) >= details;
}

}  // namespace

bool smaller(const Model& model, const Witness& a, const Witness& b) {
  return std::pair(unit_total(model.book, a.setup), a.moves.size()) <
         std::pair(unit_total(model.book, b.setup), b.moves.size());
}

void merge(const Model& model, Evidence& into, Evidence found) {
  for (auto& [hit, sighting] : found.sightings) {
    const auto known = into.sightings.find(hit);
    if (known == into.sightings.end() || smaller(model, sighting.witness, known->second.witness))
      into.sightings[hit] = std::move(sighting);
  }
  for (auto& [probe, proof] : found.proofs) {
    const auto known = into.proofs.find(probe);
    if (known == into.proofs.end() || (proof.past_faults && !known->second.past_faults))
      into.proofs[probe] = std::move(proof);
  }
  into.faults.merge(found.faults);
  into.in_assumptions.merge(found.in_assumptions);
  into.exhaustive = into.exhaustive || found.exhaustive;
  for (auto& [id, answer] : found.answers) merge_answer(into.answers[id], std::move(answer));
  into.unfinished.insert(into.unfinished.end(), found.unfinished.begin(), found.unfinished.end());
  into.setups.insert(into.setups.end(), found.setups.begin(), found.setups.end());
  into.reach.units_explored = std::max(into.reach.units_explored, found.reach.units_explored);
  into.reach.depth = std::max(into.reach.depth, found.reach.depth);
  into.reach.units_fuzzed = std::max(into.reach.units_fuzzed, found.reach.units_fuzzed);
  into.reach.solver_timed_out = into.reach.solver_timed_out || found.reach.solver_timed_out;
  // A later search visits again the states of an earlier one, whereas runs add up.
  into.reach.states = std::max(into.reach.states, found.reach.states);
  into.reach.runs += found.reach.runs;
  into.reach.runs_cut += found.reach.runs_cut;
}

Task make_task(const Model& model, const Scenario& scenario, const Evidence& known, std::uint64_t budget,
               Control& control) {
  Task task{model, scenario, known, std::vector<bool>(model.graph.probes.size()), budget, 1, control};
  for (const flow::ProbeId id : model.graph.entries[scenario.entry].probes) {
    const flow::Probe& probe = model.graph.probes[id];
    task.open[id.index] =
        probe.role <= flow::Probe::Role::premise && !known.proofs.contains(id) && !all_sighted(probe, id, known);
  }
  return task;
}

std::set<flow::ProbeId> rule_probes(const flow::Graph& graph, std::span<const flow::ExprId> assumptions) {
  std::set<flow::ProbeId> probes;
  flow::walk(graph, assumptions, [&](const flow::Expr& expr) {
    if (expr.op != flow::Op::note) return;
    const Kind kind = graph.probes[expr.id<flow::ProbeId>()].kind;
    if (kind == Kind::dead_rule || kind == Kind::no_effect) probes.insert(expr.id<flow::ProbeId>());
  });
  return probes;
}

std::vector<Claim> graph_claims(const Model& model, const flow::Entry& entry) {
  std::vector<Claim> claims;
  auto add = [&](Kind kind, const typed::Declared& subject, Span span) {
    const std::string id = std::string(info(kind).name) + ":" + subject.name;
    const Location place = model.sources.locate(span);
    if (std::ranges::any_of(claims, [&](const Claim& claim) { return claim.id == id && claim.location == place; }))
      return;
    claims.push_back(
        {.id = id, .kind = kind, .subject = subject.name, .citation = subject.citation, .location = place});
  };
  if (!entry.is_play()) return claims;
  const typed::Routine& play = model.book.routines[entry.play];
  add(Kind::endless, play, play.span);
  add(Kind::stall, play, play.span);
  for (const flow::Whenever& whenever : entry.whenevers) {
    const typed::Property& property = model.book.properties[whenever.property];
    add(Kind::violation, property, property.whole);
  }
  for (const flow::Order& order : entry.orders) {
    if (std::get<flow::Choice>(model.graph.nodes[order.choice].what).by != flow::Choice::By::nobody) continue;
    const flow::Node& begin = model.graph.nodes[order.begin];
    add(Kind::order_matters, model.book.routines[begin.routine], begin.span);
  }
  return claims;
}

}  // namespace ruleproof
