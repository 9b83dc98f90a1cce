// Two combinations of readings that differ in one ambiguity alone make a pair, and any pair that differs in its odds
// is a finding. Pairs in which all other ambiguities have their defaults come first: they are few, they reach the
// largest set-ups, and their findings are the easiest to follow. The other pairs then look for what only shows when
// two doubts meet, or shows with fewer units.
#include "solver/compare/readings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "solver/compare/contrast.h"
#include "solver/compare/options.h"
#include "solver/compare/part_survey.h"
#include "solver/states/cell_use.h"
#include "solver/states/symmetry.h"

namespace ruleproof::compare {
namespace {

struct DifferingReadings {
  Scenario first;
  Scenario second;
  std::size_t outcome = 0;
  OddsDifference difference;
};

// All that is known of one ambiguity.
struct AmbiguityRecord {
  std::optional<DifferingReadings> smallest;
  std::optional<DifferingReadings> widest;
  // With all other ambiguities at their defaults, and with them in every combination.
  SurveyExtent alone;
  SurveyExtent combined;
  bool varied = false;
  bool too_many_combinations = false;
  std::set<std::string> faults;
};

std::vector<std::size_t> differences(const Scenario& a, const Scenario& b) {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < a.readings.size(); ++index) {
    if (a.readings[index] != b.readings[index]) found.push_back(index);
  }
  return found;
}

// Surveys one play.
class PlayStudy {
 public:
  PlayStudy(const Model& model, std::vector<Scenario> combinations, std::vector<AmbiguityRecord>& doubts,
            Control& control)
      : model_(model),
        entry_(model.graph.entries[combinations[0].entry]),
        part_(model, {combinations[0].entry}),
        doubts_(doubts),
        control_(control) {
    too_many_ = std::erase_if(combinations, has_open_reading) > 0;
    for (const Scenario& scenario : combinations) variants_.push_back(variant_of(model, scenario));
    assumed_ = flow::assumed_readings(model.graph, entry_);
    setups_.multisets = interchangeable_types(model, entry_);
    if (assumed_.empty()) return;
    // What one reading's assumptions leave open, another's may not.
    const CellUse use = cell_use(model, entry_);
    for (std::size_t cell = 0; cell < use.read.size(); ++cell)
      setups_.varied.push_back(use.read[cell] || use.assumed[cell]);
  }

  std::uint64_t run(std::uint64_t budget) {
    std::vector<Pair> alone;
    std::vector<Pair> combined;
    for (std::size_t first = 0; first < variants_.size(); ++first) {
      for (std::size_t second = first + 1; second < variants_.size(); ++second) {
        const std::vector<std::size_t> apart = differences(variants_[first].scenario, variants_[second].scenario);
        if (apart.size() != 1 || model_.book.ambiguities[AmbiguityId(apart[0])].is_optional_rule) continue;
        std::vector<std::size_t> others = differences(variants_[0].scenario, variants_[first].scenario);
        std::erase(others, apart[0]);
        (others.empty() ? alone : combined).push_back({first, second, apart[0]});
      }
    }
    // The combinations get at least a quarter.
    const std::uint64_t spent = pursue(alone, combined.empty() ? budget : budget / 4 * 3, true);
    for (Pair& pair : combined) {
      if (const std::optional<DifferingReadings>& seen = doubts_[pair.topic].smallest)
        pair.units_below = seen->difference.units;
    }
    pursue(combined, budget - std::min(budget, spent), false);
    return states_;
  }

 private:
  // Pairs can share a list of set-ups only if their assumptions are read alike.
  std::uint64_t pursue(const std::vector<Pair>& pairs, std::uint64_t budget, bool alone) {
    std::map<std::vector<Value>, std::vector<Pair>> groups;
    for (const Pair& pair : pairs) {
      std::vector<Value> key;
      for (const std::size_t ambiguity : assumed_) key.push_back(variants_[pair.first].scenario.readings[ambiguity]);
      groups[key].push_back(pair);
    }
    std::uint64_t spent = 0;
    std::size_t groups_left = groups.size();
    for (const auto& [key, group] : groups) {
      const std::uint64_t share = (budget - std::min(budget, spent)) / groups_left--;
      // Sampling finds most of what only large battles show, so it gets two fifths; it is not worth it in combinations.
      const Survey found =
          survey_on_part(part_,
                         {.model = model_,
                          .scenario = variants_[group[0].first].scenario,
                          .setups = setups_,
                          .variants = variants_,
                          .pairs = group,
                          .budget = alone ? share / 5 * 3 : share,
                          .swing_budget = alone ? std::min(share / 4, options::reading_swing_budget) : 0,
                          .sampling = alone ? share / 5 * 2 : 0},
                         control_);
      spent += found.spent;
      states_ += found.states;
      for (std::size_t index = 0; index < group.size(); ++index)
        record(group[index], found.pairs[index], found.faults, alone);
    }
    return spent;
  }

  void record(const Pair& pair, const PairResult& result, const std::set<std::string>& faults, bool alone) {
    AmbiguityRecord& doubt = doubts_[pair.topic];
    doubt.varied = true;
    doubt.too_many_combinations = doubt.too_many_combinations || too_many_;
    doubt.faults.insert(faults.begin(), faults.end());
    doubt.combined.combine(result.extent);
    if (alone) doubt.alone.combine(result.extent);
    for (std::size_t outcome = 0; outcome < result.first.size(); ++outcome) {
      const std::optional<OddsDifference>& first = result.first[outcome];
      const std::optional<OddsDifference>& widest = result.widest[outcome];
      if (!first || !widest) continue;
      DifferingReadings seen{variants_[pair.first].scenario, variants_[pair.second].scenario, outcome, *first};
      if (!doubt.smallest || precedes(seen, *doubt.smallest)) doubt.smallest = seen;
      seen.difference = *widest;
      if (!doubt.widest || widest->swing > doubt.widest->difference.swing + options::rounding_noise)
        doubt.widest = std::move(seen);
    }
  }

  // Ties go by name, since the order of declarations means nothing.
  bool precedes(const DifferingReadings& a, const DifferingReadings& b) const {
    const OddsDifference& x = a.difference;
    const OddsDifference& y = b.difference;
    if (x.units != y.units || a.first.entry != b.first.entry) return x.units < y.units;
    if (x.rank != y.rank) return x.rank < y.rank;
    if (std::abs(x.swing - y.swing) > options::rounding_noise) return x.swing > y.swing;
    const auto name = [&](const DifferingReadings& seen) {
      return model_.book.outcomes[entry_.outcomes[seen.outcome].outcome].name;
    };
    return name(a) < name(b);
  }

  const Model& model_;
  const flow::Entry& entry_;
  flow::Part part_;
  std::vector<AmbiguityRecord>& doubts_;
  Control& control_;
  std::vector<Variant> variants_;
  std::set<std::size_t> assumed_;
  SetupOptions setups_;
  bool too_many_ = false;
  std::uint64_t states_ = 0;
};

std::string reading_name(const Model& model, std::size_t ambiguity, Value reading) {
  return model.book.enums[model.book.ambiguities[AmbiguityId(ambiguity)].readings].values[reading];
}

// The two readings that differ, and then the ambiguity's others.
std::vector<Column> reading_columns(const Model& model, std::size_t index, const DifferingReadings& seen) {
  const typed::Ambiguity& ambiguity = model.book.ambiguities[AmbiguityId(index)];
  std::vector<Value> readings = {seen.first.readings[index], seen.second.readings[index]};
  for (Value reading = 0; reading < static_cast<Value>(model.book.enums[ambiguity.readings].values.size()); ++reading) {
    if (reading != readings[0] && reading != readings[1] && readings.size() < options::most_columns)
      readings.push_back(reading);
  }
  std::vector<Column> columns;
  for (const Value reading : readings) {
    Scenario scenario = seen.first;
    scenario.readings[index] = reading;
    const std::string name = reading_name(model, index, reading);
    columns.push_back({variant_of(model, scenario), seen.difference.setup, name, ambiguity.descriptions[reading],
                       ambiguity.name + "_" + name, "under " + name});
  }
  return columns;
}

Finding ambiguity_finding(const Model& model, std::size_t index, const DifferingReadings& seen,
                          const DifferingReadings& widest, const std::set<std::string>& faults, std::uint64_t budget,
                          Control& control, std::size_t findings) {
  const typed::Ambiguity& ambiguity = model.book.ambiguities[AmbiguityId(index)];
  ContrastedOdds shown =
      contrast(reading_columns(model, index, seen), seen.outcome, seen.difference, budget, control, findings);
  const std::string first = shown.comparison.columns[0].label;
  const std::string second = shown.comparison.columns[1].label;
  Finding finding{
      .id = "ambiguity:" + ambiguity.name,
      .kind = Kind::ambiguity,
      .subject = ambiguity.name,
      .readings = {{ambiguity.name, {first, second}}},
      .message = fmt::format("the reading of {} changes the odds of {}", ambiguity.name, shown.comparison.outcome),
      .notes = {fmt::format("The chance that {} is {} is {} under {}, and {} under {}.", shown.comparison.outcome,
                            shown.value, shown.first, first, shown.second, second)},
      .citation = ambiguity.citation,
      .location = model.sources.locate(ambiguity.span),
      .engine = Engine::compare,
      .witness = std::move(shown.witness)};
  finding.readings.merge(unusual_readings(model, seen.first.readings));
  finding.notes.insert(finding.notes.end(), shown.left_out.begin(), shown.left_out.end());
  if (seen.difference.sampled) finding.notes.emplace_back(sampled_note);
  shown.comparison.swing = widest.difference.swing;
  if (widest.difference.swing > seen.difference.swing + options::least_difference) {
    const flow::Entry& there = model.graph.entries[widest.first.entry];
    finding.notes.push_back(fmt::format(
        "The largest swing found is {}, in `{}`, from this set-up: {}.{}", swing_text(widest.difference.swing),
        model.book.outcomes[there.outcomes[widest.outcome].outcome].name,
        plain_setup(model, widest.first, widest.difference.setup), swing_caveat(faults)));
  }
  finding.comparison = std::move(shown.comparison);
  return finding;
}

// What is known of an ambiguity that gave no finding.
Grounds grounds_for(const Model& model, AmbiguityId id, const AmbiguityRecord& doubt, const Selection& selection) {
  bool consulted = false;
  std::vector<std::string> measured;
  std::vector<std::string> left_out;
  for (const flow::Entry& entry : model.graph.entries) {
    if (std::find(entry.ambiguities.begin(), entry.ambiguities.end(), id) == entry.ambiguities.end() ||
        !entry.is_play())
      continue;
    consulted = true;
    if (entry.outcomes.empty()) continue;
    const std::string& play = model.book.routines[entry.play].name;
    const bool selected =
        selection.plays.empty() || std::count(selection.plays.begin(), selection.plays.end(), play) > 0;
    (selected ? measured : left_out).push_back(play);
  }
  if (model.book.outcomes.empty() || (consulted && measured.empty() && left_out.empty())) {
    return {Fact::no_outcome};
  }
  if (!consulted) return {Fact::never_consulted};
  if (model.book.enums[model.book.ambiguities[id].readings].values.size() < 2) return {Fact::one_reading};
  if (!doubt.varied) return {measured.empty() ? Fact::not_consulted_here : Fact::one_reading_checked};
  const auto& combined = doubt.combined;
  if (combined.setups == 0)
    return {combined.complete ? Fact::no_setup_under_both : Ground(Fact::no_setup_compared, combined.obstacle)};
  Grounds scope{Ground(Fact::same_under_readings, 0, doubt.alone.grounds())};
  if (doubt.too_many_combinations || !given_readings(model.book, selection).empty()) {
    scope.emplace_back(doubt.too_many_combinations ? Fact::others_at_defaults : Fact::others_as_given);
  } else if (combined.grounds() != doubt.alone.grounds()) {
    scope.emplace_back(Fact::in_combination, 0, combined.grounds());
  }
  if (!combined.complete) scope.emplace_back(Fact::ended_by, combined.obstacle);
  if (!left_out.empty()) scope.emplace_back(Fact::plays_not_checked, listed(left_out));
  return scope;
}

Claim ambiguity_claim(const Model& model, AmbiguityId id, const AmbiguityRecord& doubt, const Selection& selection) {
  const typed::Ambiguity& ambiguity = model.book.ambiguities[id];
  Claim claim{.id = "ambiguity:" + ambiguity.name,
              .kind = Kind::ambiguity,
              .subject = ambiguity.name,
              .engine = Engine::compare,
              .scope = {Fact::differs},
              .citation = ambiguity.citation,
              .location = model.sources.locate(ambiguity.span)};
  if (doubt.smallest) return claim;
  claim.scope = grounds_for(model, id, doubt, selection);
  claim.assuming.assign(doubt.faults.begin(), doubt.faults.end());
  return claim;
}

}  // namespace
}  // namespace ruleproof::compare

namespace ruleproof {

Result compare_readings(const Model& model, const Selection& selection, std::uint64_t states, Control& control) {
  Result result;
  std::map<flow::EntryId, std::vector<Scenario>> by_play;
  for (const Scenario& scenario : scenarios(model, selection)) {
    const flow::Entry& entry = model.graph.entries[scenario.entry];
    if (entry.is_play() && !entry.outcomes.empty()) by_play[scenario.entry].push_back(scenario);
  }
  std::vector<compare::AmbiguityRecord> doubts(model.book.ambiguities.size());
  for (const auto& [entry, combinations] : by_play) {
    if (combinations.size() > 1)
      result.stats.states += compare::PlayStudy(model, combinations, doubts, control).run(states);
  }
  const auto findings = static_cast<std::size_t>(
      std::ranges::count_if(doubts, [](const auto& doubt) { return doubt.smallest.has_value(); }));
  for (const AmbiguityId id : model.book.ambiguities.ids()) {
    if (model.book.ambiguities[id].is_optional_rule) continue;
    const compare::AmbiguityRecord& doubt = doubts[id.index];
    result.claims.push_back(compare::ambiguity_claim(model, id, doubt, selection));
    if (!doubt.smallest || !doubt.widest) continue;
    result.findings.push_back(compare::ambiguity_finding(model, id.index, *doubt.smallest, *doubt.widest, doubt.faults,
                                                         states / compare::options::further_columns_share, control,
                                                         findings));
  }
  const auto rank = [](const Finding& finding) {
    return std::pair(finding.comparison ? -std::round(finding.comparison->swing / compare::options::equal_swings) : 0,
                     finding.id);
  };
  std::sort(result.findings.begin(), result.findings.end(),
            [&](const Finding& a, const Finding& b) { return rank(a) < rank(b); });
  return result;
}

}  // namespace ruleproof
