// `check --watch`.
#pragma once

#include "cli/invocation.h"

namespace ruleproof {

// Runs the command, and again whenever a file of its books changes, until Ctrl-C. A run that a change overtakes is
// given up, and prints and writes nothing.
Exit watch(const Invocation& call, Exit (*command)(const Invocation&));

}  // namespace ruleproof
