// The command line: what it means, and the help on it.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"

namespace ruleproof {

// These throw InputError, with a suggestion where there is one. The arguments are those after the command.
const Command& command_named(const std::string& name);
Options parse_options(const Command& command, const std::vector<std::string>& arguments);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace ruleproof
