// `ruleproof read`: what each block of a book means, in English.
#include "cli/commands.h"
#include "cli/publish.h"
#include "model/english/read_back.h"
#include "platform/control.h"
#include "reports/terminal/read_back.h"

namespace ruleproof {

Exit read_command(const Invocation& call) {
  const Model model = load_model(call.options.inputs.front(), call.options.load);
  BookView view;
  run_tasks(1, 1, [&](std::size_t) { add_english(english::Names(model), view); });
  deliver(call, render_read_back(view, terminal_style(call)), {}, source_paths(model));
  return Exit::clean;
}

}  // namespace ruleproof
