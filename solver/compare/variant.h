// One way to play, among several whose odds are compared: a reading of a book, or an edition of it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "solver/compare/correspondence.h"
#include "solver/compare/options.h"
#include "solver/odds/endings.h"
#include "solver/odds/runs.h"

namespace ruleproof::compare {

struct Variant {
  const Model* model = nullptr;
  Scenario scenario;
  // All variants of a comparison list the same outcomes in the same order.
  std::vector<flow::OutcomeValue> outcomes;
  // From the book whose set-ups are listed, if that is another.
  const Correspondence* link = nullptr;
  // An outcome's value in the words that all variants share. If empty, they are the book's own.
  std::function<std::string(std::size_t outcome, Value value)> rename;

  std::string show(std::size_t outcome, Value value) const;
};

// With all the outcomes of its play.
inline Variant variant_of(const Model& model, const Scenario& scenario) {
  return {.model = &model, .scenario = scenario, .outcomes = model.graph.entries[scenario.entry].outcomes};
}

struct ValueOdds {
  std::size_t outcome = 0;
  std::string text;
  Value value = 0;
  odds::Chance chance;
};

// The values that can occur, sorted by outcome and then by text.
using SetupOdds = std::vector<ValueOdds>;

// For each start. Throws odds::Abandoned.
std::vector<SetupOdds> odds_from(const Variant& variant, const odds::RunGraph& runs, const odds::Solver& solver,
                                 std::span<const odds::State> starts);

// Calls `visit` with each value that occurs on either side, and its odds on both.
void for_each_value(const SetupOdds& first, const SetupOdds& second,
                    const std::function<void(const ValueOdds& value, odds::Chance a, odds::Chance b)>& visit);

// Those that are not the defaults, as a finding lists them.
std::map<std::string, std::vector<std::string>> unusual_readings(const Model& model, std::span<const Value> readings);

inline std::uint64_t solver_steps(std::uint64_t states) {
  return std::min(states, UINT64_MAX / options::steps_per_state) * options::steps_per_state;
}

}  // namespace ruleproof::compare
