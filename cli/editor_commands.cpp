// `lsp` and `studio`.
#include <ostream>

#include "cli/commands.h"
#include "editor/lsp/server.h"
#include "editor/studio/server.h"
#include "platform/process.h"

namespace ruleproof {

// An editor may be open all day, so it gets the least effort unless it asks for more.
Exit lsp_command(const Invocation& call) {
  CheckSettings settings = check_settings(call.options);
  settings.effort = call.options.effort.value_or(Effort::quick);
  // The protocol gives 1 to an end that was not asked for.
  return serve_language(call.console.in, call.console.out, settings, call.options.load) ? Exit::clean : Exit::findings;
}

Exit studio_command(const Invocation& call) {
  const Options& options = call.options;
  stop_progress(call);
  const StudioOptions studio{options.inputs.empty() ? "." : options.inputs[0], options.port.value_or(0),
                             check_settings(options), options.load};
  serve_studio(studio, call.control, [&](const std::string& address) {
    call.console.out << address << "\nOpen this address in a browser on this machine. Ctrl-C ends the studio.\n"
                     << std::flush;
    // The browser is to outlive this program.
    if (!options.no_open) run_filter({"setsid", "--fork", "xdg-open", address});
  });
  return Exit::clean;
}

}  // namespace ruleproof
