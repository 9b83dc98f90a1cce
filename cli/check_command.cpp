#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "cli/commands.h"
#include "cli/publish.h"
#include "model/base/words.h"
#include "model/load/load.h"
#include "reports/text/plain_text.h"
#include "reports/text/summary.h"
#include "workbench/books.h"

namespace ruleproof {
namespace {

// Reports the mistakes of all the books at once, and those of a shared file only once.
std::vector<Model> load_books(const std::vector<std::string>& paths, const Options& options) {
  LoadOptions load = load_options(options);
  load.spare_defines = paths.size() > 1;
  std::vector<Model> models;
  std::vector<Diagnostic> mistakes;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    try {
      models.push_back(load_model(path, load));
    } catch (const InputError& error) {
      for (const Diagnostic& mistake : error.diagnostics()) {
        if (seen.insert(place_text(mistake.location) + mistake.message).second) mistakes.push_back(mistake);
      }
    }
  }
  if (!mistakes.empty()) throw InputError(std::move(mistakes));
  return models;
}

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
  for (const Model& model : models) {
    for (std::string& own : names_of(model)) names.push_back(std::move(own));
  }
  if (among(names, name)) return;
  const std::string likely = closest(name, names);
  throw InputError(fmt::format("none of the books has {} `{}`{}", what, name,
                               likely.empty() ? "" : ". Did you mean `" + likely + "`?"));
}

// Among several books, a name on the command line holds for those that have it.
void require_names(const std::vector<Model>& models, const Options& options) {
  for (const auto& define : options.defines) require_in_some_book(models, constant_names, "a constant", define.first);
  for (const auto& reading : options.selection.readings)
    require_in_some_book(models, ambiguity_names, "an ambiguity", reading.first);
  for (const std::string& play : options.selection.plays) require_in_some_book(models, play_names, "a play", play);
}

Selection own_part(Selection selection, const Model& model) {
  std::erase_if(selection.plays, [&](const std::string& name) { return !among(play_names(model), name); });
  std::erase_if(selection.readings, [&](const auto& entry) { return !among(ambiguity_names(model), entry.first); });
  return selection;
}

template <class Item>
void append(std::vector<Item>& to, std::vector<Item>& items) {
  to.insert(to.end(), std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
}

Result check_several(const std::vector<Model>& models, const Invocation& call) {
  require_names(models, call.options);
  // Refuses a reading that its ambiguity lacks before any book is searched.
  for (const Model& model : models) scenarios(model, own_part(call.options.selection, model));
  Result all;
  for (const Model& model : models) {
    const std::string path = source_paths(model).front();
    CheckSettings settings = check_settings(call.options);
    settings.selection = own_part(settings.selection, model);
    if (settings.selection.plays.empty() && !call.options.selection.plays.empty()) {
      all.notices.push_back(path + ": not checked, as it has no play " + listed(call.options.selection.plays, "or") +
                            ".");
      continue;
    }
    call.control.memory_reached = false;
    Result one = check_book(model, settings, call.control);
    for (std::string& notice : one.notices) notice.insert(0, path + ": ");
    append(all.books, one.books);
    append(all.findings, one.findings);
    append(all.claims, one.claims);
    append(all.notices, one.notices);
    all.stats.states += one.stats.states;
    all.stats.runs += one.stats.runs;
  }
  std::stable_sort(all.findings.begin(), all.findings.end(),
                   [](const Finding& a, const Finding& b) { return a.level() > b.level(); });
  return all;
}

void list_books(const std::vector<std::string>& paths, const Invocation& call) {
  std::string lines;
  for (const std::string& path : paths) {
    read_bytes(path);
    for (const std::string& file : files_of_book(path)) lines += printable(file) + '\t';
    lines.back() = '\n';
  }
  stop_progress(call);
  call.console.out << lines;
}

}  // namespace

Exit check_command(const Invocation& call) {
  const std::vector<std::string> paths = find_books(call.options.inputs);
  if (call.options.list) {
    list_books(paths, call);
    return Exit::clean;
  }
  const std::vector<Model> models = load_books(paths, call.options);
  for (const Model& model : models) check_report_paths(call.options, source_paths(model));
  if (models.size() > 1) return publish(call, check_several(models, call));
  return publish(call, check_book(models.front(), check_settings(call.options), call.control));
}

}  // namespace ruleproof
