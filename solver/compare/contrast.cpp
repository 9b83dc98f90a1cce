#include "solver/compare/contrast.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "solver/compare/options.h"
#include "solver/odds/caveats.h"

namespace ruleproof::compare {
namespace {

using ValueBounds = std::map<std::string, Bounds>;

// All of a column's fractions, or none.
void add_fractions(const Column& column, std::size_t outcome, ValueBounds& values, Control& control) {
  const Variant& variant = column.variant;
  odds::RunGraph runs(*variant.model, variant.scenario, {.outcomes = {variant.outcomes[outcome]}}, control);
  const std::optional<odds::State> start = runs.add(column.setup, options::states_for_fractions);
  if (!start) return;
  ValueBounds exact = values;
  std::size_t longest = 0;
  try {
    const odds::Solver solver(runs.graph(), control, {.exact = true, .work_limit = options::work_for_fractions});
    const std::vector<Value> taken = runs.values_of(0);
    solver.group_odds(runs.grouping_of(0), {&*start, 1},
                      [&](std::size_t, std::size_t group, const odds::Figure& lowest, const odds::Figure& highest) {
                        Bounds& bounds = exact[variant.show(outcome, taken[group])];
                        bounds.min_exact = lowest.exact;
                        bounds.max_exact = highest.exact;
                        longest = std::max({longest, lowest.exact.size(), highest.exact.size()});
                      });
  } catch (const odds::Abandoned&) {
    return;
  }
  if (longest <= options::longest_fraction) values = std::move(exact);
}

std::optional<SetupOdds> work_out(const Column& column, std::uint64_t budget, Control& control) {
  const Variant& variant = column.variant;
  odds::RunGraph runs(*variant.model, variant.scenario, {.outcomes = variant.outcomes}, control);
  const std::optional<odds::State> start = runs.admits(column.setup) ? runs.add(column.setup, budget) : std::nullopt;
  if (!start) return std::nullopt;
  try {
    const odds::Solver solver(runs.graph(), control, {.work_limit = solver_steps(budget)});
    return odds_from(variant, runs, solver, {&*start, 1})[0];
  } catch (const odds::Abandoned&) {
    return std::nullopt;
  }
}

std::string figure_words(double chance, const std::string& fraction, int digits) {
  if (chance == 0 || fraction == "1") return chance == 0 ? "0%" : "100%";
  const std::string percent = fmt::format("{:.{}g}%", 100 * chance, digits);
  return fraction.empty() ? percent : fmt::format("{} ({})", fraction, percent);
}

std::string chance_words(const Bounds& bounds, int digits) {
  const std::string low = figure_words(bounds.min, bounds.min_exact, digits);
  const std::string high = figure_words(bounds.max, bounds.max_exact, digits);
  return low == high ? low : low + " to " + high;
}

// The runs of a column that give the outcome no value.
struct Valueless {
  Bounds chance;
  // "gap:value", "never ending"
  std::vector<std::string> causes;
  // The holes that runs go past with a `meanwhile`.
  std::set<std::string> holes;
};

// A survey has been through these runs, so they need no budget.
std::optional<Valueless> valueless_runs(const Column& column, std::size_t outcome, Control& control) {
  const Model& model = *column.variant.model;
  odds::RunGraph runs(model, column.variant.scenario,
                      {.outcomes = {column.variant.outcomes[outcome]}, .watched = odds::bridged_holes(model)}, control);
  const std::optional<odds::State> start = runs.add(column.setup, UINT64_MAX);
  if (!start) return std::nullopt;
  Valueless found;
  for (const flow::Hit hit : runs.hits()) found.holes.insert(flow::claim_id(model.graph.probes[hit.probe]));
  std::set<std::string> causes;
  for (const flow::ProbeId probe : runs.faults()) causes.insert(flow::claim_id(model.graph.probes[probe]));
  odds::Payoffs lost{.never_ending = 1};
  for (std::size_t ending = 0; ending < runs.ending_count(); ++ending) {
    lost.by_ending.push_back(runs.outcome_at(ending, 0) == no_value ? 1 : 0);
    if (lost.by_ending.back() == 1 && ending != odds::RunGraph::fault_ending) causes.insert("a fault in the outcome");
  }
  try {
    const odds::Solver solver(runs.graph(), control);
    if (solver.can_go_on_for_ever()) causes.insert("play that never ends");
    found.causes.assign(causes.begin(), causes.end());
    if (causes.empty()) return found;
    found.chance.min = solver.mean(lost, odds::Striving::lowest, {&*start, 1})[0].value;
    found.chance.max = solver.mean(lost, odds::Striving::highest, {&*start, 1})[0].value;
  } catch (const odds::Abandoned&) {
    return std::nullopt;
  }
  return found;
}

// The headline's odds among the runs that have a value. There is no such figure where choices make a range.
std::optional<std::string> among_the_rest(const ContrastedOdds& found, std::size_t headline,
                                          const std::vector<Column>& columns, const std::vector<Valueless>& lost) {
  std::array<double, 2> shown{};
  std::array<double, 2> rest{};
  for (std::size_t index = 0; index < rest.size(); ++index) {
    const Bounds& chance = found.comparison.columns[index].values[headline].second;
    const Bounds& none = lost[index].chance;
    if (chance.max - chance.min > options::least_difference || none.max - none.min > options::least_difference ||
        none.max > 1 - options::least_difference)
      return std::nullopt;
    shown[index] = chance.max;
    rest[index] = chance.max / (1 - none.max);
  }
  if (std::abs(rest[0] - rest[1]) <= options::least_difference) {
    return fmt::format("Among the other runs the chance is {} either way, so those left out make all the difference.",
                       figure_words(rest[0], "", options::usual_digits));
  }
  return fmt::format("Among the other runs the chance is {} {}, and {} {}{}.",
                     figure_words(rest[0], "", options::usual_digits), columns[0].when,
                     figure_words(rest[1], "", options::usual_digits), columns[1].when,
                     (rest[0] < rest[1]) == (shown[0] < shown[1]) ? "" : ": leaving runs out turns the order round");
}

std::vector<std::string> left_out_of(const ContrastedOdds& found, std::size_t headline,
                                     const std::vector<Column>& columns, std::size_t outcome, Control& control) {
  std::vector<Valueless> lost;
  std::vector<std::string> shares;
  std::set<std::string> holes;
  for (const Column& column : columns) {
    std::optional<Valueless> runs = valueless_runs(column, outcome, control);
    if (!runs) return {"These figures leave out any runs that meet a fault or never end; how many was not worked out."};
    holes.merge(runs->holes);
    shares.push_back(runs->causes.empty() ? "none " + column.when
                                          : fmt::format("{} {} ({})", chance_words(runs->chance, options::usual_digits),
                                                        column.when, listed(runs->causes)));
    lost.push_back(std::move(*runs));
  }
  std::vector<std::string> sentences;
  if (std::any_of(lost.begin(), lost.end(), [](const Valueless& runs) { return !runs.causes.empty(); })) {
    sentences.push_back(fmt::format("These figures leave out the runs that give {} no value: {}.",
                                    found.comparison.outcome, listed(shares)));
    if (const std::optional<std::string> rest = among_the_rest(found, headline, columns, lost))
      sentences.push_back(*rest);
  }
  if (!holes.empty()) {
    sentences.push_back(
        fmt::format("Some runs go past a known hole ({}) with its `meanwhile` value, a stand-in for the missing rule.",
                    listed({holes.begin(), holes.end()})));
  }
  return sentences;
}

// Of two values that differ as much, `true` says more than `false`, and so the later one is taken. Gives its position.
std::size_t pick_headline(ContrastedOdds& found) {
  std::size_t headline = 0;
  const auto& first = found.comparison.columns[0].values;
  const auto& second = found.comparison.columns[1].values;
  double widest = -1;
  for (std::size_t index = 0; index < first.size(); ++index) {
    const Bounds& a = first[index].second;
    const Bounds& b = second[index].second;
    const double swing = odds::swing({a.min, a.max}, {b.min, b.max});
    if (!odds::different_odds({a.min, a.max}, {b.min, b.max}) || swing < widest - options::rounding_noise) continue;
    widest = swing;
    headline = index;
    found.value = first[index].first;
    int digits = options::usual_digits;
    while (digits < options::most_digits && chance_words(a, digits) == chance_words(b, digits)) ++digits;
    found.first = chance_words(a, digits);
    found.second = chance_words(b, digits);
  }
  return headline;
}

std::vector<OddsColumn> tabulate(const std::vector<Column>& columns, const std::vector<SetupOdds>& all,
                                 std::size_t outcome, Control& control) {
  std::map<std::string, Value> order;
  std::vector<ValueBounds> known(columns.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    for (const ValueOdds& value : all[index]) {
      if (value.outcome != outcome) continue;
      order.emplace(value.text, value.value);
      known[index][value.text] = value.chance.bounds();
    }
    add_fractions(columns[index], outcome, known[index], control);
  }
  std::vector<std::pair<Value, std::string>> values;
  values.reserve(order.size());
  for (const auto& [text, value] : order) values.emplace_back(value, text);
  std::sort(values.begin(), values.end());
  std::vector<OddsColumn> table;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    OddsColumn& column = table.emplace_back(OddsColumn{columns[index].label, columns[index].description});
    for (const auto& [value, text] : values) column.values.emplace_back(text, known[index][text]);
  }
  return table;
}

}  // namespace

ContrastedOdds contrast(std::vector<Column> columns, std::size_t outcome, const OddsDifference& difference,
                        std::uint64_t budget, Control& control, std::size_t findings) {
  std::vector<SetupOdds> all = {difference.first, difference.second};
  while (all.size() < columns.size()) {
    if (std::optional<SetupOdds> more = work_out(columns[all.size()], budget, control)) {
      all.push_back(std::move(*more));
    } else {
      columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(all.size()));
    }
  }
  const Column& shown = columns[1];
  const Model& model = *shown.variant.model;
  ContrastedOdds found{.comparison = {.outcome = model.book.outcomes[shown.variant.outcomes[outcome].outcome].name,
                                      .setup = describe_setup(model, shown.variant.scenario, shown.setup),
                                      .columns = tabulate(columns, all, outcome, control),
                                      .swing = difference.swing}};
  const std::size_t headline = pick_headline(found);
  found.left_out = left_out_of(found, headline, columns, outcome, control);
  std::vector<std::optional<Story>> stories = parting_runs(columns, outcome, control, findings);
  for (std::size_t index = 0; index < stories.size(); ++index)
    found.comparison.columns[index].story = std::move(stories[index]);
  const std::optional<Story>& parted = found.comparison.columns[1].story;
  found.witness = parted ? *parted : Narration(model, shown.variant.scenario, shown.setup).story(shown.example);
  return found;
}

std::string swing_text(double swing) { return fmt::format("{:.3g} percentage points", 100 * swing); }

std::string swing_caveat(const std::set<std::string>& faults) {
  if (faults.empty()) return "";
  return fmt::format(" It may be due to runs that end in a fault ({}).", listed({faults.begin(), faults.end()}));
}

}  // namespace ruleproof::compare
