#include "properties/mutants/trial.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/evidence/accepted.h"
#include "model/flow/queries.h"
#include "platform/stop.h"
#include "properties/examples/edited_book.h"
#include "properties/examples/examples.h"
#include "properties/fuzz/fuzzer.h"
#include "properties/mutants/difference.h"
#include "properties/mutants/options.h"

namespace ruleproof {
namespace {

std::string line_at(const Sources& sources, Span span) {
  const std::string& code = sources.files[span.file].code;
  const std::size_t begin = span.begin == 0 ? 0 : code.rfind('\n', span.begin - 1) + 1;
  const std::size_t end = std::min(code.find('\n', span.begin), code.size());
  return sources.quote({span.file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
}

}  // namespace

MutantTrial::MutantTrial(const Model& model, TrialSettings settings, Control& control)
    : model_(model), settings_(std::move(settings)), control_(control), plays_(fingerprints_of(model)) {
  for (const Finding& finding : settings_.check(model, nullptr).findings) own_.insert(finding.id);
  // Ten times what a mutant gets, so that one is seldom caught by a rare defect that the book had all along.
  for (const std::string& id : fuzzed_findings(model, settings_.selection, 10 * most_runs(), false)) own_.insert(id);
}

bool MutantTrial::is_new(const Model& model, const std::string& id) const {
  const auto covers = [&id](const typed::Accept& accept) { return accepts(accept, id); };
  return !own_.contains(id) && std::none_of(model.book.accepts.begin(), model.book.accepts.end(), covers);
}

std::string MutantTrial::first_new(const Model& model, const Result& result) const {
  for (const Finding& finding : result.findings) {
    // The numbering of the prose is not what was edited.
    if (finding.engine != Engine::lint && is_new(model, finding.id)) return finding.id;
  }
  return "";
}

std::uint64_t MutantTrial::most_runs() const { return std::min(mutation::options::second_runs, settings_.runs); }

std::vector<std::string> MutantTrial::fuzzed_findings(const Model& model, const Selection& selection,
                                                      std::uint64_t runs, bool first_only) const {
  std::vector<std::string> ids;
  if (runs == 0) return ids;
  const std::vector<Scenario> all = scenarios(model, selection);
  const Evidence nothing;
  for (const Scenario& scenario : all) {
    if (has_open_reading(scenario)) continue;
    const auto sharing =
        std::count_if(all.begin(), all.end(), [&](auto& each) { return each.entry == scenario.entry; });
    Task task = make_task(model, scenario, nothing, runs / static_cast<std::uint64_t>(sharing) + 1, control_);
    task.seed = settings_.seed + runs;
    for (flow::ProbeId probe : model.graph.probes.ids()) {
      if (model.graph.probes[probe].role != flow::Probe::Role::alarm) task.open[probe.index] = false;
    }
    for (const auto& sighting : fuzz(task).sightings) {
      std::string id = flow::finding_id(model.graph, sighting.first);
      if (is_new(model, id)) ids.push_back(std::move(id));
    }
    if (first_only && !ids.empty()) break;
  }
  return ids;
}

// The plays that are selected and that the edit reaches; nothing if there are none.
std::optional<Selection> MutantTrial::reached(const Model& edited) const {
  Selection selection{changed_plays(plays_, edited), settings_.selection.readings};
  const std::vector<std::string>& wanted = settings_.selection.plays;
  std::erase_if(selection.plays, [&](const std::string& play) {
    return !wanted.empty() && std::find(wanted.begin(), wanted.end(), play) == wanted.end();
  });
  return selection.plays.empty() ? std::nullopt : std::optional(std::move(selection));
}

std::string MutantTrial::quick_catcher(const Model& edited, const Selection& changed) const {
  ExampleRunner examples(edited);
  for (const std::size_t index : selected_examples(edited, changed)) {
    const std::optional<Finding> failure = examples.run(index).failure;
    if (failure && is_new(edited, failure->id)) return failure->id;
  }
  for (const std::uint64_t runs : std::set{std::min(mutation::options::first_runs, most_runs()), most_runs()}) {
    const std::vector<std::string> ids = fuzzed_findings(edited, changed, runs, true);
    if (!ids.empty()) return ids.front();
  }
  return "";
}

// A script hands out its dice in sequence, so it need not show what the search saw.
bool MutantTrial::example_catches(const Mutant& mutant, const std::string& name, const std::string& example) const {
  const auto status = [&](Span span) {
    return run_example(load_edited(model_, settings_.load, span, mutant.replacement, example), name).claim.status();
  };
  try {
    return status({}) == Status::proved && status(mutant.span) == Status::refuted;
  } catch (const InputError&) {
    return false;
  }
}

void MutantTrial::examine(const Mutant& mutant, MutantResult& result) const {
  const Model edited = load_edited(model_, settings_.load, mutant.span, mutant.replacement);
  result.after = edited.sources.quote(
      {mutant.span.file, mutant.span.begin, mutant.span.begin + static_cast<std::uint32_t>(mutant.replacement.size())});
  const std::optional<Selection> changed = reached(edited);
  if (changed) result.caught_by = quick_catcher(edited, *changed);
  if (result.caught_by.empty()) result.caught_by = first_new(edited, settings_.check(edited, &own_));
  if (!result.caught_by.empty()) {
    result.fate = MutantResult::Fate::caught;
    return;
  }
  std::optional<Difference> difference;
  if (changed) {
    difference = find_difference(
        model_, edited, {.selection = *changed, .seed = settings_.seed, .reordered = mutant.reorders}, control_);
  }
  if (control_.stopped()) return;
  result.fate = difference ? MutantResult::Fate::survived : MutantResult::Fate::no_change;
  if (!difference) return;
  result.difference = difference->text;
  for (const Difference::Example& example : difference->examples) {
    if (result.example.empty() && example_catches(mutant, example.name, example.text)) result.example = example.text;
  }
}

MutantResult MutantTrial::judge(const Mutant& mutant) const {
  MutantResult result{.edit = mutant.edit,
                      .before = model_.sources.quote(mutant.span),
                      .after = mutant.replacement,
                      .citation = citation_at(model_, mutant.span),
                      .location = model_.sources.locate(mutant.span),
                      .line = line_at(model_.sources, mutant.span)};
  if (control_.stopped()) return result;
  try {
    run_stage(control_, Stage::searching, [&] { examine(mutant, result); });
  } catch (const InputError&) {
    result.fate = MutantResult::Fate::refused;
  } catch (const std::logic_error& fault) {
    throw std::logic_error(fmt::format("{}, in the mutant that has `{}` for `{}` at {}:{}", fault.what(), result.after,
                                       result.before, result.location.file, result.location.line));
  }
  return result;
}

}  // namespace ruleproof
