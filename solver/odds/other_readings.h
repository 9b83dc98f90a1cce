// What the odds from one set-up would be, were an open passage read in another way.
#pragma once

#include "solver/odds/book_odds.h"

namespace ruleproof {

// Fills `result.passages`, where `result` is what `book_odds` gave for the request. Each reading is varied alone. One
// whose odds cannot be had says why, and costs the result nothing.
void add_other_readings(const Model& model, const OddsRequest& request, Control& control, OddsResult& result);

}  // namespace ruleproof
