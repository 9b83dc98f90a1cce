// The findings of a small book, by playing every run of it on the reference interpreter.
#pragma once

#include <map>

#include "tests/oracle/reference/interpreter.h"

namespace ruleproof::oracle {

// All runs from one Start.
struct Survey {
  Seen seen;
  // `endless`, `stall`, `order-matters`, and the violations of a `whenever`.
  Ids graph_findings;
  // Those that hold only if locals count as state. An engine counts the locals that are read later and no others, so
  // it may give these or not.
  Ids debatable;
  bool has_fault = false;
  bool can_end = false;
  std::size_t fingerprint = 0;
};

struct Truth {
  std::map<Start, Survey> surveys;
  Ids some_run;
  Ids no_run;
  Ids debatable;
  // True, but left unsaid by a check that finds the `no-setup`.
  Ids silenced;
  // Also those within other such steps, which are findings only where it is not known that the outer ones never run.
  Ids steps_never_run;
  // Whether a fault ends some run or skips a property, so that no-run findings may be withheld.
  bool has_fault = false;

  // What a check must find if it visits every state, and what it may.
  Ids required() const;
  Ids allowed() const;
};

Ids united(Ids a, const Ids& b);
std::vector<Values> all_readings(const typed::Book& book);
// The values that a cell can start with if it is `any`, with the unit counts that `cells` holds.
Interval open_values(const typed::Book& book, const typed::Variable& variable, std::size_t offset, const Values& cells);

// Every set-up that the types allow, whatever the assumptions say. Nothing if there are more than `limit`.
std::vector<Values> all_setups(const typed::Book& book, std::size_t limit);

// Throws TooLarge if it would take more states than the budget. Mirrors and examples are left out.
// Given a set-up, it plays only the runs from there, under the readings that this allows.
Truth find_truth(const typed::Book& book, std::size_t budget, const typed::NamedSetup* only = nullptr);

}  // namespace ruleproof::oracle
