// What can be switched off or tuned in working out odds.
#pragma once

namespace ruleproof::odds {

// None of these changes a figure. They can be switched off so that tests can show it.
struct Reductions {
  // Take states that differ only in the numbering of their units as one.
  bool symmetry = true;
  // Leave out of a state what the play writes and never reads.
  bool skip_unread = true;
  // Make no state of a roll or choice that can go one way only.
  bool skip_forced = true;
};

}  // namespace ruleproof::odds
