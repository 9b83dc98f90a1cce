#include "workbench/mutate.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "model/base/words.h"
#include "platform/paths.h"
#include "platform/stop.h"
#include "properties/mutants/trial.h"

namespace ruleproof {
namespace {

FileId file_to_edit(const Model& model, const std::string& name) {
  const std::filesystem::path folder = std::filesystem::path(model.sources.files[FileId(0)].path).parent_path();
  for (const std::filesystem::path& wanted : {real_path(name), real_path(folder / name)}) {
    for (FileId id : model.sources.files.ids()) {
      if (real_path(model.sources.files[id].path) == wanted) return id;
    }
  }
  throw InputError(fmt::format("`{}` is no file of this book, which has {}", name, listed(source_paths(model))));
}

TrialSettings trial_settings(const LoadOptions& load, const CheckSettings& settings, Control& control) {
  const auto check = [&settings, &control](const Model& model, const std::set<std::string>* ignored) {
    CheckSettings own = settings;
    own.no_questions = true;
    own.first_finding = ignored != nullptr;
    if (ignored != nullptr) own.ignored = *ignored;
    return check_book(model, own, control);
  };
  const std::uint64_t runs = settings.fuzz ? settings.runs.value_or(UINT64_MAX) : 0;
  return {load, settings.selection, settings.seed, runs, check};
}

std::vector<MutantResult> judge_mutants(const MutantTrial& trial, const std::vector<Mutant>& mutants,
                                        Control& control) {
  std::vector<MutantResult> results(mutants.size());
  // The threads go to the mutants, and each check gets one.
  const unsigned jobs = std::exchange(control.jobs, 1);
  run_tasks(mutants.size(), jobs, [&](std::size_t index) {
    results[index].edit = mutants[index].edit;
    run_stage(control, Stage::explaining, [&] { results[index] = trial.judge(mutants[index]); });
  });
  control.jobs = jobs;
  return results;
}

}  // namespace

MutationResult mutate_book(const Model& model, const LoadOptions& load, const MutateRequest& request,
                           const CheckSettings& settings, Control& control, const Sink& sink) {
  std::vector<Mutant> mutants = make_mutants(model);
  if (!request.file.empty()) {
    std::erase_if(mutants,
                  [file = file_to_edit(model, request.file)](auto& mutant) { return mutant.span.file != file; });
  }
  MutationResult result{.book = source_paths(model).front(), .possible = mutants.size()};
  if (request.sample) mutants = sample_mutants(mutants, *request.sample, settings.seed);

  announce(model, "checking the unedited book", control, sink);
  std::optional<MutantTrial> trial;
  run_stage(control, Stage::searching, [&] { trial.emplace(model, trial_settings(load, settings, control), control); });
  announce(model, "trying edits", control, sink);
  result.mutants = trial ? judge_mutants(*trial, mutants, control) : std::vector<MutantResult>(mutants.size());
  if (const std::size_t own = trial ? trial->own_findings().size() : 0; own > 0) {
    result.notices.push_back(fmt::format("The unedited book has {} of its own, which {} no edit.",
                                         counted(own, "finding"), own == 1 ? "catches" : "catch"));
  }
  if (!settings.selection.plays.empty()) {
    result.notices.emplace_back("With --play, an edit of another play's rules counts as changing nothing.");
  }
  if (const std::string cause = control.cut_short(); !cause.empty()) {
    result.notices.push_back(fmt::format("This result is partial: {}.", cause));
  }
  return result;
}

}  // namespace ruleproof
