// Odds as a person is shown them.
#pragma once

#include "solver/odds/book_odds.h"

namespace ruleproof {

// The result of a request, with its set-up and its players in English. Once a cap is passed they stay in code.
OddsResult plain_odds(const Model& model, const OddsRequest& request, OddsResult odds, Control& control);

}  // namespace ruleproof
