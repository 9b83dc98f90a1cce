#include "solver/compare/part_survey.h"

#include "model/evidence/remembered.h"

namespace ruleproof {

template <class Archive>
void serialize(Archive& archive, SetupOptions& options) {
  auto& [varied, last, multisets, distinguished, units, prune, waste_limit] = options;
  archive(varied, last, multisets, distinguished, units, prune, waste_limit);
}

namespace compare {

template <class Archive>
void serialize(Archive& archive, Pair& pair) {
  auto& [first, second, topic, units_below] = pair;
  archive(first, second, topic, units_below);
}

template <class Archive>
void serialize(Archive& archive, ValueOdds& odds) {
  auto& [outcome, text, value, chance] = odds;
  archive(outcome, text, value, chance.min, chance.max);
}

template <class Archive>
void serialize(Archive& archive, OddsDifference& difference) {
  auto& [setup, units, rank, swing, first, second, sampled] = difference;
  archive(setup, units, rank, swing, first, second, sampled);
}

template <class Archive>
void serialize(Archive& archive, PairResult& result) {
  auto& [extent, first, widest] = result;
  auto& [complete, units, obstacle, setups] = extent;
  archive(complete, units, obstacle, setups, first, widest);
}

template <class Archive>
void serialize(Archive& archive, Survey& survey) {
  auto& [pairs, faults, states, spent] = survey;
  archive(pairs, faults, states, spent);
}

Survey survey_on_part(const flow::Part& part, const SurveyPlan& plan, Control& control) {
  const auto& [model, scenario, setups, variants, pairs, budget, swing_budget, sampling, every_outcome] = plan;
  const flow::EntryId entry = part.entries.own(scenario.entry);
  SurveyPlan own{part.model,   {entry, scenario.readings}, setups, {}, pairs, budget, swing_budget, sampling,
                 every_outcome};
  std::vector<std::vector<Value>> readings;
  for (const Variant& variant : variants) {
    own.variants.push_back(variant_of(part.model, {entry, variant.scenario.readings}));
    readings.push_back(variant.scenario.readings);
  }
  return remembered(
      control, part, "survey", [&] { return survey(own, control); }, entry, scenario.readings, setups, readings, pairs,
      budget, swing_budget, sampling, every_outcome);
}

}  // namespace compare
}  // namespace ruleproof
