#include "reports/text/odds_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "model/base/words.h"

namespace ruleproof {
namespace {

constexpr double least_change = 1e-9;

std::string name_in_quotes(const std::string& name) { return "“" + spaced(name) + "”"; }

std::string players_text(const std::vector<std::string>& players) { return spaced(listed(players)); }

bool is_yes_or_no(const OutcomeOdds& outcome) {
  return std::ranges::all_of(outcome.values,
                             [](const auto& value) { return value.first == "true" || value.first == "false"; });
}

Bounds chance_of(const OutcomeOdds& outcome, const std::string& value) {
  const auto found = std::ranges::find_if(outcome.values, [&](const auto& one) { return one.first == value; });
  return found == outcome.values.end() ? Bounds() : found->second;
}

// "the chance that “losses” is 2", "the chance of “attacker wins”"
std::string chance_words(const OutcomeOdds& outcome, const std::string& value) {
  if (value == "true") return "the chance of " + name_in_quotes(outcome.plain_name());
  return fmt::format("the chance that {} is {}", name_in_quotes(outcome.plain_name()), spaced(value));
}

// "better for red", or where nobody wants that, "worse for blue". Nothing if the outcome has no aims.
std::string for_whom(const OutcomeOdds& outcome, bool high, const char* good, const char* bad) {
  const std::vector<std::string>& glad = high ? outcome.wanted_by : outcome.unwanted_by;
  const std::vector<std::string>& sorry = high ? outcome.unwanted_by : outcome.wanted_by;
  if (!glad.empty()) return good + players_text(glad);
  return sorry.empty() ? "" : bad + players_text(sorry);
}

// 1 or -1 if the first is above or below the second however the players choose, and else 0.
int order_of(const Bounds& a, const Bounds& b) {
  return a.min > b.max + least_change ? 1 : a.max < b.min - least_change ? -1 : 0;
}

std::string undecided_race(const OutcomeOdds& outcome, bool sampled) {
  const bool varies = std::ranges::any_of(
      outcome.values, [](const auto& value) { return value.second.max - value.second.min > least_change; });
  if (!varies) return "The odds are even";
  return sampled ? "It is too close to call from these runs" : "Who is favoured depends on how the players choose";
}

// Between two results, the likelier favours whoever wants it. Among more numbers there is no line between winning and
// losing, so only one at an end of the scale that is likelier than not says who is favoured.
std::string leaning(const OutcomeOdds& outcome, std::size_t likeliest, bool sampled) {
  const auto& [value, chance] = outcome.values[likeliest];
  const bool two = is_yes_or_no(outcome) || outcome.values.size() == 2;
  const Bounds rival = outcome.values.size() == 2 ? outcome.values[1 - likeliest].second : Bounds();
  if (two && order_of(chance, rival) <= 0) return undecided_race(outcome, sampled);
  const bool high = is_yes_or_no(outcome) ? value == "true" : likeliest + 1 == outcome.values.size();
  const bool decides = is_yes_or_no(outcome) || (outcome.mean && outcome.values.size() > 1 &&
                                                 (two || (chance.min > 0.5 && (high || likeliest == 0))));
  if (std::string whom = decides ? for_whom(outcome, high, "This favours ", "The odds are against ") : "";
      !whom.empty())
    return whom;
  if (is_yes_or_no(outcome)) return high ? "It is likelier than not" : "It is less likely than not";
  const bool leads = std::ranges::all_of(outcome.values, [&, own = &chance](const auto& other) {
    return &other.second == own || order_of(*own, other.second) > 0;
  });
  return leads ? "The likeliest result is " + name_in_quotes(value) : "";
}

double shift_of(const Bounds& a, const Bounds& b, bool sampled) {
  if (sampled && order_of(a, b) == 0) return 0;
  return std::max(std::abs(a.min - b.min), std::abs(a.max - b.max));
}

// The value whose chance differs most, the later of equals; or none.
std::optional<std::string> most_moved(const OutcomeOdds& used, const OutcomeOdds& other, bool sampled) {
  std::optional<std::string> moved;
  double widest = 2 * least_change;
  for (const OutcomeOdds* side : {&other, &used}) {
    for (const auto& entry : side->values) {
      const double shift = shift_of(chance_of(used, entry.first), chance_of(other, entry.first), sampled);
      if (shift < widest - least_change) continue;
      widest = std::max(widest, shift);
      moved = entry.first;
    }
  }
  if (moved == "false" && shift_of(chance_of(used, "true"), chance_of(other, "true"), sampled) > least_change)
    return "true";
  return moved;
}

// Only where the lowest and the highest mean do not move in opposite ways.
std::string gain_text(const OutcomeOdds& used, const OutcomeOdds& other) {
  if (!used.mean || !other.mean) return "";
  const double low = other.mean->min - used.mean->min;
  const double high = other.mean->max - used.mean->max;
  const bool up = std::max(low, high) > least_change;
  if (up == (std::min(low, high) < -least_change)) return "";
  return for_whom(used, up, ", which is better for ", ", which is worse for ");
}

std::string described(const ReadingOdds& reading) {
  std::string words = reading.description;
  if (words.ends_with('.')) words.pop_back();
  return name_in_quotes(reading.name) + (words.empty() ? "" : " (" + words + ")");
}

}  // namespace

std::string favour_text(const OutcomeOdds& outcome, bool sampled) {
  if (outcome.values.empty()) return "";
  const auto likeliest = std::ranges::max_element(
      outcome.values, {}, [](const auto& value) { return value.second.min + value.second.max; });
  const std::string verdict = leaning(outcome, static_cast<std::size_t>(likeliest - outcome.values.begin()), sampled);
  const std::string value = is_yes_or_no(outcome) ? "true" : likeliest->first;
  if (verdict.empty()) return "";
  if (verdict.ends_with(name_in_quotes(value))) return verdict + ", at " + chance_text(likeliest->second) + ".";
  return fmt::format("{}: {} is {}.", verdict, chance_words(outcome, value), chance_text(chance_of(outcome, value)));
}

std::string passage_text(const OpenPassage& passage) {
  const std::string name = name_in_quotes(passage.name);
  const std::string which = passage.citation.empty() ? "The passage " + name : passage.citation + " (" + name + ")";
  if (passage.others.empty()) return fmt::format("{} is read as {}, as you asked.", which, described(passage.used));
  return fmt::format("{} is open: it can be read in {} ways. These odds read it as {}.", which,
                     passage.others.size() + 1, described(passage.used));
}

std::vector<std::size_t> moved_outcomes(const OddsResult& odds, const ReadingOdds& reading) {
  std::vector<std::size_t> moved;
  for (std::size_t at = 0; at < reading.outcomes.size(); ++at) {
    if (most_moved(odds.outcomes[at], reading.outcomes[at], odds.samples > 0)) moved.push_back(at);
  }
  return moved;
}

std::string other_reading_text(const OddsResult& odds, const ReadingOdds& reading) {
  const std::string opening = "Read as " + described(reading) + ", ";
  if (reading.outcomes.empty())
    return opening + "the odds were not worked out" + (reading.obstacle.empty() ? "." : ": " + reading.obstacle + ".");
  std::vector<std::string> changes;
  for (std::size_t at = 0; at < reading.outcomes.size(); ++at) {
    const OutcomeOdds& used = odds.outcomes[at];
    const OutcomeOdds& other = reading.outcomes[at];
    if (const std::optional<std::string> value = most_moved(used, other, odds.samples > 0)) {
      changes.push_back(fmt::format("{} is {} in place of {}{}", chance_words(used, *value),
                                    chance_text(chance_of(other, *value)), chance_text(chance_of(used, *value)),
                                    gain_text(used, other)));
    }
  }
  if (changes.empty())
    return opening + (odds.samples > 0 ? "these runs show no difference." : "the odds from this set-up are the same.");
  const bool loses_runs = shift_of(odds.undecided, reading.undecided, odds.samples > 0) > least_change;
  return opening + joined(changes, "; and ") + "." +
         (loses_runs ? " " + chance_text(reading.undecided) + " of runs are then undecided." : "");
}

Comparison readings_side_by_side(const OddsResult& odds, const OpenPassage& passage, std::size_t outcome) {
  std::vector<std::pair<const ReadingOdds*, const OutcomeOdds*>> all{{&passage.used, &odds.outcomes[outcome]}};
  for (const ReadingOdds& reading : passage.others) {
    if (!reading.outcomes.empty()) all.emplace_back(&reading, &reading.outcomes[outcome]);
  }
  std::vector<std::string> values;
  for (const auto& column : all) {
    for (const auto& entry : column.second->values) {
      if (std::ranges::count(values, entry.first) == 0) values.push_back(entry.first);
    }
  }
  if (odds.outcomes[outcome].mean) {
    std::ranges::stable_sort(values, {}, [](const std::string& value) {
      return value == "true" ? 1 : std::strtoll(value.c_str(), nullptr, 10);
    });
  }
  Comparison comparison{.outcome = odds.outcomes[outcome].name, .english_outcome = odds.outcomes[outcome].english};
  for (const auto& [reading, figures] : all) {
    OddsColumn& column = comparison.columns.emplace_back(OddsColumn{reading->name, reading->description});
    for (const std::string& value : values) column.values.emplace_back(value, chance_of(*figures, value));
  }
  return comparison;
}

}  // namespace ruleproof
