#include "reports/html/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/base/words.h"
#include "reports/text/plain_text.h"
#include "reports/text/sweep_figures.h"

namespace ruleproof::html {
namespace {

bool can_be_drawn(const std::optional<Bounds>& value) { return value && std::isfinite(value->max); }

// What a figure's axis or its colours run over, in four equal steps of a round size.
Bounds scale_of(const SweepFigure& figure) {
  if (figure.is_chance) return {0, 1};
  Bounds all;
  for (const std::optional<Bounds>& value : figure.values) {
    if (value && can_be_drawn(value)) all = {std::min(all.min, value->min), std::max(all.max, value->max)};
  }
  if (all.max == all.min) return {0, 1};
  for (double power = std::pow(10, std::floor(std::log10((all.max - all.min) / 4)));; power *= 10) {
    for (const double step : {power, 2 * power, 2.5 * power, 5 * power}) {
      const double bottom = std::floor(all.min / step) * step;
      if (bottom + 4 * step >= all.max) return {bottom, bottom + 4 * step};
    }
  }
}

class Curve {
 public:
  Curve(const SweepAxis& axis, const SweepFigure& figure) : axis_(axis), figure_(figure), scale_(scale_of(figure)) {
    for (const std::string& value : axis.values)
      places_.push_back(axis.is_number ? std::stod(value) : static_cast<double>(places_.size()));
    const auto [first, last] = std::ranges::minmax(places_);
    // Names stand in the middle of their shares of the axis.
    const double margin = axis.is_number && first < last ? 0 : 0.5;
    for (double& place : places_)
      place = left + (right - left) * (place - first + margin) / (last - first + 2 * margin);
  }

  Html drawn() const {
    return markup(R"(<svg class="curve" viewBox="0 0 480 280" role="img" aria-label="{} by {}">{}{}{})"
                  R"(<text x="266" y="274" text-anchor="middle">{}</text></svg>)",
                  figure_.name, axis_.name, grid(), axis_.is_number ? lines() : Html(), marks(), spaced(axis_.name));
  }

 private:
  static constexpr double left = 64;
  static constexpr double right = 460;
  static constexpr double top = 12;
  static constexpr double bottom = 232;
  // Of a letter of the labels.
  static constexpr double letter = 8;

  static std::string number(double value) { return fmt::format("{:.1f}", value); }
  std::string height(double value) const {
    return number(bottom - (bottom - top) * (value - scale_.min) / (scale_.max - scale_.min));
  }

  Html grid() const {
    Html all;
    for (int step = 0; step <= 4; ++step) {
      const double value = scale_.min + (scale_.max - scale_.min) * step / 4;
      all += markup(R"(<path class="rule" d="M{} {}H{}"/><text x="{}" y="{}" dy="4" text-anchor="end">{}</text>)",
                    number(left), height(value), number(right), number(left - letter), height(value),
                    figure_.is_chance ? fmt::format("{:g}%", 100 * value) : fmt::format("{:.4g}", value));
    }
    double taken = -right;
    for (std::size_t point = 0; point < places_.size(); ++point) {
      const std::string label = clipped(axis_.values[point], 16);
      const double half = letter * static_cast<double>(display_width(label) + 1) / 2;
      if (std::abs(places_[point] - taken) < half) continue;
      taken = places_[point] + half;
      all += markup(R"(<text x="{}" y="252" text-anchor="middle">{}</text>)", number(places_[point]), label);
    }
    return all;
  }

  // A range is a band, with a line along each edge.
  Html lines() const {
    Html all;
    for (std::size_t point = 1; point < places_.size(); ++point) {
      const std::optional<Bounds>& from = figure_.values[point - 1];
      const std::optional<Bounds>& to = figure_.values[point];
      if (!from || !to || !can_be_drawn(from) || !can_be_drawn(to)) continue;
      const std::string a = number(places_[point - 1]);
      const std::string b = number(places_[point]);
      all += markup(R"(<path class="band" d="M{} {}L{} {}V{}L{} {}Z"/><path d="M{} {}L{} {}M{} {}L{} {}"/>)", a,
                    height(from->min), b, height(to->min), height(to->max), a, height(from->max), a, height(from->min),
                    b, height(to->min), a, height(from->max), b, height(to->max));
    }
    return all;
  }

  Html marks() const {
    Html all;
    for (std::size_t point = 0; point < places_.size(); ++point) {
      const std::optional<Bounds>& value = figure_.values[point];
      if (!value || !can_be_drawn(value)) continue;
      const std::string x = number(places_[point]);
      const Html stem =
          axis_.is_number ? Html() : markup(R"(<path d="M{} {}V{}"/>)", x, height(value->min), height(value->max));
      all +=
          markup(R"(<g><title>{}: {}</title>{}<circle cx="{}" cy="{}" r="3.5"/><circle cx="{}" cy="{}" r="3.5"/></g>)",
                 axis_.values[point], figure_.text(point), stem, x, height(value->min), x, height(value->max));
    }
    return all;
  }

  const SweepAxis& axis_;
  const SweepFigure& figure_;
  Bounds scale_;
  std::vector<double> places_;
};

Html curves(const SweepAxis& axis, const std::vector<SweepFigure>& figures) {
  Html charts;
  Html rows = markup(R"(<tr><th scope="col">{})", spaced(axis.name));
  for (const SweepFigure& figure : figures) {
    charts += markup("<figure><figcaption><h2>{}</h2></figcaption>{}</figure>", sentence(spaced(figure.name)),
                     Curve(axis, figure).drawn());
    rows += markup(R"(<th scope="col" class="number">{})", spaced(figure.name));
  }
  for (std::size_t point = 0; point < axis.values.size(); ++point) {
    rows += markup(R"(<tr><th scope="row">{})", spaced(axis.values[point]));
    for (const SweepFigure& figure : figures) rows += markup(R"(<td class="number">{})", figure.text(point));
  }
  return markup(R"(<div class="charts odds">{}</div><div class="sweep"><table>{}</table></div>)", charts, rows);
}

// A chance is red below a half and blue above it, so that the even fights are the pale cells.
Html heat_cell(const SweepFigure& figure, std::size_t point, const Bounds& scale) {
  const std::optional<Bounds>& value = figure.values[point];
  if (!value || !can_be_drawn(value)) return markup("<td>{}", figure.text(point));
  const double share = ((value->min + value->max) / 2 - scale.min) / (scale.max - scale.min);
  constexpr double strongest = 45;
  return markup(R"(<td style="background:color-mix(in srgb,var(--{}) {}%,var(--card)) ">{})",
                figure.is_chance && share < 0.5 ? "red" : "blue",
                std::lround(strongest * (figure.is_chance ? std::abs(2 * share - 1) : share)), figure.text(point));
}

Html heat_map(const SweepAxis& down, const SweepAxis& across, const SweepFigure& figure) {
  const Bounds scale = scale_of(figure);
  Html rows = markup(R"(<tr><td><th scope="colgroup" colspan="{}">{}<tr><th scope="col">{})", across.values.size(),
                     spaced(across.name), spaced(down.name));
  for (const std::string& value : across.values) rows += markup(R"(<th scope="col">{})", spaced(value));
  for (std::size_t point = 0; point < figure.values.size(); ++point) {
    if (point % across.values.size() == 0)
      rows += markup(R"(<tr><th scope="row">{})", spaced(down.values[point / across.values.size()]));
    rows += heat_cell(figure, point, scale);
  }
  return markup(R"(<h2>{}</h2><div class="sweep heat"><table>{}</table></div>)", sentence(spaced(figure.name)), rows);
}

}  // namespace

Html sweep_section(const OddsSweep& sweep) {
  std::vector<std::string> names;
  names.reserve(sweep.axes.size());
  for (const SweepAxis& axis : sweep.axes) names.push_back(spaced(axis.name));
  Html all =
      markup(R"(<p class="headline note">The odds of “{}”, by {}</p>)", spaced(first_odds(sweep).play), listed(names));
  for (const std::string& note : sweep_notes(sweep)) all += markup(R"(<p class="aside">{}</p>)", note);
  for (const std::string& warning : sweep_warnings(sweep))
    all += markup(R"(<p class="notice">{}</p>)", sentence(warning));
  const std::vector<SweepFigure> figures = figures_of(sweep);
  if (sweep.axes.size() == 1) return all += curves(sweep.axes[0], figures);
  for (const SweepFigure& figure : figures) all += heat_map(sweep.axes[0], sweep.axes[1], figure);
  return all;
}

}  // namespace ruleproof::html
