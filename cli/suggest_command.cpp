// `ruleproof suggest`: promises to paste into a book. All else that it prints is a comment of the language.
#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/publish.h"
#include "model/base/words.h"
#include "reports/text/plain_text.h"
#include "reports/text/scope_text.h"
#include "workbench/suggest.h"

namespace ruleproof {

Exit suggest_command(const Invocation& call) {
  const Options& options = call.options;
  const Model model = load_model(options.inputs.front(), options.load);
  std::string text;
  for (const auto& [promise, claim] : suggest_promises(model, options.load, check_settings(options), call.control)) {
    const std::string limit = claim.assuming.empty() ? "" : ", up to where a run meets " + listed(claim.assuming, "or");
    text += fmt::format("// {}: {}.\n{}", claim.status() == Status::proved ? "Proved" : "Only tested",
                        printable(scope_text(claim.scope) + limit), printable_lines(promise));
  }
  if (text.empty()) text = "// No promise was found that holds and that the book does not make.\n";
  if (const std::string cause = call.control.cut_short(); !cause.empty())
    text += "// This list is partial: " + cause + ".\n";
  deliver(call, text, {}, source_paths(model));
  return Exit::clean;
}

}  // namespace ruleproof
