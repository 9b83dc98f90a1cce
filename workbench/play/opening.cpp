#include "workbench/play/opening.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "properties/examples/edited_book.h"
#include "properties/players/setup_source.h"

namespace ruleproof {
namespace {

typed::NamedSetup unnamed(const Model& model, Setup setup) {
  return {{}, std::move(setup), std::vector<std::optional<Value>>(model.book.ambiguities.size())};
}

}  // namespace

std::size_t position_of(const std::string& name, const std::vector<std::string>& names, const char* what) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::string guess = closest(name, names);
  throw InputError(fmt::format("the book has no {} `{}`{}", what, name,
                               !guess.empty()  ? ": did you mean `" + guess + "`?"
                               : names.empty() ? ""
                                               : ": it has " + listed(names)));
}

Scenario opening_scenario(const Model& model, RoutineId play, const typed::NamedSetup* setup,
                          const Selection& selection) {
  Scenario scenario = scenario_of(model, play, setup);
  const std::map<std::string, std::string> readings = given_readings(model.book, selection);
  for (AmbiguityId id : model.book.ambiguities.ids()) {
    const typed::Ambiguity& ambiguity = model.book.ambiguities[id];
    const auto given = readings.find(ambiguity.name);
    if (given == readings.end()) continue;
    scenario.readings[id.index] =
        static_cast<Value>(position_of(given->second, model.book.enums[ambiguity.readings].values, "reading"));
  }
  return scenario;
}

std::optional<typed::NamedSetup> only_setup(const Model& model, RoutineId play) {
  const fuzzing::SetupSpace space(model, model.graph.entries[scenario_of(model, play).entry]);
  const auto fixed = [&space](UnitTypeId type) { return space.count_range(type).single(); };
  if (!model.book.setups.empty() || !space.free_cells().empty() || !std::ranges::all_of(space.unit_types(), fixed))
    return std::nullopt;
  return unnamed(model, first_setup(model.book));
}

typed::NamedSetup random_setup(const Model& model, RoutineId play, const Selection& selection, std::uint64_t seed) {
  fuzzing::SetupSource source(model, opening_scenario(model, play, nullptr, selection));
  fuzzing::Rng rng(seed);
  for (fuzzing::Cells cells; !source.barren();) {
    fuzzing::Style style = source.style(rng.next());
    style.army = fuzzing::Style::Army::small;
    if (source.draw(style, rng, cells)) return unnamed(model, {cells});
  }
  throw InputError("no random set-up was found that meets the assumptions");
}

std::pair<Model, typed::NamedSetup> with_setup(const Model& model, const LoadOptions& load,
                                               const std::string& statements) {
  const std::string name = unused_name(model, "typed");
  Model extended = load_edited(model, load, {}, "", "setup " + name + " { " + statements + "\n}");
  typed::NamedSetup setup = extended.book.setups[position_of(name, declared_names(extended.book.setups), "set-up")];
  return {std::move(extended), std::move(setup)};
}

}  // namespace ruleproof
