#include "cli/flags.h"

#include <fmt/core.h>

#include <array>

namespace ruleproof {
namespace {

using Count = Bounded<std::uint64_t>;

// The words are in the order of the enum.
template <class Enum, class Into>
Choice one_of(Into& into, std::vector<std::string> words) {
  return {std::move(words), [&into](std::size_t word, bool given) {
            if (given) into = static_cast<Enum>(word);
          }};
}

Choice engines(CheckSettings& check) {
  const std::array uses{&check.smt, &check.explore, &check.fuzz, &check.units};
  return {{"smt", "explore", "fuzz", "units"}, [uses](std::size_t word, bool given) { *uses.at(word) = given; }, true};
}

constexpr std::string_view loaders = "check odds diff gate play mutate suggest";
constexpr std::string_view checkers = "check diff gate mutate suggest";
constexpr std::string_view searchers = "check odds diff gate mutate suggest";
constexpr std::string_view reporters = "check diff gate lint";

}  // namespace

std::vector<Flag> flags_for(Options& o) {
  // clang-format off
  return {
    {"-D", "NAME=VALUE", "check odds diff gate play read mutate suggest", "Replace a constant; may be repeated", &o.load.defines},
    {"--reading", "NAME=READING", loaders, "Read an ambiguity in this way only; may be repeated",
     &o.check.selection.readings},
    {"--play", "NAME", loaders, "This play only", &o.check.selection.plays},
    {"--since", "REV", "diff", "Take the old edition of the book from this git revision", &o.since},
    {"--base", "REV", "gate", "Judge all since HEAD left this git revision (default: HEAD)", &o.since},
    {"--staged", "", "gate", "Judge what is staged for the next commit, not the working tree", &o.staged},
    {"--guard-promises", "", "diff gate", "Exit with 1 if a promise, a set-up or a book is no longer checked",
     &o.guard_promises},
    {"--reports", "FOLDER", "gate", "Write every report for each changed book there, and a summary", &o.report_folder},
    {"--install-hook", "", "gate", "Judge nothing: make the gate git's pre-commit hook", &o.install_hook},
    {"--setup", "NAME", "odds play", "Start from this set-up of the book", &o.setup},
    {"--setup", "NAME", "check", "Check from this set-up of the book alone", &o.check.setup},
    {"--example", "NAME", "play", "Narrate this example of the book", &o.example},
    {"--exact", "", "odds", "Give fractions too", &o.odds.exact},
    {"--count", "STEP", "odds", "Give the mean number of times that a step begins; may be repeated", &o.odds.counts},
    {"--outcome", "NAME", "odds", "This outcome only", &o.odds.outcome},
    {"--best-for", "WHO", "odds", "Give the mean when WHO plays to raise it and all others to lower it",
     &o.odds.best_for},
    {"--plan", "", "odds", "With --best-for: say what best play does, and what other choices cost", &o.odds.plan},
    {"--vary", "NAME=VALUES", "odds", "Give the odds at each value of a constant, a reading, a set-up value or a count of units; twice for a grid",
     &o.varied},
    {"--sample", "N", "odds", "Estimate from N runs, with random choices unless --players is given", Count{&o.sample, 1}},
    {"--players", "WHO=WAY,...", "odds", "How each plays the sampled runs: search, greedy or random", &o.odds.players},
    {"--playouts", "N", "odds", "Games that a search plays ahead for each choice", Count{&o.playouts, 1, 100'000'000}},
    {"--sample", "N", "mutate", "Try only N of the edits, picked by the seed", Count{&o.sample, 1}},
    {"--file", "FILE", "mutate", "Edit only this file of the book", &o.file},
    {"--min-score", "PERCENT", "mutate", "Exit with 1 if the score is lower than this", Count{&o.min_score, 0, 100}},
    {"--watch", "", "check", "Check again whenever a file of the book is saved", &o.watch},
    {"--check", "", "fmt", "Change nothing, and exit with 1 if a file is not laid out", &o.only_check},
    {"--port", "N", "studio", "Listen on this port (default: any that is free)", Bounded<unsigned>{&o.port, 0, 65'535}},
    {"--no-open", "", "studio", "Do not open the browser", &o.no_open},
    {"--stdio", "", "lsp", "Changes nothing; some editors pass it", &o.stdio},
    {"--effort", "LEVEL", "studio lsp", "How much work to spend after each edit: quick, normal or deep",
     one_of<Effort>(o.effort, {"quick", "normal", "deep"})},
    {"--no-questions", "", "studio lsp", "Ask no questions", &o.check.no_questions},
    {"-o,--output", "FILE", "init", "Write to this new file instead of standard output", &o.output},

    {"--engine", "LIST", checkers, "Any of smt,explore,fuzz,units (default: all)", engines(o.check)},
    {"--effort", "LEVEL", searchers, "How much work to spend: quick, normal or deep",
     one_of<Effort>(o.effort, {"quick", "normal", "deep"})},
    {"--runs", "N", checkers, "Random runs for each play", Count{&o.check.runs}},
    {"--no-steering", "", checkers, "Make every random run afresh, and vary none", &o.check.no_steering},
    {"--states", "N", searchers, "States to visit for each play", Count{&o.check.states}},
    {"--seed", "N", loaders, "Seed of the dice", Count{&o.seed, 0, UINT64_MAX}},
    {"-j,--jobs", "N", searchers, "Threads (default: one for each core)", Bounded<unsigned>{&o.jobs, 1, 1024}},
    {"--time", "SECONDS", searchers, "Stop after this long, with a partial result", &o.seconds},
    {"--memory", "MB", searchers, "Keep to this much memory (default: 2048)", Count{&o.megabytes, 1, 100'000'000}},
    {"--cache", "FOLDER", "check diff gate", "Keep what is found about each play there (default: ~/.cache/ruleproof)", &o.cache_folder},
    {"--no-cache", "", "check diff gate", "Work everything out afresh, and keep nothing", &o.no_cache},

    {"--json", "FILE", "check odds diff gate lint mutate", "Write a JSON report; any report goes to standard output with -",
     Format::json},
    {"--html", "FILE", "check odds diff gate lint", "Write a report to read in a browser", Format::html},
    {"--csv", "FILE", "odds", "Write a table for a spreadsheet, with a row for each point", Format::csv},
    {"--sarif", "FILE", reporters, "Write a SARIF report, for code scanning", Format::sarif},
    {"--junit", "FILE", reporters, "Write a JUnit report, with a case for each claim", Format::junit},
    {"--markdown", "FILE", reporters, "Write a report for a job summary or a comment", Format::markdown},
    {"--annotations", "FILE", reporters, "Write notes for GitHub to show on the lines of a pull request",
     Format::annotations},
    {"--code-quality", "FILE", reporters, "Write a code-quality report, for GitLab", Format::code_quality},
    {"--errata", "FILE", "check diff lint", "Write the open points as questions, for a playtester or the author", Format::errata},
    {"--save-baseline", "FILE", "check lint", "Write just what --baseline needs", Format::baseline},
    {"--force", "", "check odds diff gate lint init mutate", "Replace a file even if Ruleproof did not write it", &o.force},
    {"--baseline", "FILE", reporters, "Treat the findings in this earlier JSON result as known", &o.baseline},
    {"--fail-on", "LEVEL", reporters, "Exit with 1 for findings from this level up: error (default), warning, note or question",
     one_of<Level>(o.fail_on, {"question", "note", "warning", "error"})},
    {"--no-questions", "", reporters, "Ask no questions", &o.check.no_questions},
    {"--strict", "", reporters, "Exit with 3 if some claim is only tested, or unknown", &o.strict},
    {"--list", "", "check", "Check nothing: list each book, with the files that it includes after tabs", &o.list},
    {"-v,--verbose", "", "check diff gate lint mutate", "Show everything in full", &o.verbose},
    {"--colour,--color", "WHEN", "check odds diff gate lint init play mutate explain", "auto (default), always or never",
     one_of<Colour>(o.colour, {"auto", "always", "never"})},
  };
  // clang-format on
}

bool Flag::belongs_to(std::string_view command) const {
  return fmt::format(" {} ", commands).find(fmt::format(" {} ", command)) != std::string::npos;
}

std::string Flag::name() const { return std::string(names.substr(names.rfind(',') + 1)); }

std::vector<std::string> Flag::all_names() const {
  std::vector<std::string> all(1);
  for (const char byte : names) {
    if (byte == ',') {
      all.emplace_back();
    } else {
      all.back() += byte;
    }
  }
  return all;
}

std::span<const Flag> all_flags() {
  static Options unused;
  static const std::vector<Flag> flags = flags_for(unused);
  return flags;
}

}  // namespace ruleproof
