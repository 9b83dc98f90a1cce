// The page of `odds --vary`: curves for one axis, and heat maps for two.
#pragma once

#include "model/findings/sweep.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

Html sweep_section(const OddsSweep& sweep);

}  // namespace ruleproof::html
