#include "reports/text/sweep_figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "model/base/words.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

class FigureList {
 public:
  explicit FigureList(const OddsSweep& sweep) : sweep_(sweep) {
    for (const SweepPoint& point : sweep.points) {
      for (const OutcomeOdds& outcome : point.odds ? point.odds->outcomes : std::vector<OutcomeOdds>()) {
        if (!outcome.values.empty() && (outcome.values[0].first == "true" || outcome.values[0].first == "false"))
          conditions_.insert(outcome.name);
      }
    }
  }

  void add(std::size_t point, const OddsResult& odds) {
    for (const OutcomeOdds& outcome : odds.outcomes) {
      const bool is_chance = conditions_.contains(outcome.name);
      if (outcome.mean) set(is_chance ? outcome.name : "mean " + outcome.name, is_chance, point, *outcome.mean);
      if (outcome.best) {
        set("best " + outcome.name, is_chance, point,
            {*outcome.best, outcome.best_at_most.value_or(*outcome.best), outcome.best_exact, outcome.best_exact});
      }
      if (outcome.mean) continue;
      for (const auto& [value, chance] : outcome.values)
        set(fmt::format("{} is {}", outcome.name, value), true, point, chance);
    }
    for (const auto& [step, times] : odds.counts) set("runs of " + step, false, point, times);
    // An estimate of what never happened is a range from 0.
    if (odds.samples > 0 ? odds.undecided.min > 0 : odds.undecided.max > 0)
      set("undecided runs", true, point, odds.undecided);
  }

  std::vector<SweepFigure> figures;

 private:
  // What a point with odds does not list, it never comes to.
  void set(const std::string& name, bool is_chance, std::size_t point, const Bounds& bounds) {
    auto figure = std::ranges::find(figures, name, &SweepFigure::name);
    if (figure == figures.end()) {
      figure = figures.insert(figure, {name, is_chance});
      for (const SweepPoint& each : sweep_.points)
        figure->values.push_back(each.odds ? std::optional(Bounds()) : std::nullopt);
    }
    figure->values[point] = bounds;
  }

  const OddsSweep& sweep_;
  std::set<std::string> conditions_;
};

std::string point_text(const OddsSweep& sweep, const SweepPoint& point) {
  std::vector<std::string> parts;
  parts.reserve(sweep.axes.size());
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis)
    parts.push_back(sweep.axes[axis].name + " = " + point.at[axis]);
  return joined(parts, ", ");
}

}  // namespace

bool SweepFigure::has_ranges() const {
  return std::ranges::any_of(
      values, [](const std::optional<Bounds>& value) { return value && value->max - value->min > 1e-9; });
}

std::string SweepFigure::text(std::size_t point) const {
  const std::optional<Bounds>& value = values[point];
  if (!value) return "–";
  const auto both = [](const std::string& low, const std::string& high) {
    return low == high ? low : low + " to " + high;
  };
  const auto amount = [](double number) { return std::isinf(number) ? "infinity" : fmt::format("{:.5g}", number); };
  const std::string figure = is_chance ? chance_text(*value) : both(amount(value->min), amount(value->max));
  const std::string fraction = both(value->min_exact, value->max_exact);
  return fraction.empty() || fraction == figure ? figure : figure + " (" + fraction + ")";
}

std::vector<SweepFigure> figures_of(const OddsSweep& sweep) {
  FigureList list(sweep);
  for (std::size_t point = 0; point < sweep.points.size(); ++point) {
    if (const std::optional<OddsResult>& odds = sweep.points[point].odds) list.add(point, *odds);
  }
  return list.figures;
}

const OddsResult& first_odds(const OddsSweep& sweep) {
  for (const SweepPoint& point : sweep.points) {
    if (point.odds) return *point.odds;
  }
  throw std::logic_error("a sweep has no odds");
}

std::vector<std::string> sweep_notes(const OddsSweep& sweep) {
  const OddsResult& odds = first_odds(sweep);
  std::vector<std::string> notes;
  if (odds.samples > 0) {
    notes.push_back(fmt::format(
        "Each point is estimated from {} in which every choice was random. Each range is a 95% confidence interval.",
        counted(odds.samples, "run")));
  } else if (std::ranges::any_of(figures_of(sweep), &SweepFigure::has_ranges)) {
    notes.emplace_back("A range is the lowest and the highest over all the ways in which players can choose.");
  }
  if (!odds.best_for.empty())
    notes.push_back(fmt::format("The best figures are those of best play by {}.", odds.best_for));
  return notes;
}

std::vector<std::string> sweep_warnings(const OddsSweep& sweep) {
  constexpr std::size_t most_points_named = 3;
  std::vector<std::pair<std::string, std::vector<std::string>>> places;
  std::size_t with_odds = 0;
  for (const SweepPoint& point : sweep.points) {
    with_odds += point.odds ? 1 : 0;
    for (const std::string& warning :
         point.odds ? point.odds->warnings : std::vector{"There are no odds: " + point.problem + "."}) {
      auto known = std::ranges::find_if(places, [&](const auto& entry) { return entry.first == warning; });
      if (known == places.end()) known = places.insert(known, {warning, {}});
      known->second.push_back(point_text(sweep, point));
    }
  }
  std::vector<std::string> warnings;
  for (auto& [warning, points] : places) {
    const std::size_t count = points.size();
    points.resize(std::min(count, most_points_named));
    if (count > most_points_named) points.push_back(fmt::format("{} more", count - most_points_named));
    const bool everywhere = count == with_odds && !warning.starts_with("There are no odds");
    warnings.push_back(everywhere ? warning : fmt::format("At {}: {}", joined(points, "; "), warning));
  }
  return warnings;
}

}  // namespace ruleproof
