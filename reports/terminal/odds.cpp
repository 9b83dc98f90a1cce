#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "model/base/words.h"
#include "reports/terminal/paint.h"
#include "reports/text/games_text.h"
#include "reports/text/odds_text.h"
#include "reports/text/plain_text.h"
#include "reports/text/plan_text.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

std::string figure_text(double value) { return std::isinf(value) ? "infinity" : fmt::format("{:.6g}", value); }

std::string span_text(const std::string& low, const std::string& high) {
  return low == high ? low : low + " to " + high;
}

std::string exact_text(const Bounds& bounds) { return span_text(bounds.min_exact, bounds.max_exact); }

std::string with_fraction(const std::string& figure, const std::string& fraction) {
  return fraction.empty() || fraction == figure ? figure : figure + " (" + fraction + ")";
}

std::string mean_text(const Bounds& bounds) {
  return with_fraction(span_text(figure_text(bounds.min), figure_text(bounds.max)), exact_text(bounds));
}

// Solid up to the lowest chance, and shaded from there to the highest.
std::string bar(const Bounds& bounds, std::size_t length) {
  const auto cells = [&](double chance) {
    return std::lround(std::clamp(chance, 0.0, 1.0) * static_cast<double>(length));
  };
  std::string text;
  for (long cell = 0; cell < cells(bounds.max); ++cell) text += cell < cells(bounds.min) ? "█" : "░";
  return text.empty() && bounds.max > 0 ? "▏" : text;
}

std::string plan_lines(const std::vector<PlannedChoice>& plan, bool is_chance, const TerminalStyle& style) {
  std::string text = plan.empty() ? "  Best play never leaves that player a choice.\n" : "";
  std::string heading;
  for (const PlannedChoice& choice : plan) {
    if (std::exchange(heading, plan_heading(choice)) != plan_heading(choice))
      text += wrapped(heading + ":", style.width, 2, 2);
    const std::string costs = plan_costs(choice, is_chance);
    text += wrapped(fmt::format("{} ({}): {}.", plan_condition(choice), plan_frequency(choice), plan_move(choice)),
                    style.width, 4, 4);
    if (!costs.empty()) text += wrapped("Instead, " + costs + ".", style.width, 6, 2);
  }
  return text;
}

std::string outcome_text(const OutcomeOdds& outcome, const OddsResult& odds, const TerminalStyle& style) {
  std::string text = painted(style, ink::bold, printable(outcome.name)) + '\n';
  std::size_t value_width = 5;
  std::size_t chance_width = 0;
  bool boolean = !outcome.values.empty();
  for (const auto& [value, bounds] : outcome.values) {
    value_width = std::max(value_width, display_width(printable(value)));
    chance_width = std::max(chance_width, chance_text(bounds).size());
    boolean = boolean && (value == "true" || value == "false");
  }
  const std::size_t length = std::clamp<std::size_t>(style.width / 3, 10, 30);
  for (const auto& [value, bounds] : outcome.values) {
    const std::string exact = exact_text(bounds);
    const std::string drawn = exact.empty() ? bar(bounds, length) : padded(bar(bounds, length), length + 2);
    text += fmt::format("  {}  {}  {}{}\n", padded(printable(value), value_width),
                        right_aligned(chance_text(bounds), chance_width), painted(style, ink::blue, drawn), exact);
  }
  if (outcome.mean && !boolean) text += "  Mean: " + mean_text(*outcome.mean) + '\n';
  if (outcome.best) {
    const Bounds best{*outcome.best, outcome.best_at_most.value_or(*outcome.best)};
    text += fmt::format("  With best play by {}: {}\n", printable(odds.best_for),
                        with_fraction(boolean ? chance_text(best) : mean_text(best), outcome.best_exact));
  }
  if (const std::string favour = favour_text(outcome, odds.samples > 0); !favour.empty())
    text += wrapped(favour, style.width, 2, 2);
  if (outcome.plan) text += plan_lines(*outcome.plan, boolean, style);
  return text + '\n';
}

std::string readings_lines(const OddsResult& odds, const TerminalStyle& style) {
  std::string text;
  for (const OpenPassage& passage : odds.passages) {
    text += wrapped(passage_text(passage), style.width, 0, 2);
    for (const ReadingOdds& reading : passage.others)
      text += wrapped(other_reading_text(odds, reading), style.width, 2, 2);
    if (passage.others.empty()) continue;
    text += wrapped(fmt::format("To pick another: --reading {}={}", passage.name, passage.others[0].name), style.width,
                    2, 2);
  }
  return text;
}

std::string games_lines(const Games& games, const TerminalStyle& style) {
  constexpr std::size_t most_options = 12;
  std::string text;
  for (const ChoiceUse& choice : games.uses) {
    text += painted(style, ink::bold, printable(choice_title(choice))) + '\n';
    const std::span shown(choice.options.data(), std::min(most_options, choice.options.size()));
    std::size_t width = 0;
    for (const OptionUse& use : shown) width = std::max(width, display_width(printable(use.name)));
    for (const OptionUse& use : shown)
      text += fmt::format("  {}  taken {}\n", padded(printable(use.name), width), use_text(use));
    if (shown.size() < choice.options.size())
      text +=
          "  and " + counted(choice.options.size() - shown.size(), "more option") + ", which --html and --json list\n";
    text += '\n';
  }
  for (const std::string& sentence : games_text(games)) text += wrapped(sentence, style.width);
  return text;
}

bool shows_a_range(const OddsResult& odds) {
  const auto differs = [](const auto& entry) { return entry.second.max - entry.second.min > 1e-9; };
  return std::any_of(odds.counts.begin(), odds.counts.end(), differs) ||
         std::any_of(odds.outcomes.begin(), odds.outcomes.end(), [&](const OutcomeOdds& outcome) {
           return std::any_of(outcome.values.begin(), outcome.values.end(), differs);
         });
}

}  // namespace

std::string render_terminal(const OddsResult& odds, const TerminalStyle& style) {
  const std::string setup = odds.setup.empty() ? "" : ". Set-up: " + odds.setup;
  std::string text = wrapped("Odds of " + odds.play + " in " + odds.book + setup, style.width, 0, 2) + '\n';
  for (const OutcomeOdds& outcome : odds.outcomes) text += outcome_text(outcome, odds, style);
  for (const auto& [step, bounds] : odds.counts) {
    text += "Mean runs of " + painted(style, ink::bold, printable(step)) + ": " + mean_text(bounds) + '\n';
  }
  if (odds.undecided.max > 0) {
    text +=
        "Undecided (a fault, or no end): " + with_fraction(chance_text(odds.undecided), exact_text(odds.undecided)) +
        '\n';
  }
  if (odds.games) text += games_lines(*odds.games, style);
  if (odds.samples > 0) {
    text += wrapped(sampling_text(odds), style.width);
  } else if (shows_a_range(odds)) {
    text +=
        wrapped("A range is the lowest and the highest over all the ways in which players can choose.", style.width);
  }
  if (std::ranges::any_of(odds.outcomes, [](const OutcomeOdds& outcome) { return outcome.plan.has_value(); }))
    text += wrapped(plan_key, style.width);
  text += readings_lines(odds, style);
  for (const std::string& warning : odds.warnings) text += wrapped("Warning: " + warning, style.width, 0, 2);
  if (text.ends_with("\n\n")) text.pop_back();
  return text;
}

}  // namespace ruleproof
