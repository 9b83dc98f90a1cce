// The commands. Each is defined in a NAME_command.cpp and has a row in the table in commands.cpp.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "cli/invocation.h"

namespace ruleproof {

Exit check_command(const Invocation& call);
Exit odds_command(const Invocation& call);
Exit diff_command(const Invocation& call);
Exit gate_command(const Invocation& call);
Exit lint_command(const Invocation& call);
Exit init_command(const Invocation& call);
Exit play_command(const Invocation& call);
Exit read_command(const Invocation& call);
Exit mutate_command(const Invocation& call);
Exit suggest_command(const Invocation& call);
Exit fmt_command(const Invocation& call);
Exit studio_command(const Invocation& call);
Exit lsp_command(const Invocation& call);
Exit explain_command(const Invocation& call);
Exit completions_command(const Invocation& call);
Exit manual_command(const Invocation& call);

struct Command {
  std::string_view name;
  Exit (*run)(const Invocation&) = nullptr;
  std::string_view summary;
  // What follows the name, as the help shows it, and how many of them there may be.
  std::string_view operand;
  std::size_t least = 1;
  std::size_t most = 1;
  // It shows progress, and Ctrl-C asks it for a partial result instead of ending the program.
  bool searches = false;
  // Command lines for the help, one a line.
  std::string_view examples;
};

std::span<const Command> all_commands();

}  // namespace ruleproof
