// Turns the evidence of an inquiry into findings and claims.
#pragma once

#include "model/evidence/inquiry.h"
#include "model/story/replay.h"

namespace ruleproof {

// A hit of an alarm, with the smallest witness that any case has. It is no finding until it has been replayed.
struct Alarm {
  flow::Hit hit;
  Sighting sighting;
  std::map<std::string, std::vector<std::string>> readings;
  // How many alarms have its id, and which of them it is, from 1.
  std::size_t places = 1;
  std::size_t position = 1;
};

// A finding that no run reaches a cover probe, and the scenarios of which that is proved.
struct Unreached {
  flow::ProbeId probe;
  std::vector<Scenario> scenarios;
  Finding finding;
};

struct Verdicts {
  std::vector<Alarm> alarms;
  std::vector<Unreached> unreached;
  // Those about the graph of states, complete as the explorer gave them.
  std::vector<Finding> findings;
  std::vector<Claim> claims;
  // By probe.
  std::vector<Use> uses;
};

Verdicts judge(Inquiry& inquiry);

// Replays the alarm's witness on its scenario's `Narration::compile`. Throws std::logic_error if it misses the hit.
Finding replayed_finding(const Model& model, const Alarm& alarm, const Program& program, NarrationOptions options);
// With no proof and no readings yet.
Finding unreached_finding(const Model& model, flow::ProbeId probe);
// All but the decision tables.
BookView view_of(const Model& model, const Verdicts& verdicts);

}  // namespace ruleproof
