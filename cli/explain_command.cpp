// `ruleproof explain`: what a kind of finding means and how it is mended.
#include <fmt/core.h>

#include <ostream>

#include "cli/commands.h"
#include "model/base/words.h"
#include "reports/explain/explain.h"

namespace ruleproof {
namespace {

// A whole id will do, as a report shows it: "[gap:ford_roll]".
Kind kind_to_explain(std::string name) {
  if (name.starts_with('[')) name.erase(0, 1);
  name = name.substr(0, name.find_first_of(":]"));
  if (const std::optional<Kind> kind = kind_named(name)) return *kind;
  std::vector<std::string> names;
  for (const KindInfo& entry : all_kinds()) names.emplace_back(entry.name);
  const std::string meant = closest(name, names);
  throw InputError(fmt::format("there is no kind of finding called `{}`; {}", name,
                               meant.empty() ? "`ruleproof explain` lists them" : "did you mean `" + meant + "`?"));
}

}  // namespace

Exit explain_command(const Invocation& call) {
  const std::vector<std::string>& inputs = call.options.inputs;
  const TerminalStyle style = terminal_style(call);
  call.console.out << (inputs.empty() ? list_kinds(style) : explain_kind(kind_to_explain(inputs.front()), style));
  return Exit::clean;
}

}  // namespace ruleproof
