#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/publish.h"
#include "model/base/words.h"
#include "model/load/load.h"
#include "platform/paths.h"
#include "properties/mutants/trial.h"
#include "reports/terminal/mutation_report.h"

namespace ruleproof {
namespace {

// The name may be a path from here, or from the book's folder.
FileId file_to_edit(const Model& model, const std::string& name) {
  const std::filesystem::path folder = std::filesystem::path(model.sources.files[FileId(0)].path).parent_path();
  for (const std::filesystem::path& wanted : {real_path(name), real_path(folder / name)}) {
    for (FileId id : model.sources.files.ids()) {
      if (real_path(model.sources.files[id].path) == wanted) return id;
    }
  }
  throw InputError(fmt::format("`{}` is no file of this book, which has {}", name, listed(source_paths(model))));
}

TrialSettings trial_settings(const Invocation& call) {
  CheckSettings settings = check_settings(call.options);
  if (!call.options.effort_given) settings.effort = Effort::quick;
  const auto check = [settings, &control = call.control](const Model& model, const std::set<std::string>* ignored) {
    CheckSettings own = settings;
    own.first_finding = ignored != nullptr;
    if (ignored != nullptr) own.ignored = *ignored;
    return check_book(model, own, control);
  };
  const std::uint64_t runs = settings.fuzz ? settings.runs.value_or(UINT64_MAX) : 0;
  return {load_options(call.options), settings.selection, settings.seed, runs, check};
}

std::vector<MutantResult> judge_mutants(const MutantTrial& trial, const std::vector<Mutant>& mutants,
                                        Control& control) {
  std::vector<MutantResult> results(mutants.size());
  // The threads go to the mutants, and each check gets one.
  const unsigned jobs = std::exchange(control.jobs, 1);
  run_tasks(mutants.size(), jobs, [&](std::size_t index) { results[index] = trial.judge(mutants[index]); });
  control.jobs = jobs;
  return results;
}

}  // namespace

Exit mutate_command(const Invocation& call) {
  const Options& options = call.options;
  const Model model = load_model(options.inputs.front(), load_options(options));
  check_report_paths(options, source_paths(model));
  std::vector<Mutant> mutants = make_mutants(model);
  if (!options.file.empty()) {
    std::erase_if(mutants,
                  [file = file_to_edit(model, options.file)](auto& mutant) { return mutant.span.file != file; });
  }
  MutationResult result{.book = options.inputs.front(), .possible = mutants.size()};
  const TrialSettings settings = trial_settings(call);
  if (options.sample) mutants = sample_mutants(mutants, *options.sample, settings.seed);

  const MutantTrial trial(model, settings, call.control);
  result.mutants = judge_mutants(trial, mutants, call.control);
  if (const std::size_t own = trial.own_findings().size(); own > 0) {
    result.notices.push_back(fmt::format("The unedited book has {} of its own, which {} no edit.",
                                         counted(own, "finding"), own == 1 ? "catches" : "catch"));
  }
  if (!options.selection.plays.empty()) {
    result.notices.emplace_back("With --play, an edit of another play's rules counts as changing nothing.");
  }
  if (const std::string cause = call.control.cut_short(); !cause.empty()) {
    result.notices.push_back(fmt::format("This result is partial: {}.", cause));
  }

  std::vector<Report> reports;
  if (options.reports.contains(Format::json)) reports.push_back({Format::json, render_json(result)});
  deliver(call, render_terminal(result, terminal_style(call)), reports, source_paths(model));
  if (!options.min_score) return Exit::clean;
  const std::size_t caught = result.count(MutantResult::Fate::caught);
  if (100 * caught < *options.min_score * (caught + result.count(MutantResult::Fate::survived))) return Exit::findings;
  return result.count(MutantResult::Fate::untried) > 0 ? Exit::unproved : Exit::clean;
}

}  // namespace ruleproof
