#include "cli/flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "model/base/words.h"

namespace ruleproof {
namespace {

using Text = const std::string&;

std::uint64_t whole_number(Text text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
    throw InputError(fmt::format("a whole number from {} to {}", with_commas(least), with_commas(most)));
  }
  return number;
}

std::uint64_t budget(Text text, std::uint64_t least) { return whole_number(text, least, 1'000'000'000'000'000); }

double seconds(Text text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !(number > 0 && number <= 1e9)) {
    throw InputError("a number of seconds above 0");
  }
  return number;
}

// The words are in the order of the enum.
template <class Enum>
Enum one_of(Text text, const std::vector<std::string>& words) {
  const auto found = std::find(words.begin(), words.end(), text);
  if (found == words.end()) throw InputError(listed(words, "or"));
  return static_cast<Enum>(found - words.begin());
}

const std::string& named(Text text) {
  if (text.empty()) throw InputError("a name");
  return text;
}

void assign(std::map<std::string, std::string>& values, Text text, const char* form) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) throw InputError(form);
  values[text.substr(0, equals)] = text.substr(equals + 1);
}

void set_engines(Options& options, Text list) {
  options.smt = options.explore = options.fuzz = false;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    const std::string name = list.substr(start, end - start);
    if (name != "smt" && name != "explore" && name != "fuzz") {
      throw InputError("any of smt, explore and fuzz, with commas between them");
    }
    (name == "smt" ? options.smt : name == "explore" ? options.explore : options.fuzz) = true;
    start = end + 1;
  }
}

template <Format Which>
void set_report(Options& options, Text path) {
  // In `--json --strict` the file was forgotten.
  if (path.empty() || path.starts_with("--")) throw InputError("a file, or - for standard output");
  options.reports[Which] = path;
}

constexpr std::string_view loaders = "check odds diff play mutate";
constexpr std::string_view checkers = "check diff mutate";
constexpr std::string_view searchers = "check odds diff mutate";
constexpr std::string_view reporters = "check diff lint";

// clang-format off
constexpr Flag flags[] = {
    {"-D", "NAME=VALUE", loaders, "Replace a constant; may be repeated",
     [](Options& o, Text v) { assign(o.defines, v, "NAME=VALUE"); }},
    {"--reading", "NAME=READING", loaders, "Read an ambiguity in this way only; may be repeated",
     [](Options& o, Text v) { assign(o.selection.readings, v, "NAME=READING"); }},
    {"--play", "NAME", loaders, "This play only",
     [](Options& o, Text v) { o.selection.plays.push_back(named(v)); }},
    {"--since", "REV", "diff", "Take the old edition of the book from this git revision",
     [](Options& o, Text v) { o.since = named(v); }},
    {"--setup", "NAME", "odds play", "Start from this set-up of the book",
     [](Options& o, Text v) { o.setup = named(v); }},
    {"--example", "NAME", "play", "Narrate this example of the book",
     [](Options& o, Text v) { o.example = named(v); }},
    {"--exact", "", "odds", "Give fractions too",
     [](Options& o, Text) { o.exact = true; }},
    {"--count", "STEP", "odds", "Give the mean number of times that a step begins; may be repeated",
     [](Options& o, Text v) { o.counts.push_back(named(v)); }},
    {"--outcome", "NAME", "odds", "This outcome only",
     [](Options& o, Text v) { o.outcome = named(v); }},
    {"--best-for", "WHO", "odds", "Give the mean when WHO plays to raise it and all others to lower it",
     [](Options& o, Text v) { o.best_for = named(v); }},
    {"--sample", "N", "odds", "Estimate from N runs with random choices",
     [](Options& o, Text v) { o.sample = budget(v, 1); }},
    {"--sample", "N", "mutate", "Try only N of the edits, picked by the seed",
     [](Options& o, Text v) { o.sample = budget(v, 1); }},
    {"--file", "FILE", "mutate", "Edit only this file of the book",
     [](Options& o, Text v) { o.file = named(v); }},
    {"--min-score", "PERCENT", "mutate", "Exit with 1 if the score is lower than this",
     [](Options& o, Text v) { o.min_score = whole_number(v, 0, 100); }},
    {"-o,--output", "FILE", "init", "Write to this new file instead of standard output",
     [](Options& o, Text v) { o.output = named(v); }},

    {"--engine", "LIST", checkers, "Any of smt,explore,fuzz (default: all)", set_engines},
    {"--effort", "LEVEL", searchers, "How much work to spend: quick, normal or deep",
     [](Options& o, Text v) { o.effort = one_of<Effort>(v, {"quick", "normal", "deep"}); o.effort_given = true; }},
    {"--runs", "N", checkers, "Random runs for each play",
     [](Options& o, Text v) { o.runs = budget(v, 0); }},
    {"--states", "N", searchers, "States to visit for each play",
     [](Options& o, Text v) { o.states = budget(v, 0); }},
    {"--seed", "N", loaders, "Seed of the dice",
     [](Options& o, Text v) { o.seed = whole_number(v, 0, UINT64_MAX); }},
    {"-j,--jobs", "N", searchers, "Threads (default: one for each core)",
     [](Options& o, Text v) { o.jobs = static_cast<unsigned>(whole_number(v, 1, 1024)); }},
    {"--time", "SECONDS", searchers, "Stop after this long, with a partial result",
     [](Options& o, Text v) { o.seconds = seconds(v); }},
    {"--memory", "MB", searchers, "Keep to this much memory (default: 2048)",
     [](Options& o, Text v) { o.megabytes = whole_number(v, 1, 100'000'000); }},

    {"--json", "FILE", "check odds diff lint mutate", "Write a JSON report; any report goes to standard output with -",
     set_report<Format::json>},
    {"--html", "FILE", "check odds diff lint", "Write a report to read in a browser", set_report<Format::html>},
    {"--sarif", "FILE", reporters, "Write a SARIF report, for code scanning", set_report<Format::sarif>},
    {"--junit", "FILE", reporters, "Write a JUnit report, with a case for each claim", set_report<Format::junit>},
    {"--markdown", "FILE", reporters, "Write a report for a job summary or a comment", set_report<Format::markdown>},
    {"--annotations", "FILE", reporters, "Write notes for GitHub to show on the lines of a pull request",
     set_report<Format::annotations>},
    {"--save-baseline", "FILE", "check lint", "Write just what --baseline needs", set_report<Format::baseline>},
    {"--baseline", "FILE", reporters, "Treat the findings in this earlier JSON result as known",
     [](Options& o, Text v) { o.baseline = named(v); }},
    {"--fail-on", "LEVEL", reporters, "Exit with 1 for findings from this level up: error (default), warning or note",
     [](Options& o, Text v) { o.fail_on = one_of<Level>(v, {"note", "warning", "error"}); }},
    {"--strict", "", reporters, "Exit with 3 if some claim is only tested, or unknown",
     [](Options& o, Text) { o.strict = true; }},
    {"--list", "", "check", "Check nothing: list each book, with the files that it includes after tabs",
     [](Options& o, Text) { o.list = true; }},
    {"-v,--verbose", "", "check diff lint mutate", "Show everything in full",
     [](Options& o, Text) { o.verbose = true; }},
    {"--colour,--color", "WHEN", "check odds diff lint init play mutate explain", "auto (default), always or never",
     [](Options& o, Text v) { o.colour = one_of<Colour>(v, {"auto", "always", "never"}); }},
};
// clang-format on

}  // namespace

bool Flag::belongs_to(std::string_view command) const {
  return fmt::format(" {} ", commands).find(fmt::format(" {} ", command)) != std::string::npos;
}

std::string Flag::name() const { return std::string(names.substr(names.rfind(',') + 1)); }

std::span<const Flag> all_flags() { return flags; }

}  // namespace ruleproof
