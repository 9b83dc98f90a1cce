#include "solver/odds/other_readings.h"

#include <algorithm>

#include "platform/stop.h"
#include "solver/odds/question.h"

namespace ruleproof {
namespace {

// Another reading may have more states, but the odds that were asked for should not wait on it for long.
constexpr std::uint64_t growth_allowed = 4;
constexpr std::uint64_t least_budget = 200'000;

bool setup_gives_reading(const typed::Book& book, const std::string& name, AmbiguityId id) {
  const auto gives = [&](const typed::NamedSetup& setup) { return setup.name == name && setup.readings[id.index]; };
  return std::ranges::any_of(book.setups, gives) || std::ranges::any_of(book.examples, gives);
}

void work_out_reading(const Model& model, const OddsRequest& request, Control& control, ReadingOdds& reading) {
  const auto work = [&] {
    OddsResult odds = book_odds(model, request, control);
    reading.outcomes = std::move(odds.outcomes);
    reading.undecided = odds.undecided;
  };
  try {
    if (!run_stage(control, Stage::searching, work)) reading.obstacle = control.cut_short();
  } catch (const InputError& error) {
    // Without its advice, which is about the command as a whole.
    const std::string& message = error.diagnostics().front().message;
    const std::size_t cause = message.find(": ");
    reading.obstacle = message.substr(0, message.find(';')).substr(cause < message.find(';') ? cause + 2 : 0);
  }
}

}  // namespace

void add_other_readings(const Model& model, const OddsRequest& request, Control& control, OddsResult& result) {
  const typed::Book& book = model.book;
  if (book.ambiguities.empty() || !request.other_readings) return;
  const Scenario scenario = odds::scenario_for(model, request);
  OddsRequest other = request;
  other.exact = false;
  other.plan = false;
  other.counts.clear();
  other.states = std::min(request.states, std::max(least_budget, growth_allowed * result.stats.states));
  for (const AmbiguityId id : model.graph.entries[scenario.entry].ambiguities) {
    const typed::Ambiguity& ambiguity = book.ambiguities[id];
    const std::vector<std::string>& names = book.enums[ambiguity.readings].values;
    const auto used = static_cast<std::size_t>(scenario.readings[id.index]);
    if (ambiguity.is_optional_rule) {
      if (used == 0 && !given_readings(book, request.selection).contains(ambiguity.name)) {
        result.warnings.push_back("The optional rule `" + ambiguity.name + "` is off here; `-D " + ambiguity.name +
                                  "=true` turns it on.");
      }
      continue;
    }
    OpenPassage& passage = result.passages.emplace_back(
        OpenPassage{ambiguity.name, ambiguity.citation, {names[used], ambiguity.descriptions[used]}});
    if (request.selection.readings.contains(ambiguity.name) || setup_gives_reading(book, request.setup, id)) continue;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (index == used) continue;
      ReadingOdds& reading = passage.others.emplace_back(ReadingOdds{names[index], ambiguity.descriptions[index]});
      other.selection = request.selection;
      other.selection.readings[ambiguity.name] = reading.name;
      if (!result.outcomes.empty()) work_out_reading(model, other, control, reading);
    }
  }
}

}  // namespace ruleproof
