// A plan of best play in words.
#pragma once

#include <string>

#include "model/findings/result.h"

namespace ruleproof {

// "In shop, at line 12, choosing weapon". The lines of one choice have the same.
std::string plan_heading(const PlannedChoice& choice);
// "When gold is at least 3 and not fog", or "Always".
std::string plan_condition(const PlannedChoice& choice);
// "cannon", "port 25% of the time and farm 75%, at random"
std::string plan_move(const PlannedChoice& choice);
// "rifle costs 4.2 points and pass costs nothing", or nothing.
std::string plan_costs(const PlannedChoice& choice, bool is_chance);
// "once a run", "0.4 times a run"
std::string plan_frequency(const PlannedChoice& choice);

inline constexpr const char* plan_key =
    "The plan has the situations that come up when all play their best. A cost is what taking that option once, and "
    "playing best after it, loses on average in them.";

}  // namespace ruleproof
