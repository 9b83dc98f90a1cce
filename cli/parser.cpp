#include "cli/parser.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>

#include "cli/flags.h"
#include "model/base/words.h"

namespace ruleproof {
namespace {

// Declares one flag to CLI11, by the type of its target.
struct Declare {
  CLI::App& app;
  const Flag& flag;
  Options& options;
  std::string names{flag.names};

  // A validator whose message says what is wanted.
  CLI::Validator needs(const std::string& what, const std::function<bool(std::string&)>& fits) const {
    const auto refuse_misfit = [what, fits, name = flag.name()](std::string& text) {
      if (!fits(text)) throw InputError(fmt::format("{} needs {}, not `{}`", name, what, text));
      return std::string();
    };
    return {refuse_misfit, ""};
  }
  CLI::Validator a_name() const {
    return needs("a name", [](const std::string& text) { return !text.empty(); });
  }

  void operator()(bool* on) const { app.add_flag(names, *on)->disable_flag_override(); }
  void operator()(std::string* name) const { app.add_option(names, *name)->check(a_name()); }
  void operator()(std::vector<std::string>* list) const {
    app.add_option(names, *list)->allow_extra_args(false)->take_all()->check(a_name());
  }

  void operator()(std::map<std::string, std::string>* values) const {
    app.add_option(names)->take_all()->check(needs(std::string(flag.value), [values](const std::string& text) {
      const std::size_t equals = text.find('=');
      (*values)[text.substr(0, equals)] = text.substr(equals + 1);
      return equals != std::string::npos && equals > 0 && equals + 1 < text.size();
    }));
  }

  void operator()(std::optional<double>* seconds) const {
    // Some thirty years, which a clock's count of nanoseconds still holds.
    static constexpr double longest = 1e9;
    app.add_option(names, *seconds)->check(needs("a number of seconds above 0", [](const std::string& text) {
      double number = 0;
      return CLI::detail::lexical_cast(text, number) && number > 0 && number <= longest;
    }));
  }

  // The number is written out afresh, as CLI11 would take 010 for eight and -1 for the largest number.
  template <class Number>
  void operator()(const Bounded<Number>& bounds) const {
    const std::string what =
        fmt::format("a whole number from {} to {}", with_commas(bounds.least), with_commas(bounds.most));
    app.add_option(names, *bounds.into)->transform(needs(what, [bounds](std::string& text) {
      std::uint64_t number = 0;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
      if (error != std::errc() || *end != 0 || number < bounds.least || number > bounds.most) return false;
      text = std::to_string(number);
      return true;
    }));
  }

  void operator()(const Choice& choice) const {
    const std::string what =
        choice.several ? "any of " + listed(choice.words) + ", with commas between them" : listed(choice.words, "or");
    app.add_option(names)->check(needs(what, [&choice](const std::string& text) {
      const std::vector<std::string> given = CLI::detail::split(text + ',', ',');
      for (std::size_t at = 0; at < choice.words.size(); ++at)
        choice.set(at, std::ranges::count(given, choice.words[at]) > 0);
      const auto known = [words = CLI::IsMember(choice.words)](const std::string& word) { return words(word).empty(); };
      return (choice.several || given.size() == 1) && std::ranges::all_of(given, known);
    }));
  }

  void operator()(Format format) const {
    // In `--json --strict` the file was forgotten.
    app.add_option_function<std::string>(
           names, [&to = options, format](const std::string& path) { to.reports[format] = path; })
        ->check(needs("a file, or - for standard output",
                      [](const std::string& path) { return !path.empty() && !path.starts_with("--"); }));
  }
};

}  // namespace

std::string parse_arguments(std::vector<std::string> arguments, Options& options) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  const std::vector<std::string> literal(dashes == arguments.end() ? dashes : dashes + 1, arguments.end());
  arguments.erase(dashes, arguments.end());

  CLI::App app;
  app.set_help_flag();
  app.option_defaults()->take_last();
  // Operands are taken as extras, since CLI11 would read a folder named [draft] as a list.
  app.allow_extras();
  const std::vector<Flag> flags = flags_for(options);
  for (const Flag& flag : flags) {
    if (flag.belongs_to(options.command)) std::visit(Declare{app, flag, options}, flag.target);
  }
  // CLI11 takes arguments from the back.
  std::reverse(arguments.begin(), arguments.end());
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    const std::string what = error.what();
    throw InputError(what.ends_with("missing") ? what.substr(0, what.find(':')) + " needs a value" : what);
  }
  for (const std::string& word : app.remaining()) {
    if (word.size() > 1 && word.starts_with('-')) return word;
    options.inputs.push_back(word);
  }
  options.inputs.insert(options.inputs.end(), literal.begin(), literal.end());
  return "";
}

}  // namespace ruleproof
