// Hands the table of flags to CLI11. Only its source file includes that library, which is slow to compile.
#pragma once

#include <string>
#include <vector>

#include "cli/options.h"

namespace ruleproof {

// Fills the options of `options.command`, and gives the first word that looks like a flag and is none. Throws
// InputError for a value that is missing or will not do.
std::string parse_arguments(std::vector<std::string> arguments, Options& options);

}  // namespace ruleproof
