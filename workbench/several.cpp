#include "workbench/several.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "workbench/one_setup.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

std::vector<std::string> play_names(const Model& model) {
  std::vector<std::string> names;
  for (const typed::Routine& routine : model.book.routines) {
    if (routine.kind == typed::Routine::Kind::play) names.push_back(routine.name);
  }
  return names;
}

std::vector<std::string> ambiguity_names(const Model& model) {
  std::vector<std::string> names;
  for (const typed::Ambiguity& ambiguity : model.book.ambiguities) names.push_back(ambiguity.name);
  return names;
}

bool among(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

void require_in_some_book(const std::vector<Model>& models, std::vector<std::string> (*names_of)(const Model&),
                          std::string_view what, const std::string& name) {
  std::vector<std::string> names;
  for (const Model& model : models) append(names, names_of(model));
  if (among(names, name)) return;
  const std::string likely = closest(name, names);
  throw InputError(fmt::format("none of the books has {} `{}`{}", what, name,
                               likely.empty() ? "" : ". Did you mean `" + likely + "`?"));
}

}  // namespace

void require_names(const std::vector<Model>& models, const LoadOptions& load, const Selection& selection) {
  for (const auto& define : load.defines) require_in_some_book(models, constant_names, "a constant", define.first);
  for (const auto& reading : selection.readings)
    require_in_some_book(models, ambiguity_names, "an ambiguity", reading.first);
  for (const std::string& play : selection.plays) require_in_some_book(models, play_names, "a play", play);
  for (const Model& model : models) scenarios(model, own_part({.readings = selection.readings}, model).value());
}

std::optional<Selection> own_part(Selection selection, const Model& model) {
  std::erase_if(selection.readings, [&](const auto& entry) { return !among(ambiguity_names(model), entry.first); });
  const bool lacks_some =
      std::erase_if(selection.plays, [&](const std::string& name) { return !among(play_names(model), name); }) > 0;
  return lacks_some && selection.plays.empty() ? std::nullopt : std::optional(selection);
}

Result check_books(const std::vector<Model>& models, const LoadOptions& load, const CheckSettings& settings,
                   Control& control, const Sink& sink) {
  if (models.size() == 1) return check_book(models.front(), settings, control, sink);
  require_names(models, load, settings.selection);
  if (!settings.setup.empty()) require_in_some_book(models, setup_names, "a set-up", settings.setup);
  Result all;
  for (const Model& model : models) {
    const std::string path = source_paths(model).front();
    const std::optional<Selection> part = own_part(settings.selection, model);
    if (!part) {
      all.notices.push_back(path + ": not checked, as it has no play " + listed(settings.selection.plays, "or") + ".");
      continue;
    }
    if (!settings.setup.empty() && !among(setup_names(model), settings.setup)) {
      all.notices.push_back(path + ": not checked, as it has no set-up " + settings.setup + ".");
      continue;
    }
    CheckSettings own = settings;
    own.selection = *part;
    control.memory_reached = control.solver_timed_out = false;
    Result one = check_book(model, own, control, sink);
    for (std::string& notice : one.notices) notice.insert(0, path + ": ");
    add_to(all, std::move(one));
  }
  std::stable_sort(all.findings.begin(), all.findings.end(),
                   [](const Finding& a, const Finding& b) { return a.level() > b.level(); });
  return all;
}

}  // namespace ruleproof
