// How sampled games were played, and how they went, in sentences.
#pragma once

#include <string>
#include <vector>

#include "model/findings/result.h"

namespace ruleproof {

// "Estimated from 2,000 runs in which every choice was random. Each range is a 95% confidence interval."
std::string sampling_text(const OddsResult& odds);
// The length of a game, and the first player's edge.
std::vector<std::string> games_text(const Games& games);
// "The choice of red in “buy” (3.2)"
std::string choice_title(const ChoiceUse& choice);
// "84.1% of 3,120 times"
std::string use_text(const OptionUse& use);

}  // namespace ruleproof
