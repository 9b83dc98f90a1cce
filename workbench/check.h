// Checks one book.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "model/findings/result.h"
#include "model/flow/model.h"
#include "platform/control.h"
#include "workbench/schedule.h"
#include "workbench/sink.h"

namespace ruleproof {

struct CheckSettings {
  Selection selection;
  bool smt = true;
  bool explore = true;
  bool fuzz = true;
  bool units = true;
  bool no_questions = false;
  bool no_steering = false;
  Effort effort = Effort::normal;
  // Per play, in place of the effort's own.
  std::optional<std::uint64_t> runs;
  std::optional<std::uint64_t> states;
  std::uint64_t seed = 1;
  // Ask Z3 which situations a gap has, even without `smt`.
  bool describe_gaps = false;
  // Ask Z3 why no run gets to each dead step, option or rule.
  bool reasons_for_unreached = true;
  // Also work out what only the HTML report shows: the decision tables.
  bool for_page = false;
  // Also work out what only the HTML report and JSON show: the life of each kind of unit.
  bool lives = false;
  // End after the first stage that gives a finding which is not accepted, and explain nothing.
  bool first_finding = false;
  // With `first_finding`: the ids of findings that do not end the check.
  std::set<std::string> ignored;
  // If given, the plays are searched from this named set-up alone.
  std::string setup;
};

// Every check of one book, by every engine that the settings allow, with its `accept`s applied. If the control stops
// it, it gives what it has, and `cut_short` says why.
Result check_book(const Model& model, const CheckSettings& settings, Control& control, const Sink& sink = {});

// Tells the Control and the sink that a stage begins. The activity must be a literal.
void announce(const Model& model, const char* activity, Control& control, const Sink& sink);

}  // namespace ruleproof
