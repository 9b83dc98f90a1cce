// Which entries are checked, and under which readings.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/flow/model.h"

namespace ruleproof {
namespace {

std::size_t position_of(const Model& model, const std::string& name, const std::vector<std::string>& names,
                        const std::string& what) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw InputError(
      fmt::format("there is no {} called `{}`{}", what, name, names.empty() ? "" : "; the book has " + listed(names)),
      model.sources.files[FileId(0)].path);
}

std::vector<std::optional<Value>> fixed_readings(const Model& model, const Selection& selection) {
  std::vector<std::string> names;
  for (const typed::Ambiguity& ambiguity : model.book.ambiguities) names.push_back(ambiguity.name);
  std::vector<std::optional<Value>> fixed(names.size());
  for (const auto& [name, reading] : given_readings(model.book, selection)) {
    const AmbiguityId id(position_of(model, name, names, "ambiguity"));
    fixed[id.index] = position_of(model, reading, model.book.enums[model.book.ambiguities[id].readings].values,
                                  "reading of `" + name + "`");
  }
  return fixed;
}

void add_combinations(const Model& model, const Scenario& base, const std::vector<AmbiguityId>& varied,
                      std::vector<Scenario>& all) {
  auto count = [&](AmbiguityId id) { return model.book.enums[model.book.ambiguities[id].readings].values.size(); };
  std::size_t combinations = 1;
  for (const AmbiguityId id : varied)
    combinations = std::min(combinations * count(id), limits::reading_combinations + 1);
  const bool every = combinations <= limits::reading_combinations;
  const std::size_t first = all.size();
  all.push_back(base);
  Scenario open = base;
  for (const AmbiguityId id : varied) {
    const std::size_t end = every ? all.size() : first + 1;
    for (std::size_t reading = 1; reading < count(id); ++reading) {
      for (std::size_t earlier = first; earlier < end; ++earlier) {
        Scenario next = all[earlier];
        next.readings[id.index] = static_cast<Value>(reading);
        all.push_back(std::move(next));
      }
    }
    open.readings[id.index] = Scenario::open;
  }
  if (!every) all.push_back(std::move(open));
}

}  // namespace

std::vector<Scenario> scenarios(const Model& model, const Selection& selection) {
  std::vector<std::string> plays;
  for (const RoutineId play : model.book.plays) plays.push_back(model.book.routines[play].name);
  std::vector<bool> selected(model.book.routines.size(), selection.plays.empty());
  for (const std::string& name : selection.plays)
    selected[model.book.plays[position_of(model, name, plays, "play")].index] = true;
  const std::vector<std::optional<Value>> fixed = fixed_readings(model, selection);

  std::vector<Scenario> all;
  for (const flow::EntryId id : model.graph.entries.ids()) {
    const flow::Entry& entry = model.graph.entries[id];
    if (!selected[entry.play.index]) continue;
    Scenario base{id};
    for (const std::optional<Value>& reading : fixed) base.readings.push_back(reading.value_or(0));
    std::vector<AmbiguityId> varied = entry.ambiguities;
    std::erase_if(varied, [&](AmbiguityId ambiguity) { return fixed[ambiguity.index].has_value(); });
    add_combinations(model, base, varied, all);
  }
  return all;
}

std::map<std::string, std::string> given_readings(const typed::Book& book, const Selection& selection) {
  std::map<std::string, std::string> given = selection.readings;
  for (const typed::Ambiguity& rule : book.ambiguities) {
    if (rule.fixed) given.emplace(rule.name, *rule.fixed ? "true" : "false");
  }
  return given;
}

bool has_open_reading(const Scenario& scenario) {
  return std::find(scenario.readings.begin(), scenario.readings.end(), Scenario::open) != scenario.readings.end();
}

Scenario scenario_of(const Model& model, RoutineId play, const typed::NamedSetup* setup) {
  const std::vector<RoutineId>& plays = model.book.plays;
  Scenario scenario{
      flow::EntryId(static_cast<std::size_t>(std::find(plays.begin(), plays.end(), play) - plays.begin())),
      std::vector<Value>(model.book.ambiguities.size())};
  for (std::size_t i = 0; setup != nullptr && i < scenario.readings.size(); ++i)
    scenario.readings[i] = setup->readings[i].value_or(0);
  return scenario;
}

}  // namespace ruleproof
