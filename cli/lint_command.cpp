#include "cli/commands.h"
#include "cli/publish.h"
#include "reports/formats/baseline.h"
#include "workbench/lint.h"

namespace ruleproof {

Exit lint_command(const Invocation& call) {
  Result result = lint_texts(call.options.inputs, call.control, call.options.check.no_questions);
  if (call.baseline != nullptr) call.baseline->apply(result);
  return publish(call, std::move(result));
}

}  // namespace ruleproof
