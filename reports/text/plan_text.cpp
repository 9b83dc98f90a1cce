#include "reports/text/plan_text.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

constexpr std::size_t most_options_told = 6;

std::string cut_list(std::vector<std::string> parts) {
  if (parts.size() > most_options_told + 1) {
    const std::size_t more = parts.size() - most_options_told;
    parts.resize(most_options_told);
    parts.push_back(fmt::format("so on for {} more", more));
  }
  return listed(parts);
}

}  // namespace

std::string plan_heading(const PlannedChoice& choice) {
  return fmt::format("In {}, at line {}, choosing {}", choice.step, choice.location.line, choice.question);
}

std::string plan_condition(const PlannedChoice& choice) {
  return choice.conditions.empty() ? "Always" : "When " + listed(choice.conditions);
}

std::string plan_move(const PlannedChoice& choice) {
  std::vector<std::string> parts;
  for (const PlannedOption& option : choice.options) {
    if (option.share > 0)
      parts.push_back(option.name + " " + percent_text(option.share) + (parts.empty() ? " of the time" : ""));
  }
  if (parts.size() == 1) return choice.options[0].name;
  return cut_list(parts) + (choice.varies ? ", depending on more than is listed" : ", at random");
}

std::string plan_costs(const PlannedChoice& choice, bool is_chance) {
  std::vector<std::string> parts;
  for (const PlannedOption& option : choice.options) {
    if (option.share > 0 && option.cost == 0) continue;
    const std::string cost =
        option.cost == 0 ? "nothing"
                         : fmt::format("{:.3g}{}", option.cost * (is_chance ? 100 : 1), is_chance ? " points" : "");
    parts.push_back(fmt::format("{} costs {}", option.name, cost));
  }
  return cut_list(parts);
}

std::string plan_frequency(const PlannedChoice& choice) {
  const std::string times = fmt::format("{:.3g}", choice.visits);
  return times == "1" ? "once a run" : times + " times a run";
}

}  // namespace ruleproof
