// Results as one HTML page that needs no other file, no network and no script.
#pragma once

#include <string>

#include "model/findings/result.h"
#include "model/findings/sweep.h"

namespace ruleproof {

// The report of `check`, `diff` or `lint`. Graphviz's `dot` lays out its diagrams; without it they are lists.
std::string render_html(const Result& result);

// One finding of a result, alone on its page.
std::string render_card(const Result& result, const Finding& finding);

// The maps as a run has left them, on a page with no script. Nothing if it has none.
std::string render_maps(const Story& story);

// The report of `odds`.
std::string render_html(const OddsResult& result);
std::string render_html(const OddsSweep& sweep);

}  // namespace ruleproof
