// A request for odds, with its names looked up in the book.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "solver/odds/book_odds.h"

namespace ruleproof::odds {

struct OddsQuestion {
  const Model& model;
  const OddsRequest& request;
  Scenario scenario;
  Setup setup;
  std::vector<flow::OutcomeValue> outcomes;
  std::vector<RoutineId> counted;
  // For sampled best play: what a value of the outcome is worth to the player, if not the value itself.
  std::function<Value(Value)> worth;

  const std::string& name_of(std::size_t outcome) const { return model.book.outcomes[outcomes[outcome].outcome].name; }
  bool has_mean(std::size_t outcome) const;
  std::string show(std::size_t outcome, Value value) const;
};

// Throws InputError.
OddsQuestion pose(const Model& model, const OddsRequest& request, Control& control);
// Its play and readings alone.
Scenario scenario_for(const Model& model, const OddsRequest& request);

// The position of a name among those of its kind. Throws InputError, with the likely name, if it is not there.
std::size_t look_up(const Model& model, const std::string& name, const std::vector<std::string>& names,
                    const std::string& owner, const std::string& kind);
const Type& type_of(const Model& model, OutcomeId outcome);

}  // namespace ruleproof::odds
