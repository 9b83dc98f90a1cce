// The odds at each value of one or two things.
#pragma once

#include "model/findings/sweep.h"
#include "model/load/load.h"
#include "workbench/odds.h"

namespace ruleproof {

// Each of `varied` is `NAME=VALUES`, or a name alone. The model is the book as `load` gives it. Throws InputError if
// they do not fit the book, or no point has odds.
OddsSweep sweep_odds(const Model& model, const LoadOptions& load, const std::vector<std::string>& varied,
                     const OddsRequest& request, const CheckSettings& settings, Control& control,
                     const Sink& sink = {});

}  // namespace ruleproof
