#include "workbench/known.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/decode.h"
#include "model/evidence/in_english.h"
#include "platform/stop.h"
#include "properties/examples/edited_book.h"
#include "solver/compare/editions.h"
#include "workbench/holes/wider_holes.h"
#include "workbench/results.h"
#include "workbench/several.h"

namespace ruleproof {
namespace {

void reopen(const Model& before, const Model& model, const std::string& reason, const CheckSettings& settings,
            Control& control, Result& result) {
  const std::string path = source_paths(model).front();
  std::vector<Finding> excused;
  std::ranges::copy_if(result.findings, std::back_inserter(excused),
                       [&](const Finding& finding) { return finding.book == path && finding.known_reason == reason; });
  Result wider = wider_holes(before, model, excused, settings, control);
  put_in_english(model, wider.findings, control);
  for (const Finding& hole : wider.findings)
    std::erase_if(result.findings,
                  [&](const Finding& finding) { return finding.book == path && finding.id == hole.id; });
  // The claims about these holes are refuted already.
  append(result.notices, std::move(wider.notices));
  result.findings.insert(result.findings.begin(), wider.findings.begin(), wider.findings.end());
}

void reopen_wider_holes(const Baseline& baseline, const Model& model, const LoadOptions& load,
                        const CheckSettings& settings, Control& control, Result& result) {
  const std::string path = source_paths(model).front();
  const Baseline::Code* code = baseline.code_of(path);
  if (code == nullptr) return;
  LoadOptions stored{.defines = load.defines, .spare_defines = true};
  stored.read = [code](const std::string& file) {
    const auto found = code->files.find(file);
    if (found == code->files.end()) throw InputError("the baseline does not hold this file", file);
    return with_declarations("", is_markdown_path(file), found->second);
  };
  try {
    reopen(load_model(code->book, stored), model, std::string(Baseline::reason), settings, control, result);
  } catch (const InputError& error) {
    result.notices.push_back(
        fmt::format("The holes of {} are matched by their ids alone, as the rules in the baseline do not load: {}.",
                    path, error.what()));
  }
}

}  // namespace

void apply_baseline(const Baseline& baseline, std::span<const Model> models, const LoadOptions& load,
                    const CheckSettings& settings, Control& control, Result& result) {
  baseline.apply(result);
  for (const Model& model : models) {
    CheckSettings own = settings;
    own.selection = own_part(settings.selection, model).value_or(Selection());
    run_stage(control, Stage::reporting, [&] { reopen_wider_holes(baseline, model, load, own, control, result); });
  }
}

void excuse_inherited(const Model& older, const Model& model, CheckSettings settings, Control& control,
                      Result& result) {
  const Selection selection = std::exchange(settings.selection, earlier_selection(older, model, settings.selection));
  settings.for_page = false;
  const std::vector<std::string> own_files = source_paths(model);
  std::map<std::string, std::vector<std::string>> places;
  for (const Finding& finding : check_book(older, settings, control).findings) {
    if (std::ranges::count(own_files, finding.location.file) > 0) places[finding.id].push_back(finding.place);
  }
  const std::string reason = source_paths(older).front() + " had it already";
  for (Finding& finding : result.findings) {
    if (finding.known || among({&finding}, places[finding.id]).empty()) continue;
    finding.known = true;
    finding.known_reason = reason;
  }
  settings.selection = selection;
  reopen(older, model, reason, settings, control, result);
}

}  // namespace ruleproof
