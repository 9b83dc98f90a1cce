// The odds of each outcome from one set-up.
#pragma once

#include "platform/input_error.h"
#include "platform/stop.h"
#include "solver/odds/other_readings.h"
#include "workbench/check.h"

namespace ruleproof {

// The selection, the budget and the seed are taken from the settings. Throws InputError if there is no answer in them.
inline OddsResult work_out_odds(const Model& model, OddsRequest request, const CheckSettings& settings,
                                Control& control, const Sink& sink = {}) {
  request.selection = settings.selection;
  request.states = settings.states.value_or(budgets_for(settings.effort).odds_states);
  request.seed = settings.seed;
  announce(model, "working out the odds", control, sink);
  OddsResult odds;
  const auto work = [&] { run_tasks(1, 1, [&](std::size_t) { odds = book_odds(model, request, control); }); };
  if (!run_stage(control, Stage::explaining, work))
    throw InputError("the odds were not worked out: " + control.cut_short(), model.sources.files[FileId(0)].path);
  const auto other_work = [&](std::size_t) { add_other_readings(model, request, control, odds); };
  run_stage(control, Stage::closing, [&] { run_tasks(1, 1, other_work); });
  return odds;
}

}  // namespace ruleproof
