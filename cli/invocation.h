// What a command is given, and what it answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>

#include "cli/options.h"
#include "model/flow/model.h"
#include "platform/control.h"
#include "reports/terminal/terminal.h"

namespace ruleproof {

class Baseline;
class Progress;

// A command throws InputError for `bad_input`; any other exception gives `fault`.
enum class Exit : std::uint8_t { clean = 0, findings = 1, bad_input = 2, unproved = 3, fault = 4, interrupted = 130 };

struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  // Whether each stream is a terminal that can show colour and redraw a line.
  bool in_terminal = false;
  bool out_terminal = false;
  bool err_terminal = false;
  std::size_t width = 100;
  // The user's own cache, if they have a home.
  std::string cache_folder;
};

struct Invocation {
  const Options& options;
  Console& console;
  // Set from --jobs, --time and --memory, and by Ctrl-C.
  Control& control;
  // The line on standard error that shows `control`'s counters, if the command has one. `publish` stops it; a command
  // that prints anything by itself calls `stop_progress` first.
  Progress* progress = nullptr;
  // Read from --baseline before the command starts.
  const Baseline* baseline = nullptr;
};

CheckSettings check_settings(const Options& options);
// For standard output.
TerminalStyle terminal_style(const Invocation& call);
// Heeds NO_COLOR.
bool uses_colour(Colour colour, bool terminal);
void stop_progress(const Invocation& call);

}  // namespace ruleproof
