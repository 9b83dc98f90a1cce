#include "cli/invocation.h"

#include <cstdlib>

#include "cli/progress.h"

namespace ruleproof {

CheckSettings check_settings(const Options& options) {
  CheckSettings settings = options.check;
  settings.for_page = options.reports.contains(Format::html);
  settings.lives = settings.for_page || options.reports.contains(Format::json);
  settings.effort = options.effort.value_or(settings.effort);
  settings.seed = options.seed.value_or(settings.seed);
  return settings;
}

TerminalStyle terminal_style(const Invocation& call) {
  return {uses_colour(call.options.colour, call.console.out_terminal), call.options.verbose, call.console.width};
}

bool uses_colour(Colour colour, bool terminal) {
  const char* refusal = std::getenv("NO_COLOR");
  return colour == Colour::always || (colour == Colour::automatic && terminal && (refusal == nullptr || *refusal == 0));
}

void stop_progress(const Invocation& call) {
  if (call.progress != nullptr) call.progress->stop();
}

}  // namespace ruleproof
