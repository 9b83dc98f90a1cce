#include "reports/html/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "model/base/words.h"
#include "reports/text/games_text.h"
#include "reports/text/odds_text.h"
#include "reports/text/plan_text.h"

namespace ruleproof::html {
namespace {

using Distribution = std::vector<std::pair<std::string, Bounds>>;

// Odds that are closer than this are the same.
constexpr double same_odds = 1e-9;
// Of a percentage, as `chance_text` gives it.
constexpr int usual_decimals = 2;
// A longer one stands above its bar.
constexpr std::size_t longest_label = 24;

std::string amount_text(double amount) {
  if (std::isinf(amount)) return "infinite";
  return std::abs(amount) < 1e5 ? fmt::format("{:.5g}", amount) : fmt::format("{:.0f}", amount);
}

std::string range_text(const std::string& low, const std::string& high) {
  return low == high ? low : low + " to " + high;
}

Html with_fraction(const std::string& figure, const Bounds& bounds) {
  return markup("{}{}", figure, around("<small>{}</small>", range_text(bounds.min_exact, bounds.max_exact)));
}

Html amounts(const Bounds& bounds) {
  return with_fraction(range_text(amount_text(bounds.min), amount_text(bounds.max)), bounds);
}

bool is_range(const Bounds& bounds) { return bounds.max - bounds.min > same_odds; }

bool has_range(const Distribution& values) {
  return std::any_of(values.begin(), values.end(), [](const auto& value) { return is_range(value.second); });
}

std::string odds_text(const Bounds& odds, int decimals) {
  if (decimals <= usual_decimals) return chance_text(odds);
  return range_text(fmt::format("{:.{}f}%", odds.min * 100, decimals),
                    fmt::format("{:.{}f}%", odds.max * 100, decimals));
}

Html bars(const Distribution& values, int decimals = usual_decimals, const Comparison& words = {}) {
  const auto width = [](double chance) { return fmt::format("{:.2f}", std::clamp(chance, 0.0, 1.0) * 100); };
  Html rows;
  for (const auto& [value, odds] : values) {
    const std::string label = value == "true" ? "yes" : value == "false" ? "no" : spaced(words.plain_value(value));
    rows += markup(R"(<tr{}><th scope="row">{}<td class="bar"><div><span style="width:{}%"></span>)"
                   R"(<span style="width:{}%"></span></div><td class="number">{})",
                   label.size() > longest_label ? markup(R"( class="long")") : Html(), label, width(odds.min),
                   width(odds.max - odds.min), with_fraction(odds_text(odds, decimals), odds));
  }
  return markup(R"(<table class="chart">{}</table>)", rows);
}

// Enough decimals for the columns to be seen to differ.
int decimals_for(const Comparison& comparison) {
  double widest = 0;
  for (const OddsColumn& column : comparison.columns) {
    const Distribution& first = comparison.columns.front().values;
    for (std::size_t row = 0; row < std::min(first.size(), column.values.size()); ++row) {
      const Bounds& odds = column.values[row].second;
      widest =
          std::max({widest, std::abs(odds.min - first[row].second.min), std::abs(odds.max - first[row].second.max)});
    }
  }
  return widest < same_odds ? usual_decimals : static_cast<int>(std::ceil(-std::log10(widest))) - 2;
}

// "a, b and c" gives "a", "b" and "c".
std::vector<std::string> clauses_of(const std::string& text) {
  std::vector<std::string> clauses;
  std::size_t begin = 0;
  for (std::size_t comma = text.find(", "); comma != std::string::npos; comma = text.find(", ", begin)) {
    clauses.push_back(text.substr(begin, comma - begin));
    begin = comma + 2;
  }
  const std::size_t last = clauses.empty() ? std::string::npos : text.find(" and ", begin);
  clauses.push_back(text.substr(begin, last - begin));
  if (last != std::string::npos) clauses.push_back(text.substr(last + std::string_view(" and ").size()));
  return clauses;
}

// Where the values are whole states, what all of them have in common hides what tells them apart.
Comparison without_common_clauses(Comparison comparison) {
  if (comparison.columns.empty() || comparison.columns.front().values.size() < 2) return comparison;
  const Distribution& values = comparison.columns.front().values;
  std::map<std::string, std::size_t> uses;
  for (const auto& value : values) {
    for (const std::string& clause : clauses_of(comparison.plain_value(value.first))) ++uses[clause];
  }
  for (const auto& value : values) {
    std::vector<std::string> own = clauses_of(comparison.plain_value(value.first));
    const auto common = std::erase_if(own, [&](const std::string& clause) { return uses[clause] == values.size(); });
    if (common > 0 && !own.empty()) comparison.english_values[value.first] = listed(own);
  }
  return comparison;
}

Html range_key() {
  return markup(
      R"(<p class="aside">A range runs from the lowest to the highest odds that the players’ choices can bring )"
      "about. It is the striped part of a bar.</p>");
}

bool is_yes_or_no(const OutcomeOdds& outcome) {
  return std::ranges::all_of(outcome.values,
                             [](const auto& value) { return value.first == "true" || value.first == "false"; });
}

Html plan_table(const OddsResult& result, const OutcomeOdds& outcome) {
  if (!outcome.plan) return {};
  Html rows;
  std::string heading;
  for (const PlannedChoice& choice : *outcome.plan) {
    if (std::exchange(heading, plan_heading(choice)) != plan_heading(choice))
      rows += markup(R"(<tr><th scope="rowgroup" colspan="4">{})", heading);
    rows += markup("<tr><td>{}<td><strong>{}</strong><td>{}<td>{}", plan_condition(choice), plan_move(choice),
                   plan_costs(choice, is_yes_or_no(outcome)), plan_frequency(choice));
  }
  const Html table =
      rows.empty()
          ? markup("<p>Best play never leaves that player a choice.</p>")
          : markup(
                R"(<div class="sweep"><table><tr><th>Situation<th>Best<th>Instead<th>Met{}</table></div><p class="aside">{}</p>)",
                rows, plan_key);
  return markup("<h2>The best play of {} for “{}”</h2>{}", spaced(result.best_for), spaced(outcome.name), table);
}

Html outcome_chart(const OddsResult& result, const OutcomeOdds& outcome) {
  const bool yes_or_no = is_yes_or_no(outcome);
  Html figures;
  if (outcome.mean && !yes_or_no) figures += markup("<p>On average: <strong>{}</strong></p>", amounts(*outcome.mean));
  if (outcome.best) {
    const Bounds best{*outcome.best, outcome.best_at_most.value_or(*outcome.best)};
    figures += markup("<p>With best play for {}: <strong>{}{}</strong></p>", spaced(result.best_for),
                      yes_or_no ? chance_text(best) : amounts(best), around("<small>{}</small>", outcome.best_exact));
  }
  return markup("<figure><figcaption><h2>{}</h2></figcaption>{}{}{}</figure>", sentence(spaced(outcome.plain_name())),
                around(R"(<p class="favour">{}</p>)", favour_text(outcome, result.samples > 0)), bars(outcome.values),
                figures);
}

Html games_section(const Games& games) {
  Html all = markup("<h2>How the games went</h2>");
  for (const std::string& text : games_text(games)) all += markup("<p>{}</p>", text);
  Html charts;
  for (const ChoiceUse& choice : games.uses) {
    Html rows;
    for (const OptionUse& use : choice.options) {
      rows += markup(
          R"(<tr><th scope="row">{}<td class="bar"><div><span style="width:{}%"></span></div><td class="number">{})",
          spaced(use.name), 100 * use.taken / use.offered, use_text(use));
    }
    charts += markup(R"(<figure><figcaption><strong>{}</strong></figcaption><table class="chart">{}</table></figure>)",
                     choice_title(choice), rows);
  }
  return all += around(R"(<div class="charts odds">{}</div>)", charts);
}

Html method(const OddsResult& result) {
  if (result.samples > 0) return markup(R"(<p class="notice">{}</p>)", sampling_text(result));
  const bool ranges = std::any_of(result.outcomes.begin(), result.outcomes.end(),
                                  [](const OutcomeOdds& outcome) { return has_range(outcome.values); });
  return markup(R"(<p class="aside">Computed from all {}, not sampled.</p>{})",
                counted(result.stats.states, "situation"), ranges ? range_key() : Html());
}

}  // namespace

Html comparison_charts(const Comparison& comparison) {
  Html charts;
  bool ranges = false;
  const int decimals = decimals_for(comparison);
  const Comparison words = without_common_clauses(comparison);
  for (const OddsColumn& column : comparison.columns) {
    ranges = ranges || has_range(column.values);
    charts += markup("<figure><figcaption><strong>{}</strong>{}</figcaption>{}</figure>", spaced(column.plain_label()),
                     around("<br>{}", column.description), bars(column.values, decimals, words));
  }
  const std::string swing = comparison.swing > 0 ? fmt::format("{:.3g}", comparison.swing * 100) : "";
  return markup(R"(<h4>The odds{}</h4>{}<div class="charts">{}</div>{}{})",
                around(" of “{}”", spaced(comparison.plain_outcome())),
                around("<p>{}</p>", full_sentence(comparison.plain_setup())), charts,
                around("<p>The largest difference found, from any set-up, is {} percentage points.</p>", swing),
                ranges ? range_key() : Html());
}

Html readings_section(const OddsResult& result) {
  Html all;
  for (const OpenPassage& passage : result.passages) {
    Html others;
    std::set<std::size_t> moved;
    for (const ReadingOdds& reading : passage.others) {
      others += markup("<li>{} <small>To pick it: <code>--reading {}={}</code></small>",
                       other_reading_text(result, reading), passage.name, reading.name);
      for (const std::size_t outcome : moved_outcomes(result, reading)) moved.insert(outcome);
    }
    Html charts;
    for (const std::size_t outcome : moved)
      charts += comparison_charts(readings_side_by_side(result, passage, outcome));
    all += markup(R"(<div class="panel body"><p>{}</p>{}{}</div>)", passage_text(passage),
                  around("<ul>{}</ul>", others), charts);
  }
  return all;
}

Html odds_section(const OddsResult& result) {
  Html all = markup(R"(<p class="headline note">The odds of “{}”</p>{}{})", spaced(result.play),
                    around("<p>Set-up: {}</p>", phrase(result.setup)), method(result));
  for (const OpenPassage& passage : result.passages) {
    const auto moves = [&](const ReadingOdds& reading) {
      return reading.outcomes.empty() || !moved_outcomes(result, reading).empty();
    };
    if (std::ranges::any_of(passage.others, moves))
      all += markup(R"(<p class="notice">{} <a href="#readings">See the other odds</a>.</p>)", passage_text(passage));
  }
  for (const std::string& warning : result.warnings) all += markup(R"(<p class="notice">{}</p>)", sentence(warning));
  Html charts;
  for (const OutcomeOdds& outcome : result.outcomes) charts += outcome_chart(result, outcome);
  if (result.undecided.max > 0) {
    charts += markup(
        "<figure><figcaption><h2>Undecided</h2></figcaption>{}"
        "<p>Such a run meets a defect in the rules, or never ends. It has no outcome.</p></figure>",
        bars({{"chance", result.undecided}}));
  }
  Html counts;
  for (const auto& [step, times] : result.counts) {
    counts += markup(R"(<tr><th scope="row">{}<td class="number">{})", spaced(step), amounts(times));
  }
  charts +=
      around("<figure><figcaption><h2>Times that a step begins, on average</h2></figcaption><table>{}</table></figure>",
             counts);
  all += markup(R"(<div class="charts odds">{}</div>)", charts);
  for (const OutcomeOdds& outcome : result.outcomes) all += plan_table(result, outcome);
  return all += result.games ? games_section(*result.games) : Html();
}

}  // namespace ruleproof::html
