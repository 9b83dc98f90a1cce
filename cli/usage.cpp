#include "cli/usage.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/flags.h"
#include "cli/parser.h"
#include "model/base/words.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

std::string suggestion(const std::string& word, const std::vector<std::string>& candidates, const std::string& help) {
  const std::string likely = closest(word, candidates);
  return likely.empty() ? ". See `" + help + "`" : ". Did you mean `" + likely + "`?";
}

[[noreturn]] void refuse_flag(const Command& command, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  std::vector<std::string> names;
  for (const Flag* flag : flags_of(command)) names.push_back(flag->name());
  throw InputError(fmt::format("`{}` has no option {}{}", command.name, name,
                               suggestion(name, names, fmt::format("ruleproof {} --help", command.name))));
}

std::string help_row(const std::string& term, std::string_view words, std::size_t column) {
  return padded("  " + term, column) + wrapped(words, 100, column).substr(column);
}

std::string indented_examples(std::string_view examples) {
  std::string text = "  ";
  for (const char byte : examples) text += byte == '\n' ? "\n  " : std::string(1, byte);
  return text + '\n';
}

}  // namespace

std::vector<const Flag*> flags_of(const Command& command) {
  std::vector<const Flag*> own;
  for (const Flag& flag : all_flags()) {
    if (flag.belongs_to(command.name)) own.push_back(&flag);
  }
  return own;
}

std::string usage_line(const Command& command) {
  return fmt::format("ruleproof {}{}{}{}", command.name, command.operand.empty() ? "" : " ", command.operand,
                     flags_of(command).empty() ? "" : " [OPTION...]");
}

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  const bool is_book = name.ends_with(".md") || name.ends_with(".rules");
  throw InputError(
      "there is no command `" + name + "`" +
      (is_book ? ". Did you mean `ruleproof check " + name + "`?" : suggestion(name, names, "ruleproof --help")));
}

Options parse_options(const Command& command, const std::vector<std::string>& arguments) {
  Options options{.command = std::string(command.name)};
  if (const std::string unknown = parse_arguments(arguments, options); !unknown.empty()) refuse_flag(command, unknown);
  if (options.inputs.size() < command.least || options.inputs.size() > command.most) {
    throw InputError(fmt::format("too {} arguments. Usage: {}", options.inputs.size() < command.least ? "few" : "many",
                                 usage_line(command)));
  }
  return options;
}

std::string program_help() {
  std::string text =
      "Ruleproof finds the defects in a game's rules.\n\nUsage: ruleproof COMMAND [ARGUMENT...]\n\nCommands:\n";
  for (const Command& command : all_commands()) text += help_row(std::string(command.name), command.summary, 15);
  text += "\nExamples:\n";
  for (const Command& command : all_commands())
    text += indented_examples(command.examples.substr(0, command.examples.find('\n')));
  return text + "\nExit status: " + std::string(exit_statuses) +
         "\n\n`ruleproof COMMAND --help` lists a command's options, and `ruleproof --version` gives the version.\n";
}

std::string command_help(const Command& command) {
  std::string text = wrapped(command.summary, 100) + "\nUsage: " + usage_line(command) + '\n';
  if (!flags_of(command).empty()) text += "\nOptions:\n";
  for (const Flag* flag : flags_of(command))
    text += help_row(fmt::format("{} {}", flag->names, flag->value), flag->help, 26);
  return text + "\nExamples:\n" + indented_examples(command.examples);
}

}  // namespace ruleproof
