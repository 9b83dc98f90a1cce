// `ruleproof diff`: what an edit changed in play.
#include <algorithm>

#include "cli/commands.h"
#include "cli/publish.h"
#include "model/load/load.h"
#include "platform/revision.h"
#include "solver/compare/editions.h"
#include "workbench/edits.h"

namespace ruleproof {
namespace {

std::uint64_t diff_budget(Effort effort) {
  switch (effort) {
    case Effort::quick: return 100'000;
    case Effort::normal: return 1'000'000;
    case Effort::deep: break;
  }
  return 10'000'000;
}

// The paths of an old edition may be those of the new, so its mistakes say which is meant.
Model load_earlier(const std::string& path, const LoadOptions& options, const std::string& revision) {
  try {
    return load_model(path, options);
  } catch (const InputError& error) {
    if (revision.empty()) throw;
    std::vector<Diagnostic> mistakes = error.diagnostics();
    for (Diagnostic& mistake : mistakes) {
      if (mistake.location.line > 0) mistake.message += " (in the edition at `" + revision + "`)";
    }
    throw InputError(std::move(mistakes));
  }
}

bool same_text(const Model& a, const Model& b) {
  return std::equal(a.sources.files.begin(), a.sources.files.end(), b.sources.files.begin(), b.sources.files.end(),
                    [](const SourceFile& one, const SourceFile& other) { return one.text == other.text; });
}

}  // namespace

Exit diff_command(const Invocation& call) {
  const Options& options = call.options;
  if (options.inputs.size() != (options.since.empty() ? 2 : 1)) {
    throw InputError("diff takes two books, the old and the new; or one book and --since REV");
  }
  const std::string& path = options.inputs.back();
  const LoadOptions later = load_options(options);
  const Model after = load_model(path, later);
  LoadOptions earlier = later;
  earlier.spare_defines = true;
  if (!options.since.empty()) {
    earlier.read = [revision = Revision(options.since, path)](const std::string& file) { return revision.read(file); };
  }
  const Model before = load_earlier(options.inputs.front(), earlier, options.since);
  check_report_paths(options, source_paths(after));
  check_report_paths(options, source_paths(before));

  CheckSettings settings = check_settings(options);
  const Edition now{after, later, check_book(after, settings, call.control)};
  settings.selection = earlier_selection(before, after, options.selection);
  settings.for_page = false;
  Edition then{before, earlier};
  if (same_text(before, after)) {
    then.checked = now.checked;
  } else if (options.selection.plays.empty() || !settings.selection.plays.empty()) {
    then.checked = check_book(before, settings, call.control);
  }
  Result result = compare_editions(then, now, options.selection, options.states.value_or(diff_budget(options.effort)),
                                   call.control);
  point_at_edits(result, before.sources);
  return publish(call, std::move(result));
}

}  // namespace ruleproof
