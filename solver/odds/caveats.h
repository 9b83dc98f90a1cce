// Says what the figures of `odds` leave out or take for granted.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "solver/odds/question.h"
#include "solver/odds/runs.h"

namespace ruleproof::odds {

// By probe: the holes that a run goes past with a `meanwhile`.
std::vector<bool> bridged_holes(const Model& model);

// What the runs met that a reader of their odds should know of.
struct Mishaps {
  std::set<flow::ProbeId> faults;
  std::set<flow::Hit> holes;
  // The outcomes that met a fault themselves.
  std::set<std::size_t> outcomes;
  bool can_go_on_for_ever = false;
  // Sampled runs that were not followed to their end.
  std::uint64_t cut_off = 0;
};

Mishaps mishaps_of(const RunGraph& runs, std::size_t outcomes, const Solver& solver);
std::vector<std::string> warnings_of(const OddsQuestion& question, const Mishaps& mishaps);
// What best play takes the choosers in these runs to know and to want.
std::vector<std::string> best_play_warnings(const OddsQuestion& question, const RunGraph& runs);
// Says where best play has only bounds, or no fraction.
void warn_of_mixed_play(const OddsRequest& request, OddsResult& result);

}  // namespace ruleproof::odds
