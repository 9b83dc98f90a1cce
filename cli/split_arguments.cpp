#include "cli/split_arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "model/source/source.h"

namespace ruleproof {

SplitArguments split_arguments(const std::vector<FlagShape>& shapes, std::vector<std::string> arguments) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  const std::vector<std::string> literal(dashes == arguments.end() ? dashes : dashes + 1, arguments.end());
  arguments.erase(dashes, arguments.end());

  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  options.reserve(shapes.size());
  for (const FlagShape& shape : shapes) {
    CLI::Option* option =
        shape.takes_value ? app.add_option(shape.names) : app.add_flag(shape.names)->disable_flag_override();
    options.push_back(option->take_all());
  }
  // CLI11 takes arguments from the back.
  std::reverse(arguments.begin(), arguments.end());
  try {
    app.parse(arguments);
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string what = error.what();
    const bool missing = what.find("missing") != std::string::npos;
    throw InputError(missing ? what.substr(0, what.find(':')) + " needs a value" : what);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }

  SplitArguments split;
  for (const CLI::Option* option : options) split.values.push_back(option->results());
  for (const std::string& word : app.remaining()) {
    (word.size() > 1 && word.starts_with('-') ? split.unknown : split.operands).push_back(word);
  }
  split.operands.insert(split.operands.end(), literal.begin(), literal.end());
  return split;
}

}  // namespace ruleproof
