#include "reports/terminal/mutation_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "model/base/words.h"
#include "reports/formats/formats.h"
#include "reports/formats/json_text.h"
#include "reports/terminal/paint.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

using Fate = MutantResult::Fate;

// There are untried edits only once a cap is reached, when there is no time or room to write out a great many.
constexpr std::size_t most_untried_listed = 1'000;

// In the order of the enum.
constexpr std::array<const char*, 5> fate_names{"caught", "survived", "no_change", "refused", "untried"};

// An example that is among those `shown` already is only named.
std::string mutant_text(const MutantResult& mutant, std::set<std::string>& shown, const TerminalStyle& style) {
  constexpr std::size_t longest = 60;
  const Location& at = mutant.location;
  const std::string before = "`" + clipped(mutant.before, longest) + "`";
  const std::string change =
      mutant.after.empty() ? before : before + " becomes `" + clipped(mutant.after, longest) + "`";
  std::string text = fmt::format("  {}:{}:{}: {}: {}\n", printable(at.file), at.line, at.column, mutant.edit, change);
  if (mutant.line != mutant.before) {
    text += "      " + painted(style, ink::faint, clipped(mutant.line, std::max(style.width, longest) - 6)) + "\n";
  }
  if (!mutant.difference.empty()) text += wrapped(mutant.difference, style.width, 6);
  if (!mutant.caught_by.empty()) text += wrapped("Caught by " + mutant.caught_by + ".", style.width, 6);
  if (!style.verbose || mutant.example.empty()) return text;
  if (!shown.insert(mutant.example).second) {
    return text + "      The " + printable(mutant.example.substr(0, mutant.example.find(" of "))) +
           " would catch this too.\n";
  }
  text += "      This example would catch it:\n        ";
  const std::string example = printable_lines(mutant.example);
  for (char letter : example.substr(0, example.find_last_not_of('\n') + 1)) {
    text += letter == '\n' ? "\n        " : std::string(1, letter);
  }
  return text + "\n";
}

// Under their citations, each in the order in which it first comes.
std::string mutants_text(const MutationResult& result, Fate fate, const std::string& heading,
                         const TerminalStyle& style) {
  std::vector<std::pair<std::string, std::string>> rules;
  std::set<std::string> shown;
  for (const MutantResult& mutant : result.mutants) {
    if (mutant.fate != fate) continue;
    auto rule = std::find_if(rules.begin(), rules.end(), [&](auto& each) { return each.first == mutant.citation; });
    if (rule == rules.end()) rule = rules.insert(rule, {mutant.citation, ""});
    rule->second += mutant_text(mutant, shown, style);
  }
  if (rules.empty()) return "";
  std::string text = painted(style, fate == Fate::survived ? ink::yellow : ink::bold, heading) + "\n\n";
  for (const auto& [citation, listing] : rules) {
    if (!citation.empty() || rules.size() > 1) {
      text +=
          painted(style, ink::bold, citation.empty() ? "Under no rule number" : "Rule " + printable(citation)) + "\n";
    }
    text += listing + "\n";
  }
  return text;
}

std::string score_text(const MutationResult& result, const TerminalStyle& style) {
  const std::size_t caught = result.count(Fate::caught);
  const std::size_t survived = result.count(Fate::survived);
  if (caught + survived == 0) return "No score: no edit was caught, or seen to change play.\n";
  // Rounded down, so that 100% means all.
  const std::string score = fmt::format("Score {}%", 100 * caught / (caught + survived));
  return fmt::format("{}: {} caught, {} unnoticed that change{} play.\n",
                     painted(style, survived == 0 ? ink::green : ink::yellow, score), counted(caught, "edit"),
                     with_commas(survived), survived == 1 ? "s" : "");
}

}  // namespace

std::string render_terminal(const MutationResult& result, const TerminalStyle& style) {
  std::string text = mutants_text(result, Fate::survived, "Edits that change play, and that nothing noticed", style);
  if (style.verbose) text += mutants_text(result, Fate::no_change, "Edits with no change found", style);
  text += score_text(result, style);

  std::vector<std::string> uncounted;
  const auto mention = [&](Fate fate, const char* what) {
    if (result.count(fate) > 0) uncounted.push_back(with_commas(result.count(fate)) + " " + what);
  };
  mention(Fate::no_change, "with no change found");
  mention(Fate::refused, "that would not load");
  mention(Fate::untried, "not tried");
  if (!uncounted.empty()) text += wrapped("Not counted: " + listed(uncounted) + ".", style.width);
  if (result.mutants.size() < result.possible) {
    text += fmt::format("This is a sample of {} from {}.\n", with_commas(result.mutants.size()),
                        counted(result.possible, "edit"));
  }
  for (const std::string& notice : result.notices) text += wrapped(notice, style.width);
  const auto has_example = [](const MutantResult& mutant) { return !mutant.example.empty(); };
  if (!style.verbose && std::any_of(result.mutants.begin(), result.mutants.end(), has_example)) {
    text += "With --verbose, unnoticed edits come with examples that would catch them.\n";
  }
  return text;
}

std::string render_json(const MutationResult& result) {
  Json json{{"format", json_format}, {"command", "mutate"}, {"book", result.book}, {"score", nullptr}};
  if (const std::optional<double> score = result.score()) json["score"] = *score;
  json["counts"]["possible"] = result.possible;
  for (std::size_t fate = 0; fate < fate_names.size(); ++fate) {
    json["counts"][fate_names.at(fate)] = result.count(static_cast<Fate>(fate));
  }
  json["notices"] = result.notices;
  Json& mutants = json["mutants"] = Json::array();
  std::size_t untried = 0;
  for (const MutantResult& mutant : result.mutants) {
    if (mutant.fate == Fate::untried && ++untried > most_untried_listed) continue;
    Json item{{"status", fate_names.at(static_cast<std::size_t>(mutant.fate))},
              {"edit", mutant.edit},
              {"before", mutant.before},
              {"after", mutant.after},
              {"citation", mutant.citation},
              {"location", location_json(mutant.location)}};
    if (!mutant.caught_by.empty()) item["caught_by"] = mutant.caught_by;
    if (!mutant.difference.empty()) item["difference"] = mutant.difference;
    if (!mutant.example.empty()) item["example"] = mutant.example;
    mutants.push_back(std::move(item));
  }
  return json_text(json);
}

}  // namespace ruleproof
