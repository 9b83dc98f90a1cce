#include "reports/text/games_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"

namespace ruleproof {
namespace {

std::string manners_text(const Games& games) {
  std::vector<std::string> parts;
  for (const auto& [player, manner] : games.players) {
    parts.push_back(spaced(player) + (manner == "search"   ? " searched ahead"
                                      : manner == "greedy" ? " took what looked best at once"
                                                           : " chose at random"));
  }
  return parts.empty() ? "every choice was random" : listed(parts);
}

std::string first_player_text(const FirstPlayer& first) {
  const char* verdict = first.edge.min > 0   ? "That is the better seat"
                        : first.edge.max < 0 ? "That is the worse seat"
                                             : "These runs show no seat to be better";
  return fmt::format(
      "The first player to choose{} ends ahead in {:.1f}% of games and behind in {:.1f}%: an edge of {:+.1f} points "
      "({:+.1f} to {:+.1f}). {}.",
      first.name.empty() ? "" : ", " + spaced(first.name) + ",", 100 * first.ahead.value, 100 * first.behind.value,
      100 * first.edge.value, 100 * first.edge.min, 100 * first.edge.max, verdict);
}

}  // namespace

std::string sampling_text(const OddsResult& odds) {
  std::string text =
      fmt::format("Estimated from {} in which {}. Each range is a 95% confidence interval.",
                  counted(odds.samples, "run"), odds.games ? manners_text(*odds.games) : "every choice was random");
  if (odds.games && odds.games->playouts > 0) {
    text += fmt::format(" A search plays {} ahead for each choice, which is good play and may not be the best.",
                        counted(odds.games->playouts, "game"));
  }
  return text;
}

std::vector<std::string> games_text(const Games& games) {
  const auto amount = [](const Estimate& mean, const char* things) {
    return mean.max == mean.min ? fmt::format("{:g} {}", mean.value, things)
                                : fmt::format("{:.1f} {} (±{:.1f})", mean.value, things, mean.max - mean.value);
  };
  std::vector<std::string> sentences{fmt::format("On average a game has {}, {} and {}.", amount(games.turns, "turns"),
                                                 amount(games.choices, "choices"), amount(games.rolls, "rolls"))};
  if (games.first) sentences.push_back(first_player_text(*games.first));
  return sentences;
}

std::string choice_title(const ChoiceUse& choice) {
  return fmt::format(
      "{} in “{}” ({})", choice.player.empty() ? "The choice" : "The choice of " + spaced(choice.player),
      spaced(choice.step),
      choice.citation.empty() ? fmt::format("{}:{}", choice.location.file, choice.location.line) : choice.citation);
}

std::string use_text(const OptionUse& use) {
  return fmt::format("{:.1f}% of {}", 100 * static_cast<double>(use.taken) / static_cast<double>(use.offered),
                     counted(use.offered, "time"));
}

}  // namespace ruleproof
