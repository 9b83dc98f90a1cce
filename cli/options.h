// Everything that the command line can say, for every command. The flags that fill it are in flags.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/findings/kinds.h"
#include "solver/odds/book_odds.h"
#include "workbench/check.h"
#include "workbench/load.h"

namespace ruleproof {

enum class Format : std::uint8_t {
  json,
  html,
  sarif,
  junit,
  markdown,
  annotations,
  code_quality,
  baseline,
  errata,
  csv
};
enum class Colour : std::uint8_t { automatic, always, never };

struct Options {
  std::string command;
  // What follows the command: books, texts, or for `explain` a kind. Their number is within the command's bounds.
  std::vector<std::string> inputs;

  // -D.
  LoadOptions load;
  // --reading, --play, --engine and the budgets. The defaults of the next two depend on the command.
  CheckSettings check;
  std::optional<Effort> effort;
  std::optional<std::uint64_t> seed;

  // The caps.
  std::optional<unsigned> jobs;
  std::optional<double> seconds;
  std::optional<std::uint64_t> megabytes;

  // The path of each report that was asked for. At most one is "-", which is standard output.
  std::map<Format, std::string> reports;
  bool force = false;
  std::string baseline;
  Level fail_on = Level::error;
  bool strict = false;
  bool verbose = false;
  Colour colour = Colour::automatic;

  // `check`.
  bool list = false;
  bool watch = false;

  // `fmt`: --check.
  bool only_check = false;

  // `studio`.
  std::optional<unsigned> port;
  bool no_open = false;
  std::string cache_folder;
  bool no_cache = false;

  // `lsp`: editors pass --stdio, and there is no other way.
  bool stdio = false;

  // `odds` and `play`.
  std::string setup;

  // `odds`.
  OddsRequest odds;
  std::vector<std::string> varied;
  std::optional<std::uint64_t> sample;
  std::optional<std::uint64_t> playouts;

  // `diff`, and `gate` as --base.
  std::string since;
  bool guard_promises = false;

  // `gate`.
  bool staged = false;
  bool install_hook = false;
  std::string report_folder;

  // `init`: -o.
  std::string output;

  // `play`.
  std::string example;

  // `mutate`, which also takes `sample`.
  std::string file;
  std::optional<std::uint64_t> min_score;
};

}  // namespace ruleproof
