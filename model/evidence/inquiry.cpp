#include "model/evidence/inquiry.h"

#include "model/flow/queries.h"

namespace ruleproof {
namespace {

bool has_probe(const flow::Entry& entry, flow::ProbeId probe) {
  return std::binary_search(entry.probes.begin(), entry.probes.end(), probe);
}

bool consults_optional_rule(const Model& model, const flow::Entry& entry) {
  return std::ranges::any_of(entry.ambiguities,
                             [&](AmbiguityId id) { return model.book.ambiguities[id].is_optional_rule; });
}

Evidence settled_by_shape(const Model& model, const flow::Entry& entry) {
  Evidence evidence;
  const std::set<flow::ProbeId> reachable =
      flow::probes_in(model.graph, flow::nodes_from(model.graph, entry, {entry.start}));
  for (const flow::ProbeId probe : entry.probes) {
    if (!reachable.contains(probe)) evidence.proofs[probe] = proof_by_shape();
  }
  if (!entry.is_play() || !flow::always_ends(model.book, entry.play)) return evidence;
  for (const Claim& claim : graph_claims(model, entry)) {
    if (claim.kind == Kind::endless || claim.kind == Kind::stall) evidence.answers[claim.id] = {Engine::flow, true};
  }
  return evidence;
}

}  // namespace

const Proof& proof_by_shape() {
  static const Proof proof{Engine::flow, Fact::by_flow_graph, true};
  return proof;
}

Inquiry::Inquiry(const Model& checked, const Selection& selection)
    : model(checked), placed_(model.graph.probes.size()) {
  std::set<RoutineId> plays;
  for (Scenario& scenario : scenarios(model, selection)) {
    const flow::Entry& next = model.graph.entries[scenario.entry];
    const bool same_entry = !cases.empty() && cases.back().scenario.entry == scenario.entry;
    cases.push_back({std::move(scenario), same_entry ? cases.back().evidence : settled_by_shape(model, next)});
    plays.insert(next.play);
  }
  whole_book = plays.size() == model.book.plays.size();
  for (const flow::Entry& any : model.graph.entries) {
    for (const flow::ProbeId probe : any.probes) placed_[probe.index] = true;
    assumed_.add(rule_probes(model.graph, any.noting_assumptions));
  }
}

Cases Inquiry::cases_of(const ProbeIds& probes) const {
  Cases found;
  for (const Case& one : cases) {
    const auto stands_in = [&](flow::ProbeId probe) {
      return has_probe(entry(one), probe) || has_probe(entry(one), model.graph.probes[probe].anchor);
    };
    if (std::ranges::any_of(probes, stands_in)) found.push_back(&one);
  }
  return found;
}

const Proof* Inquiry::proof(const Case& of, flow::ProbeId probe) const {
  if (!has_probe(entry(of), probe)) return &proof_by_shape();
  const auto found = of.evidence.proofs.find(probe);
  return found == of.evidence.proofs.end() ? nullptr : &found->second;
}

bool Inquiry::leads_to(const Case& of, const std::set<flow::FaultSite>& sites, flow::ProbeId probe) {
  if (sites.empty()) return false;
  const auto [found, added] = beyond_.try_emplace(sites);
  if (added) found->second = flow::probes_beyond(model.graph, entry(of), sites);
  return found->second.contains(probe) || found->second.contains(model.graph.probes[probe].anchor);
}

std::set<std::string> Inquiry::faults_before(const Case& of, flow::ProbeId probe) {
  std::map<flow::ProbeId, std::set<flow::FaultSite>> by_fault;
  for (const flow::FaultSite& site : of.evidence.faults) {
    if (site.second) by_fault[site.second].insert(site);
  }
  std::set<std::string> ids;
  for (const auto& [fault, sites] : by_fault) {
    if (probe && !leads_to(of, sites, probe)) continue;
    for (const auto& seen : of.evidence.sightings_of(fault)) ids.insert(flow::finding_id(model.graph, seen.first));
    if (!of.evidence.sighted(fault)) ids.insert(flow::claim_id(model.graph.probes[fault]));
  }
  return ids;
}

std::vector<flow::ProbeId> Inquiry::faults_skipping(const Case& of, flow::ProbeId probe) {
  const auto [all, added] = skipped_.try_emplace(of.scenario.entry);
  if (added) all->second = flow::skipped_probes(model.graph, entry(of));
  std::vector<flow::ProbeId> faults;
  for (const auto& [fault, skipped] : all->second) {
    if (skipped.contains(probe)) faults.push_back(fault);
  }
  return faults;
}

std::string Inquiry::open_fault_before(const Case& of, flow::ProbeId probe) {
  if (of.evidence.exhaustive) return "";
  const std::string where = " in " + model.book.routines[entry(of).play].name;
  for (const flow::ProbeId fault : faults_skipping(of, probe)) {
    if (proof(of, fault) == nullptr) return flow::claim_id(model.graph.probes[fault]) + where;
  }
  if (proof(of, probe)->past_faults) return "";
  const auto [all, added] = fault_sites_.try_emplace(of.scenario.entry);
  if (added) all->second = flow::fault_sites(model.graph, entry(of));
  std::set<flow::FaultSite> open = all->second;
  std::erase_if(open, [&](const flow::FaultSite& site) {
    return proof(of, site.second) != nullptr && !of.evidence.sighted(site.second);
  });
  if (!leads_to(of, open, probe)) return "";
  for (const flow::FaultSite& site : open) {
    if (site.second && leads_to(of, {site}, probe)) return flow::claim_id(model.graph.probes[site.second]) + where;
  }
  return "a fault" + where;
}

Ground Inquiry::by_play(Fact fact, const Cases& of, const std::function<Grounds(const Cases&)>& grounds) const {
  std::map<RoutineId, Cases> plays;
  for (const Case* one : of) plays[entry(*one).play].push_back(one);
  Ground all(fact, model.book.plays.size());
  for (const auto& [play, own] : plays) {
    if (Grounds said = grounds(own); !said.empty())
      all.parts.emplace_back(Fact::in_play, model.book.routines[play].name, std::move(said));
  }
  return all;
}

Grounds explored(const Cases& of) {
  std::optional<std::size_t> units = SIZE_MAX;
  std::uint64_t states = 0;
  bool exhaustive = true;
  for (const Case* one : of) {
    if (has_open_reading(one->scenario)) continue;
    units = std::min(units, one->evidence.reach.units_explored);
    states += one->evidence.reach.states;
    exhaustive = exhaustive && one->evidence.exhaustive;
  }
  if (units == SIZE_MAX) return {Fact::no_combinations};
  if (units.value_or(0) > 0 || exhaustive) return {every_run_of(units.value_or(0))};
  return states > 0 ? Grounds{Ground(Fact::states, states)} : Grounds();
}

Grounds searched(const Cases& of) {
  Reach all{.depth = SIZE_MAX};
  for (const Case* one : of) {
    all.runs += one->evidence.reach.runs;
    all.runs_cut += one->evidence.reach.runs_cut;
    all.units_fuzzed = std::max(all.units_fuzzed, one->evidence.reach.units_fuzzed);
    all.depth = std::min(all.depth, one->evidence.reach.depth);
  }
  Grounds grounds = explored(of);
  if (all.runs > 0) {
    grounds.emplace_back(all.units_fuzzed == 0 ? Fact::random_runs : Fact::random_battles, all.runs);
    if (all.units_fuzzed > 0) grounds.emplace_back(Fact::up_to_units, all.units_fuzzed);
    if (all.runs_cut > 0) grounds.emplace_back(Fact::broken_off, all.runs_cut);
  }
  if (all.depth) grounds.emplace_back(Fact::passes, all.depth.value_or(0));
  if (!grounds.empty() && of.size() > 1 && has_open_reading(of.back()->scenario))
    grounds.emplace_back(Fact::readings_alone);
  return grounds;
}

Scenario Inquiry::consulted(const Scenario& scenario) const {
  Scenario result{scenario.entry, std::vector<Value>(scenario.readings.size(), Scenario::open)};
  for (const AmbiguityId id : model.graph.entries[scenario.entry].ambiguities)
    result.readings[id.index] = scenario.readings[id.index];
  return result;
}

// A case with open readings agrees with every combination, and so stands for those that have no case of their own.
// Cases that differ only in optional rules stay together: that a thing never happens without its option is no defect.
Combinations Inquiry::combinations(const Cases& of) const {
  constexpr std::size_t most = 1024;
  std::map<flow::EntryId, std::vector<std::pair<Scenario, Cases>>> entries;
  for (const Case* one : of) {
    Scenario readings = consulted(one->scenario);
    for (const AmbiguityId id : model.book.ambiguities.ids()) {
      if (model.book.ambiguities[id].is_optional_rule) readings.readings[id.index] = Scenario::open;
    }
    auto& groups = entries[readings.entry];
    if (has_open_reading(one->scenario) && consults_optional_rule(model, entry(*one))) {
      for (auto& group : groups) group.second.push_back(one);
    }
    auto group = std::ranges::find(groups, readings, &std::pair<Scenario, Cases>::first);
    if (group == groups.end()) group = groups.insert(group, {readings, {}});
    if (group->second.empty() || group->second.back() != one) group->second.push_back(one);
  }
  Combinations result;
  result.list.emplace_back(Scenario{{}, std::vector<Value>(model.book.ambiguities.size(), Scenario::open)}, Cases());
  for (const auto& choices : entries) {
    decltype(result.list) extended;
    for (const auto& [so_far, chosen] : result.list) {
      for (const auto& [readings, group] : choices.second) {
        Scenario both = readings;
        bool agree = true;
        for (std::size_t i = 0; i < both.readings.size(); ++i) {
          if (so_far.readings[i] == Scenario::open) continue;
          agree = agree && (both.readings[i] == Scenario::open || both.readings[i] == so_far.readings[i]);
          both.readings[i] = so_far.readings[i];
        }
        result.complete = result.complete && !(agree && extended.size() == most);
        if (!agree || extended.size() == most) continue;
        Cases& joined = extended.emplace_back(std::move(both), chosen).second;
        joined.insert(joined.end(), group.begin(), group.end());
      }
    }
    result.list = std::move(extended);
  }
  return result;
}

std::map<std::string, std::vector<std::string>> Inquiry::readings(const std::vector<Scenario>& seen) const {
  std::map<std::string, std::vector<std::string>> result;
  for (const AmbiguityId id : model.book.ambiguities.ids()) {
    const typed::Enum& all = model.book.enums[model.book.ambiguities[id].readings];
    std::set<Value> values;
    for (const Scenario& scenario : seen) values.insert(scenario.readings[id.index]);
    if (values.contains(Scenario::open) || values.size() == all.values.size()) continue;
    for (const Value value : values) result[all.name].push_back(all.values[static_cast<std::size_t>(value)]);
  }
  return result;
}

}  // namespace ruleproof
