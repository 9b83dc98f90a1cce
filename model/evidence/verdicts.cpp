// An alarm is a finding as soon as one case has sighted it, and its claim is proved once every case has a proof. A
// cover probe is the other way round: a finding needs a proof in every case, and no fault on the way to it.
#include "model/evidence/verdicts.h"

#include "model/flow/paths.h"
#include "model/flow/queries.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

// What one probe, or one play's answer, says about a claim.
struct Opinion {
  Grounds scope;
  Engine engine = Engine::none;
  std::set<std::string> assuming;
  // For one that is refuted: nothing more can be found here.
  bool complete = false;
  // The cases in which it is only tested.
  Cases open;
  bool solver_timed_out = false;
  // If it is proved: that does not lean on the upper counts of units.
  bool any_size = false;

  Status status() const { return status_of(scope); }
  bool settled() const { return complete || status() == Status::proved; }
  bool outweighs(const Opinion& other) const { return weight_of(status()) > weight_of(other.status()); }
};

Opinion resting_on(Ground ground, Engine engine = Engine::none, std::set<std::string> assuming = {}) {
  return {{std::move(ground)}, engine, std::move(assuming)};
}

class EvidenceJudge {
 public:
  explicit EvidenceJudge(Inquiry& inquiry) : inquiry_(inquiry), model_(inquiry.model), graph_(model_.graph) {}

  Verdicts judge() {
    verdicts_.uses.assign(graph_.probes.size(), Use::unknown);
    // The plays' `no-setup` probes come first, as every other cover probe hangs on them.
    for (const ProbeIds& places : probes_by_id()) {
      const flow::ProbeId id = places.front();
      const flow::Probe& probe = graph_.probes[id];
      const Cases cases = inquiry_.cases_of(places);
      const bool placed = std::ranges::any_of(places, [&](flow::ProbeId place) { return inquiry_.placed(place); });
      const bool declared = probe.about.index() != 0 || probe.role == flow::Probe::Role::cover;
      if (cases.empty() &&
          (probe.kind == Kind::no_setup || (placed ? probe.role == flow::Probe::Role::alarm : !declared)))
        continue;
      const Claim claim{.id = flow::claim_id(probe),
                        .kind = probe.kind,
                        .subject = probe.subject,
                        .citation = probe.citation,
                        .location = model_.sources.locate(probe.span)};
      Opinion opinion = probe.role == flow::Probe::Role::alarm ? on_alarm(places, cases) : on_cover(id, cases);
      const auto timed_out = [](const Case* one) { return one->evidence.reach.solver_timed_out; };
      opinion.solver_timed_out = !opinion.settled() && std::ranges::any_of(cases, timed_out);
      const bool was_reached = !opinion.scope.empty() && opinion.scope[0].fact == Fact::reached;
      opinion.any_size = probe.role == flow::Probe::Role::alarm ? inquiry_.any_size.contains(claim.id) : was_reached;
      add(claim, std::move(opinion));
    }
    judge_graph_questions();
    for (std::size_t i = 0; i < verdicts_.claims.size(); ++i) {
      Claim& claim = verdicts_.claims[i];
      const Opinion& opinion = opinions_[i];
      claim.engine = opinion.engine;
      claim.scope = opinion.scope;
      if (is_proved_elsewhere(claim, opinion)) claim.scope.emplace_back(Fact::proved_elsewhere);
      if (opinion.solver_timed_out) claim.scope.emplace_back(Fact::solver_timed_out);
      claim.assuming.assign(opinion.assuming.begin(), opinion.assuming.end());
      claim.complete = opinion.complete;
      add_size_and_doubt(claim, opinion);
    }
    return std::move(verdicts_);
  }

 private:
  // Each cover probe by itself, and the alarms together with those of the other places that have their id.
  std::vector<ProbeIds> probes_by_id() const {
    std::vector<ProbeIds> groups;
    std::map<std::tuple<flow::Probe::Role, Kind, std::string, std::string, std::size_t>, std::size_t> positions;
    for (const flow::ProbeId id : graph_.probes.ids()) {
      const flow::Probe& probe = graph_.probes[id];
      if (probe.role > flow::Probe::Role::cover) continue;
      const auto [found, added] = positions.try_emplace(
          {probe.role, probe.kind, probe.subject, probe.detail, probe.digits.size()}, groups.size());
      if (added) groups.emplace_back();
      groups[found->second].push_back(id);
    }
    return groups;
  }

  // That something is not dead is shown by one run, whatever the upper counts are, and so has no words about them.
  void add_size_and_doubt(Claim& claim, const Opinion& opinion) const {
    claim.any_size = opinion.any_size && claim.status() == Status::proved;
    if (claim.any_size && !model_.book.unit_types.empty() && inquiry_.any_size.contains(claim.id)) {
      if (claim.engine != Engine::flow) claim.engine = Engine::units;
      claim.scope = {claim.engine == Engine::flow ? Fact::by_flow_graph : Fact::step_by_step, Fact::any_number};
    }
    const auto doubt = inquiry_.doubts.find(claim.id);
    if (doubt != inquiry_.doubts.end() && claim.status() != Status::proved && claim.status() != Status::refuted)
      claim.doubt = doubt->second;
  }

  bool is_proved_elsewhere(const Claim& claim, const Opinion& opinion) const {
    if (opinion.status() != Status::tested || !inquiry_.whole_book) return false;
    if (claim.kind == Kind::endless || claim.kind == Kind::stall) return false;
    std::set<RoutineId> plays;
    for (const Case* one : opinion.open) plays.insert(inquiry_.entry(*one).play);
    return plays.size() < model_.book.plays.size();
  }

  void add(const Claim& claim, Opinion opinion) {
    const auto [place, added] = places_.emplace(claim.id, opinions_.size());
    if (added) {
      stop_point_before_growing(verdicts_.claims);
      verdicts_.claims.push_back(claim);
      stop_point_before_growing(opinions_);
      opinions_.push_back(std::move(opinion));
      return;
    }
    Opinion& known = opinions_[place->second];
    const bool says_more = opinion.status() == known.status() && known.engine == Engine::flow;
    if (opinion.outweighs(known) || says_more) std::swap(known, opinion);
    known.assuming.merge(opinion.assuming);
    known.solver_timed_out = known.solver_timed_out || opinion.solver_timed_out;
    known.any_size = known.any_size && opinion.any_size;
    known.complete = known.complete && opinion.settled();
    if (known.status() != Status::tested || opinion.status() != Status::tested) return;
    std::set<const Case*> open(known.open.begin(), known.open.end());
    open.insert(opinion.open.begin(), opinion.open.end());
    if (open.size() == known.open.size()) return;
    known.open.assign(open.begin(), open.end());
    known.scope = {inquiry_.by_play(Fact::searched_in_plays, known.open, searched)};
  }

  std::set<std::string> faults_before(const Cases& cases, flow::ProbeId probe) {
    std::set<std::string> ids;
    for (const Case* one : cases) ids.merge(inquiry_.faults_before(*one, probe));
    return ids;
  }

  std::set<std::string> faults_skipping(const Cases& cases, flow::ProbeId probe) {
    std::set<std::string> ids;
    for (const Case* one : cases) {
      for (const flow::ProbeId fault : inquiry_.faults_skipping(*one, probe)) {
        for (const auto& seen : one->evidence.sightings_of(fault)) ids.insert(flow::finding_id(graph_, seen.first));
      }
    }
    return ids;
  }

  Opinion proved(const Cases& cases, const ProbeIds& probes) const {
    Engine engine = Engine::flow;
    const Ground proofs = inquiry_.by_play(Fact::proved_in_plays, cases, [&](const Cases& own) {
      Grounds scopes;
      for (const Case* one : own) {
        for (const flow::ProbeId probe : probes) {
          const Proof& proof = *inquiry_.proof(*one, probe);
          if (proof.engine == Engine::flow || std::ranges::count(scopes, proof.scope) > 0) continue;
          scopes.push_back(proof.scope);
          if (engine != Engine::explore) engine = proof.engine;
        }
      }
      return scopes;
    });
    return resting_on(proofs.parts.empty() ? Fact::by_flow_graph : proofs, engine);
  }

  Opinion tested(const Cases& cases) const {
    const Ground searches = inquiry_.by_play(Fact::searched_in_plays, cases, searched);
    if (searches.parts.empty()) return resting_on(Fact::no_engine);
    const bool visited = std::ranges::any_of(cases, [](const Case* one) { return one->evidence.reach.states > 0; });
    const bool fuzzed = std::ranges::any_of(cases, [](const Case* one) { return one->evidence.reach.runs > 0; });
    return {.scope = {searches},
            .engine = visited  ? Engine::explore
                      : fuzzed ? Engine::fuzz
                               : Engine::smt,
            .open = cases};
  }

  Cases unproved(const Cases& cases, const ProbeIds& probes) const {
    Cases open = cases;
    std::erase_if(open, [&](const Case* one) {
      return std::ranges::all_of(probes, [&](flow::ProbeId probe) { return inquiry_.proof(*one, probe) != nullptr; });
    });
    return open;
  }

  Opinion on_alarm(const ProbeIds& places, const Cases& cases) {
    // By detail, and then by place in the book.
    std::map<Value, std::map<Span, std::pair<Alarm, std::vector<Scenario>>>> hits;
    for (const Case* one : cases) {
      for (const flow::ProbeId probe : places) {
        for (const auto& [hit, sighting] : one->evidence.sightings_of(probe)) {
          auto& [alarm, seen] = hits[hit.detail][graph_.probes[probe].span];
          if (seen.empty() || smaller(model_, sighting.witness, alarm.sighting.witness)) alarm = {hit, sighting};
          seen.push_back(inquiry_.consulted(sighting.witness.scenario));
        }
      }
    }
    for (const auto& [detail, by_place] : hits) {
      std::size_t position = 0;
      for (const auto& [span, found] : by_place) {
        verdicts_.alarms.push_back(
            {found.first.hit, found.first.sighting, inquiry_.readings(found.second), by_place.size(), ++position});
      }
    }
    const Cases open = unproved(cases, places);
    if (!hits.empty()) {
      const Engine engine = hits.begin()->second.begin()->second.first.sighting.engine;
      return {.scope = {Fact::witnessed}, .engine = engine, .complete = open.empty()};
    }
    Opinion opinion = open.empty() ? proved(cases, places) : tested(open);
    for (const flow::ProbeId probe : places) opinion.assuming.merge(faults_before(cases, probe));
    return opinion;
  }

  // The opinion that a cover probe is not dead, if some case shows that.
  static std::optional<Opinion> alive(const Cases& cases, flow::ProbeId probe, bool any_reading) {
    std::optional<Opinion> in_assumption;
    for (const Case* one : cases) {
      if (!any_reading && has_open_reading(one->scenario)) continue;
      if (one->evidence.sighted(probe))
        return resting_on(Fact::reached, one->evidence.sightings_of(probe).begin()->second.engine);
      const auto found = one->evidence.in_assumptions.find(probe);
      if (found != one->evidence.in_assumptions.end() && found->second)
        in_assumption = resting_on(Fact::used_in_assumption, Engine::smt);
    }
    return in_assumption;
  }

  // For a probe that no run was seen to reach: why it is not known that none would, once every fault is mended.
  std::optional<Opinion> doubt(flow::ProbeId id, const Cases& cases) {
    if (std::set<std::string> faults = faults_before(cases, id); !faults.empty())
      return resting_on(Fact::behind_fault, Engine::none, faults);
    if (std::set<std::string> faults = faults_skipping(cases, id); !faults.empty())
      return resting_on(Fact::skipped_by_fault, Engine::none, faults);
    if (const Cases open = unproved(cases, {id}); !open.empty()) {
      const Ground searches = inquiry_.by_play(Fact::not_seen_in_plays, open, searched);
      return resting_on(searches.parts.empty() ? Fact::no_engine : searches);
    }
    for (const Case* one : cases) {
      if (alive({one}, id, true)) return resting_on(Fact::reached_under_some_reading);
      if (inquiry_.in_assumptions(*one, id) && !one->evidence.in_assumptions.contains(id))
        return resting_on(Fact::perhaps_in_assumption);
      if (const std::string fault = inquiry_.open_fault_before(*one, id); !fault.empty())
        return resting_on({Fact::behind_open_fault, fault});
    }
    return {};
  }

  // Whether no run of these cases reaches the probe, in a way that makes a finding.
  Opinion on_cover_together(flow::ProbeId id, const Cases& cases, bool any_reading) {
    const flow::Probe& probe = graph_.probes[id];
    if (std::optional<Opinion> seen = alive(cases, id, any_reading)) return *seen;
    if (const auto& only = model_.book.only_setup) return resting_on({Fact::setups_left_out, only->name});
    if (no_setup_ && probe.kind != Kind::no_setup) return resting_on(Fact::no_legal_setup);
    if (!inquiry_.whole_book && probe.kind != Kind::no_setup) return resting_on(Fact::plays_left_out);
    if (std::optional<Opinion> unsure = doubt(id, cases)) return *unsure;
    return with_premises(id, cases, any_reading);
  }

  // For a probe that no run reaches. A step is left unreported only where all that runs it is known to be unreachable,
  // whereas the other kinds say that their premise does happen, and so need to have seen it.
  Opinion with_premises(flow::ProbeId id, const Cases& cases, bool any_reading) {
    const flow::Probe& probe = graph_.probes[id];
    Opinion opinion = proved(cases, {id});
    opinion.scope = {Ground(Fact::never_reached, 0, opinion.scope)};
    opinion.complete = true;
    bool all_ruled_out = !probe.premises.empty();
    for (const flow::ProbeId premise : probe.premises) {
      const Cases own = any_reading ? inquiry_.cases_of({premise}) : cases;
      if (alive(own, premise, any_reading)) return opinion;
      all_ruled_out = all_ruled_out && !doubt(premise, own);
    }
    if (all_ruled_out) return resting_on(Fact::premise_never_reached, opinion.engine);
    if (probe.premises.empty() || probe.kind == Kind::unreachable_step) return opinion;
    return resting_on(Fact::premise_not_seen);
  }

  bool assumes_a_reading(const Cases& cases) const {
    return !cases.empty() && !flow::assumed_readings(graph_, inquiry_.entry(*cases[0])).empty();
  }

  Opinion on_cover(flow::ProbeId id, const Cases& cases) {
    const Kind kind = graph_.probes[id].kind;
    const bool each_alone =
        kind == Kind::impossible || kind == Kind::no_effect || (kind == Kind::no_setup && assumes_a_reading(cases));
    const Combinations groups = each_alone ? inquiry_.combinations(cases) : Combinations{{{{}, cases}}};
    std::optional<Opinion> worst;
    std::vector<Scenario> readings;
    std::set<Scenario> scenarios;
    for (const auto& [combination, group] : groups.list) {
      Opinion opinion = on_cover_together(id, group, !each_alone);
      if (opinion.status() == Status::refuted) {
        if (each_alone) readings.push_back(combination);
        for (const Case* one : group) scenarios.insert(one->scenario);
      }
      if (!worst || opinion.outweighs(*worst)) worst = std::move(opinion);
    }
    Opinion opinion = worst.value_or(Opinion());
    if (!groups.complete && opinion.status() == Status::proved) opinion = resting_on(Fact::too_many_combinations);
    verdicts_.uses[id.index] = alive(cases, id, true)                ? Use::used
                               : opinion.status() == Status::unknown ? Use::unknown
                                                                     : Use::never;
    if (opinion.status() != Status::refuted) return opinion;
    Unreached found{id, {scenarios.begin(), scenarios.end()}, unreached_finding(model_, id)};
    found.finding.engine = opinion.engine;
    found.finding.proof = opinion.scope;
    found.finding.readings = inquiry_.readings(readings);
    verdicts_.unreached.push_back(std::move(found));
    no_setup_ = no_setup_ || kind == Kind::no_setup;
    return opinion;
  }

  void judge_graph_questions() {
    std::map<std::string, std::pair<Claim, Cases>> questions;
    for (const Case& one : inquiry_.cases) {
      for (const Claim& claim : graph_claims(model_, inquiry_.entry(one))) {
        Cases& cases = questions.try_emplace(claim.id, claim, Cases()).first->second.second;
        if (cases.empty() || cases.back() != &one) cases.push_back(&one);
      }
    }
    for (const auto& question : questions)
      add(question.second.first, on_question(question.first, question.second.second));
  }

  Opinion on_question(const std::string& id, const Cases& cases) {
    std::map<std::string, std::pair<const Finding*, std::vector<Scenario>>> findings;
    Cases open;
    Cases visited;
    bool put = false;
    for (const Case* one : cases) {
      const auto found = one->evidence.answers.find(id);
      const GraphAnswer& answer = found == one->evidence.answers.end() ? no_answer_ : found->second;
      put = put || (answer.engine != Engine::none && !answer.whole);
      if (answer.findings.empty() ? !answer.whole : !one->evidence.exhaustive) open.push_back(one);
      if (answer.engine != Engine::flow) visited.push_back(one);
      for (const Finding& finding : answer.findings) {
        auto& [best, seen] = findings[finding.full_name()];
        if (best == nullptr || (finding.witness && best->witness && finding.witness->units < best->witness->units))
          best = &finding;
        seen.push_back(inquiry_.consulted(one->scenario));
      }
    }
    for (const auto& found : findings) {
      verdicts_.findings.push_back(*found.second.first);
      verdicts_.findings.back().shares_id = !found.second.first->place.empty() && findings.size() > 1;
      verdicts_.findings.back().readings = inquiry_.readings(found.second.second);
    }
    if (!findings.empty()) return {.scope = {Fact::witnessed}, .engine = Engine::explore, .complete = open.empty()};
    const auto only_counts = [&](const Case* one) { return flow::always_ends(model_.book, inquiry_.entry(*one).play); };
    if (visited.empty() && std::ranges::all_of(cases, only_counts))
      return {.scope = {Fact::by_flow_graph}, .engine = Engine::flow, .any_size = true};
    if (visited.empty()) return resting_on(Fact::loops_run_down, Engine::flow, faults_before(cases, {}));
    Opinion opinion = resting_on(Fact::needs_explorer);
    if (open.empty()) {
      opinion = resting_on(inquiry_.by_play(Fact::proved_in_plays, visited, explored), Engine::explore);
    } else if (put) {
      opinion = resting_on(inquiry_.by_play(Fact::searched_in_plays, open, explored), Engine::explore);
      opinion.open = open;
    }
    opinion.assuming = faults_before(cases, {});
    return opinion;
  }

  Inquiry& inquiry_;
  const Model& model_;
  const flow::Graph& graph_;
  Verdicts verdicts_;
  std::vector<Opinion> opinions_;
  std::map<std::string, std::size_t> places_;
  const GraphAnswer no_answer_;
  bool no_setup_ = false;
};

}  // namespace

Verdicts judge(Inquiry& inquiry) { return EvidenceJudge(inquiry).judge(); }

}  // namespace ruleproof
