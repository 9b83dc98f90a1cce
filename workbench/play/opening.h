// The play and the set-up that a game starts from. Each function throws InputError for a name that the book lacks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/load/load.h"

namespace ruleproof {

template <class Items>
std::vector<std::string> declared_names(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

// `what` is the kind of thing that is named: "set-up".
std::size_t position_of(const std::string& name, const std::vector<std::string>& names, const char* what);

// A play under the readings that are selected, or else assigned by the set-up.
Scenario opening_scenario(const Model& model, RoutineId play, const typed::NamedSetup* setup,
                          const Selection& selection);

// Nothing if the book leaves a choice.
std::optional<typed::NamedSetup> only_setup(const Model& model, RoutineId play);
typed::NamedSetup random_setup(const Model& model, RoutineId play, const Selection& selection, std::uint64_t seed);

// The book loaded again with one more set-up, made of these statements, and that set-up.
std::pair<Model, typed::NamedSetup> with_setup(const Model& model, const LoadOptions& load,
                                               const std::string& statements);

}  // namespace ruleproof
