#include "cli/commands.h"
#include "cli/publish.h"
#include "platform/stop.h"
#include "reports/terminal/mutation_report.h"
#include "workbench/mutate.h"

namespace ruleproof {

Exit mutate_command(const Invocation& call) {
  const Options& options = call.options;
  const Model model = load_model(options.inputs.front(), options.load);
  check_report_paths(options, source_paths(model));
  CheckSettings settings = check_settings(options);
  // There is a check for each edit.
  settings.effort = options.effort.value_or(Effort::quick);
  const MutationResult result =
      mutate_book(model, options.load, {options.file, options.sample}, settings, call.control);
  std::vector<Report> reports;
  if (options.reports.contains(Format::json)) {
    const std::string cut_short = call.control.cut_short();
    run_stage(call.control, Stage::closing, [&] { reports.push_back({Format::json, render_json(result), cut_short}); });
  }
  deliver(call, render_terminal(result, terminal_style(call)), reports, source_paths(model));
  if (!options.min_score) return Exit::clean;
  const std::size_t caught = result.count(MutantResult::Fate::caught);
  if (100 * caught < *options.min_score * (caught + result.count(MutantResult::Fate::survived))) return Exit::findings;
  return result.count(MutantResult::Fate::untried) > 0 ? Exit::unproved : Exit::clean;
}

}  // namespace ruleproof
