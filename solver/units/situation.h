// Where a proof broke down, in the book's words.
#pragma once

#include "model/findings/result.h"
#include "solver/units/abstraction.h"

namespace ruleproof::units {

// For a node of which nothing could be said in terms of a few units.
Doubt bare_doubt(const Subject& subject, flow::EntryId entry, flow::NodeId node);
// For a node that reaches the probe in these states. It goes back to the beginning of a step, and offers a property of
// that moment from which it follows that the node does not reach the probe.
Doubt doubt_about(Abstraction& abstraction, flow::EntryId entry, flow::ProbeId probe, flow::NodeId node, Set reaching);

}  // namespace ruleproof::units
