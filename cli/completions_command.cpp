// `ruleproof completions`: scripts that complete commands, flags and their words, made from the tables of those.
#include <fmt/core.h>

#include <ostream>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/usage.h"
#include "model/base/words.h"

namespace ruleproof {
namespace {

// What may follow a flag or a command. With neither files nor words, it is free text.
struct Candidates {
  bool files = false;
  std::string words;
};

Candidates value_of(const Flag& flag) {
  if (const auto* choice = std::get_if<Choice>(&flag.target)) return {.words = joined(choice->words, " ")};
  return {.files = flag.value == "FILE" || flag.value == "FOLDER"};
}

Candidates operand_of(const Command& command) {
  if (command.operand == "SHELL") return {.words = "bash zsh fish"};
  if (command.operand != "[KIND]") return {.files = command.most > 0};
  std::vector<std::string> kinds;
  for (const KindInfo& kind : all_kinds()) kinds.emplace_back(kind.name);
  return {.words = joined(kinds, " ")};
}

// In single quotes, which all three shells read alike as long as the text has no backslash.
std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? R"('\'')" : std::string(1, byte);
  return word + '\'';
}

std::string bash_reply(const Candidates& candidates) {
  if (candidates.files) return "compopt -o default";
  return fmt::format(R"(mapfile -t COMPREPLY < <(compgen -W {} -- "$word"))", shell_word(candidates.words));
}

std::string bash_script() {
  std::string commands;
  std::string cases;
  for (const Command& command : all_commands()) {
    commands += fmt::format("{} ", command.name);
    std::string flags;
    for (const Flag* flag : flags_of(command)) {
      for (const std::string& name : flag->all_names()) {
        flags += name + ' ';
        if (!flag->value.empty())
          cases += fmt::format("    {}:{}:*) {} ;;\n", command.name, name, bash_reply(value_of(*flag)));
      }
    }
    cases += fmt::format("    {0}:*:-*) {1} ;;\n    {0}:*) {2} ;;\n", command.name,
                         bash_reply({.words = flags + "--help"}), bash_reply(operand_of(command)));
  }
  return fmt::format(R"(_ruleproof() {{
  local word=$2 before=$3 command=${{COMP_WORDS[1]}}
  COMPREPLY=()
  ((COMP_CWORD > 1)) || command=
  case $command:$before:$word in
    :*) {} ;;
{}  esac
}}
complete -F _ruleproof ruleproof
)",
                     bash_reply({.words = commands + "--help --version"}), cases);
}

std::string zsh_action(const Candidates& candidates) {
  return candidates.files ? "_files" : candidates.words.empty() ? " " : "(" + candidates.words + ")";
}

std::string zsh_script() {
  std::string commands;
  std::string cases;
  for (const Command& command : all_commands()) {
    commands += fmt::format("    {}\n", shell_word(fmt::format("{}:{}", command.name, command.summary)));
    cases += fmt::format("    {}) _arguments \\\n", command.name);
    for (const Flag* flag : flags_of(command)) {
      const std::string value =
          flag->value.empty() ? "" : fmt::format(":{}:{}", flag->value, zsh_action(value_of(*flag)));
      for (const std::string& name : flag->all_names())
        cases += fmt::format("      {} \\\n", shell_word(fmt::format("*{}[{}]{}", name, flag->help, value)));
    }
    cases +=
        fmt::format("      '--help[Show the options]' {} ;;\n", shell_word("*: :" + zsh_action(operand_of(command))));
  }
  return fmt::format(R"(#compdef ruleproof
local -a subcommands=(
{})
if ((CURRENT == 2)); then
  _describe command subcommands
else
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
fi
)",
                     commands, cases);
}

std::string fish_choices(const Candidates& candidates) {
  return candidates.files ? "-F" : "-f -a " + shell_word(candidates.words);
}

std::string fish_script() {
  std::string script = "complete -c ruleproof -f\n";
  for (const Command& command : all_commands()) {
    script += fmt::format("complete -c ruleproof -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          shell_word(command.summary));
    const std::string within = fmt::format("complete -c ruleproof -n '__fish_seen_subcommand_from {}'", command.name);
    script += fmt::format("{} {}\n", within, fish_choices(operand_of(command)));
    for (const Flag* flag : flags_of(command)) {
      script += within;
      for (const std::string& name : flag->all_names())
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      if (!flag->value.empty()) script += " -r " + fish_choices(value_of(*flag));
      script += fmt::format(" -d {}\n", shell_word(flag->help));
    }
  }
  return script;
}

}  // namespace

Exit completions_command(const Invocation& call) {
  const std::string& shell = call.options.inputs.front();
  if (shell != "bash" && shell != "zsh" && shell != "fish")
    throw InputError("there are completions for bash, zsh and fish, but not for `" + shell + "`");
  call.console.out << (shell == "bash" ? bash_script() : shell == "zsh" ? zsh_script() : fish_script());
  return Exit::clean;
}

}  // namespace ruleproof
