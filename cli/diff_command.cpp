#include "cli/commands.h"
#include "cli/publish.h"
#include "workbench/diff.h"

namespace ruleproof {

Exit diff_command(const Invocation& call) {
  const Options& options = call.options;
  if (options.inputs.size() != (options.since.empty() ? 2 : 1)) {
    throw InputError("diff takes two books, the old and the new; or one book and --since REV");
  }
  return publish(call, [&] {
    const LoadedBook after{load_model(options.inputs.back(), options.load), options.load};
    const LoadedBook before = load_earlier(options.inputs.front(), options.load, options.since);
    check_report_paths(options, source_paths(after.model));
    check_report_paths(options, source_paths(before.model));
    return diff_books(before, after, check_settings(options), call.control, {}, call.baseline);
  });
}

}  // namespace ruleproof
