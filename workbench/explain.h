// Turns what the engines sighted and proved into findings that a designer can follow.
#pragma once

#include "model/evidence/verdicts.h"
#include "workbench/check.h"

namespace ruleproof {

// Shrinks and replays the alarm's witness. A stop point may end it.
Finding shrink_and_replay(const Model& model, Alarm& alarm, const CheckSettings& settings, Control& control);

// Moves the findings and claims of the verdicts into `result`, whose last book must be the model's. Each witness is
// shrunk and replayed, and Z3 is asked for the reasons. An alarm that there is no time or room to replay is no finding:
// a notice counts such alarms, and their claims are left open.
void explain_verdicts(const Model& model, Verdicts verdicts, const CheckSettings& settings, Control& control,
                      Result& result);

}  // namespace ruleproof
