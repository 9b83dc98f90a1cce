// The command line: what it means, and the help on it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.h"
#include "cli/flags.h"

namespace ruleproof {

// These throw InputError, with a suggestion where there is one. The arguments are those after the command.
const Command& command_named(const std::string& name);
Options parse_options(const Command& command, const std::vector<std::string>& arguments);

inline constexpr std::string_view exit_statuses =
    "0 nothing found, 1 findings, 2 bad input, 3 not all proved (with --strict),\n"
    "4 a fault of this program, 130 interrupted.";

std::vector<const Flag*> flags_of(const Command& command);
std::string usage_line(const Command& command);
std::string program_help();
std::string command_help(const Command& command);

}  // namespace ruleproof
