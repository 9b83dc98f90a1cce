#include "cli/commands.h"
#include "cli/publish.h"
#include "workbench/lint.h"

namespace ruleproof {

Exit lint_command(const Invocation& call) { return publish(call, lint_texts(call.options.inputs, call.control)); }

}  // namespace ruleproof
