// What a table of odds comes to, in sentences: who is favoured, and what rests on the reading of an open passage.
#pragma once

#include <string>
#include <vector>

#include "model/findings/result.h"
#include "reports/text/summary.h"

namespace ruleproof {

// "This favours the defender: the chance that “aircraft shot down” is 1 is 57.81%." Only the aims that a book gives
// with `for` and `against` say whom a result favours. Without them, it gives the likeliest result.
std::string favour_text(const OutcomeOdds& outcome, bool sampled);

// "1.2.1 can be read in 2 ways. These odds read it as “per gun”: Each gun rolls three dice."
std::string passage_text(const OpenPassage& passage);
// The outcomes, by position, whose odds differ under this reading.
std::vector<std::size_t> moved_outcomes(const OddsResult& odds, const ReadingOdds& reading);
// "Read as “per aircraft” (…), the chance that … is 25% in place of 57.81%, which is better for the attacker."
std::string other_reading_text(const OddsResult& odds, const ReadingOdds& reading);
// One outcome under each reading that was worked out, the one that is used first.
Comparison readings_side_by_side(const OddsResult& odds, const OpenPassage& passage, std::size_t outcome);

}  // namespace ruleproof
