#include "solver/compare/contrast.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/story/replay.h"

namespace ruleproof::compare {
namespace {

// Beyond these, a fraction costs too much, or tells a reader less than a percentage does.
constexpr std::uint64_t states_for_fractions = 20'000;
constexpr std::size_t longest_fraction = 15;

using ValueBounds = std::map<std::string, Bounds>;

// All of a column's fractions, or none.
void add_fractions(const Column& column, std::size_t outcome, ValueBounds& values, Control& control) {
  const Variant& variant = column.variant;
  odds::RunGraph runs(*variant.model, variant.scenario, {.outcomes = {variant.outcomes[outcome]}}, control);
  const std::optional<odds::State> start = runs.add(column.setup, states_for_fractions);
  if (!start) return;
  ValueBounds exact = values;
  std::size_t longest = 0;
  try {
    const odds::Solver solver(runs.graph(), control, {.exact = true, .work_limit = 3'000'000});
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
  if (longest <= longest_fraction) values = std::move(exact);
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

// Of two values that differ as much, `true` says more than `false`, and so the later one is taken.
void pick_headline(Contrast& found) {
  const auto& first = found.comparison.columns[0].values;
  const auto& second = found.comparison.columns[1].values;
  double widest = -1;
  for (std::size_t index = 0; index < first.size(); ++index) {
    const Bounds& a = first[index].second;
    const Bounds& b = second[index].second;
    const double swing = odds::swing({a.min, a.max}, {b.min, b.max});
    if (!odds::different_odds({a.min, a.max}, {b.min, b.max}) || swing < widest - 1e-12) continue;
    widest = swing;
    found.value = first[index].first;
    int digits = 3;
    while (digits < 12 && chance_words(a, digits) == chance_words(b, digits)) ++digits;
    found.first = chance_words(a, digits);
    found.second = chance_words(b, digits);
  }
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

Contrast contrast(std::vector<Column> columns, std::size_t outcome, const Difference& difference, std::uint64_t budget,
                  Control& control) {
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
  Contrast found{.comparison = {.outcome = model.book.outcomes[shown.variant.outcomes[outcome].outcome].name,
                                .setup = describe_setup(model, shown.variant.scenario, shown.setup),
                                .columns = tabulate(columns, all, outcome, control),
                                .swing = difference.swing}};
  pick_headline(found);
  std::vector<std::optional<Story>> stories = parting_runs(columns, outcome, control);
  for (std::size_t index = 0; index < stories.size(); ++index)
    found.comparison.columns[index].story = std::move(stories[index]);
  const std::optional<Story>& parted = found.comparison.columns[1].story;
  found.witness = parted ? *parted : Narration(model, shown.variant.scenario, shown.setup).story(shown.example);
  return found;
}

std::string swing_text(double swing) { return fmt::format("{:.3g} percentage points", 100 * swing); }

}  // namespace ruleproof::compare
