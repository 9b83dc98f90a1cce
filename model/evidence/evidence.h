// What an engine is asked about one scenario, and what it answers.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/machine/witness.h"
#include "platform/control.h"

namespace ruleproof {

// A long play reaches thousands of probes, so to keep all their runs would take room as the square of its length.
inline constexpr std::size_t longest_run_kept = 200;

struct Sighting {
  // Reaches the hit. It may go on beyond it. Only an alarm's is ever shown, so another's has no moves if they are more
  // than `longest_run_kept`.
  Witness witness;
  Engine engine = Engine::none;
};

// No run of the scenario reaches the probe, but for the details that were sighted.
struct Proof {
  Engine engine = Engine::none;
  Ground scope = Fact::every_run;
  // It would hold even if no fault ended a run.
  bool past_faults = false;
};

// The answer to a question that is no probe: `endless`, `stall`, `whenever`, `order-matters`.
struct GraphAnswer {
  Engine engine = Engine::none;
  // Every state was looked at. With no finding, that is a proof.
  bool whole = false;
  // Complete but for `book`, `readings` and `known`, with their witnesses replayed.
  std::vector<Finding> findings;

  bool proved() const { return whole && findings.empty(); }
};

// How far a search went that did not finish.
struct Reach {
  // Every run with up to this many units was explored, and some set-up has that many.
  std::optional<std::size_t> units_explored;
  std::uint64_t states = 0;
  // Random runs played, those of them that were broken off before their end, and the most units in one.
  std::uint64_t runs = 0;
  std::uint64_t runs_cut = 0;
  std::size_t units_fuzzed = 0;
  // Z3 found nothing in any run of up to this many passes through loops.
  std::optional<std::size_t> depth;
  // The clock ended one of Z3's queries.
  bool solver_timed_out = false;
};

struct Sightings {
  std::map<flow::Hit, Sighting>::const_iterator first, last;
  auto begin() const { return first; }
  auto end() const { return last; }
};

struct Evidence {
  std::map<flow::Hit, Sighting> sightings;
  std::map<flow::ProbeId, Proof> proofs;
  // The nodes at which some run ended in a fault, and of which probe.
  std::set<std::pair<flow::NodeId, flow::ProbeId>> faults;
  // Every run was explored: `sightings` and `faults` are complete for all that was asked.
  bool exhaustive = false;
  // For the probes of rules that the assumptions consult: whether they reach it on some set-up, admitted or not.
  std::map<flow::ProbeId, bool> in_assumptions;
  // By claim id. A question that is missing here was not put.
  std::map<std::string, GraphAnswer> answers;
  // Beginnings of fuzzed runs that reached the step limit, for the explorer to look on from.
  std::vector<Witness> unfinished;
  // Set-ups that meet the assumptions, from Z3, for engines whose own draws mostly do not.
  std::vector<Setup> setups;
  Reach reach;

  // One for each detail.
  Sightings sightings_of(flow::ProbeId probe) const {
    return {sightings.lower_bound({probe, 0}), sightings.upper_bound({probe, INT64_MAX})};
  }
  bool sighted(flow::ProbeId probe) const { return sightings_of(probe).begin() != sightings_of(probe).end(); }
};

// What a visit to every state covers, if the largest set-up has so many units.
inline Ground every_run_of(std::size_t units) {
  return units == 0 ? Fact::every_run : Ground(Fact::every_battle, units);
}

// Whether it has fewer units, or as many and fewer moves.
bool smaller(const Model& model, const Witness& a, const Witness& b);
// Adds what a later task found. Of two witnesses it keeps the smaller.
void merge(const Model& model, Evidence& into, Evidence found);

struct Task {
  const Model& model;
  Scenario scenario;
  // From earlier stages, for this scenario.
  const Evidence& known;
  // By probe: whether anything is still to be learnt about it here. An alarm stays open after a sighting while it can
  // have other details; a cover or premise probe closes with its first.
  std::vector<bool> open;
  // States for the explorer, runs for the fuzzer, `rlimit` steps for Z3.
  std::uint64_t budget = 0;
  std::uint64_t seed = 0;
  Control& control;
};

// A task with every alarm, cover and premise probe of the scenario's entry open, but for what `known` settles.
Task make_task(const Model& model, const Scenario& scenario, const Evidence& known, std::uint64_t budget,
               Control& control);

// The probes of the rules and rulings that these of `Entry::noting_assumptions` consult.
std::set<flow::ProbeId> rule_probes(const flow::Graph& graph, std::span<const flow::ExprId> assumptions);

// The claims about an entry that only the graph of its states can settle, as yet with no grounds. Each `any
// order` has its own, though those of one step share an id.
std::vector<Claim> graph_claims(const Model& model, const flow::Entry& entry);

}  // namespace ruleproof
