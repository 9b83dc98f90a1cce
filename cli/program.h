// The whole program as a function, so that tests can call it.
#pragma once

#include <string>
#include <vector>

#include "cli/invocation.h"

namespace ruleproof {

// The arguments leave out the program's name. Throws nothing: a failure is a message on `console.err` and a status.
Exit run_program(const std::vector<std::string>& arguments, Console& console);

}  // namespace ruleproof
