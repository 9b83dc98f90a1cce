// Holds every figure of `odds` against the reference.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

#include "model/typing/cells.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/reference/figures.h"

namespace ruleproof::oracle {
namespace {

// What the manual promises, with a little room for the reference's own rounding.
constexpr double tolerance = 2e-9;

double number_in(const Json& figure) {
  if (figure.is_number()) return figure;
  const std::string written = figure;
  const std::size_t bar = written.find('/');
  return static_cast<double>(std::stold(written) /
                             (bar == std::string::npos ? 1 : std::stold(written.substr(bar + 1))));
}

class OddsTrial {
 public:
  OddsTrial(const typed::Book& book, const typed::NamedSetup& setup, std::mt19937_64& random, Tally& tally)
      : book_(book), setup_(setup), random_(random), tally_(tally) {}

  Complaints judge(const std::string& text) {
    pick_start();
    Run run(book_, start_, seen_);
    graph_.add(run, run.begin(setup_.setup.cells));
    pick_questions();
    const bool answerable = run.admitted() && (counted_ || !outcomes_.empty());
    try {
      const Json report = report_of("odds", {text}, options_);
      if (!answerable) return {"`odds` answers what it should refuse"};
      judge_report(report);
    } catch (const NoReport& failure) {
      if (answerable || !failure.refused) throw;
    }
    return out_;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  void pick_start() {
    start_.play = book_.plays[below(book_.plays.size())];
    options_ = {"--setup", setup_.name, "--play", book_.routines[start_.play].name};
    for (const AmbiguityId id : book_.ambiguities.ids()) {
      start_.readings.push_back(setup_.readings[id.index].value_or(0));
      if (below(3) != 0) continue;
      const Words& readings = book_.enums[book_.ambiguities[id].readings].values;
      const std::size_t reading = below(readings.size());
      start_.readings.back() = static_cast<Value>(reading);
      options_.insert(options_.end(), {"--reading", book_.ambiguities[id].name + "=" + readings[reading]});
    }
  }

  void pick_questions() {
    exact_ = below(2) == 0;
    if (exact_) options_.emplace_back("--exact");
    for (const OutcomeId id : book_.outcomes.ids()) {
      if (!book_.outcomes[id].play || book_.outcomes[id].play == start_.play) outcomes_.push_back(id);
    }
    std::vector<RoutineId> begun;
    Words players;
    bool negative = false;
    for (const StateGraph::State& state : graph_.states()) {
      begun.insert(begun.end(), state.run.begun.begin(), state.run.begun.end());
      if (!state.run.question.player.empty()) players.emplace_back(state.run.question.player);
      for (const OutcomeId id : outcomes_) negative = negative || value_at(state, id) < Value{0};
    }
    if (!begun.empty()) counted_ = begun[below(begun.size())];
    if (counted_) options_.insert(options_.end(), {"--count", book_.routines[counted_].name});
    const auto has_mean = [&](OutcomeId id) { return type_of(id).kind != TypeKind::enumeration; };
    if (players.empty() || negative || std::none_of(outcomes_.begin(), outcomes_.end(), has_mean)) return;
    player_ = players[below(players.size())];
    options_.insert(options_.end(), {"--best-for", player_});
  }

  const Type& type_of(OutcomeId id) const { return book_.exprs[book_.outcomes[id].value].type; }

  static std::optional<Value> outcome_at(const StateGraph::State& state, OutcomeId id) {
    return state.pause == Pause::end ? state.run.outcomes[id.index] : std::nullopt;
  }
  static Value value_at(const StateGraph::State& state, OutcomeId id) { return outcome_at(state, id).value_or(0); }

  // Whether a choice of the player can be followed by another's, with each moving the odds.
  bool is_answered() const {
    const auto& states = graph_.states();
    std::vector<std::size_t> all(states.size());
    std::iota(all.begin(), all.end(), 0);
    const std::vector<Odds> odds = graph_.outcome_odds(all);
    const auto chooses = [&](const StateGraph::State& state, bool player) {
      const auto moves = [&](const StateGraph::Arc& arc) { return differ(odds[arc.to], odds[state.arcs[0].to]); };
      return !state.by_chance() && (state.run.question.player == player_) == player &&
             std::any_of(state.arcs.begin(), state.arcs.end(), moves);
    };
    StateGraph::Marks replies;
    for (const StateGraph::State& state : states) replies.push_back(chooses(state, false));
    replies = graph_.leading_to(replies);
    return std::any_of(all.begin(), all.end(), [&](std::size_t i) {
      return replies[i] && chooses(states[i], true) && states[i].run.question.sealed == 0;
    });
  }

  void judge_report(const Json& report) {
    ++tally_[exact_ ? "odds with --exact" : "odds without --exact"];
    for (const OutcomeId id : outcomes_) judge_outcome(id, report.at("outcomes").at(book_.outcomes[id].name));
    const Range undecided = mean_payoff(
        graph_, [](const StateGraph::State& state) { return state.pause == Pause::fault; }, 1);
    judge_range("the undecided runs", report.at("undecided"), undecided);
    if (undecided.highest.value > 0 && report.at("warnings").empty())
      out_.emplace_back("`odds` does not warn of undecided runs");
    if (!player_.empty() && is_answered() && report.at("warnings").dump().find(" see ") == std::string::npos)
      out_.emplace_back("`odds` does not say that one chooser sees what another chose");
    if (!counted_) return;
    ++tally_["odds with --count"];
    judge_range("a count", report.at("counts").at(book_.routines[counted_].name), mean_count(graph_, counted_));
  }

  void judge_outcome(OutcomeId id, const Json& given) {
    std::map<std::string, Value> values;
    double scale = 1;
    for (const StateGraph::State& state : graph_.states()) {
      if (const auto value = outcome_at(state, id)) values[show_value(book_, type_of(id), *value)] = *value;
      scale = std::max(scale, std::abs(static_cast<double>(value_at(state, id))));
    }
    const Json& chances = given.at("values");
    if (chances.size() != values.size()) out_.emplace_back("`odds` gives an outcome other values");
    for (const auto& value : values) {
      const Payoff hit = [&](const StateGraph::State& state) { return outcome_at(state, id) == value.second; };
      if (chances.contains(value.first)) judge_range("a chance", chances.at(value.first), mean_payoff(graph_, hit));
      if (!chances.contains(value.first)) out_.emplace_back("`odds` lacks a value of an outcome");
    }
    tally_["outcomes with several values"] += values.size() > 1 ? 1 : 0;
    if (type_of(id).kind == TypeKind::enumeration) return;
    const Payoff worth = [&](const StateGraph::State& state) { return static_cast<double>(value_at(state, id)); };
    judge_range("a mean", given.at("mean"), mean_payoff(graph_, worth), scale);
    if (player_.empty()) return;
    ++tally_["odds with --best-for"];
    judge_best(given, best_payoff(graph_, worth, player_), scale);
  }

  // Only picks that are made together can leave it without a fraction, or with bounds alone.
  void judge_best(Json given, Figure truth, double scale) {
    const auto is_sealed = [](const StateGraph::State& state) { return state.run.question.sealed > 0; };
    const bool may_mix = std::ranges::any_of(graph_.states(), is_sealed);
    tally_["best play with picks made together"] += may_mix ? 1 : 0;
    if (may_mix && given.contains("best_bounds")) {
      const Json& bounds = given.at("best_bounds");
      const double room = tolerance * scale;
      if (number_in(bounds.at("max")) < truth.value - room ||
          (truth.settled && number_in(bounds.at("min")) > truth.value + room))
        out_.emplace_back("`odds` has wrong bounds on the best play");
      return;
    }
    if (may_mix && !given.contains("best_exact")) given["best_exact"] = given.at("best");
    judge_figure("the best play", given, "best", truth, scale);
  }

  void judge_range(const std::string& what, const Json& given, const Range& truth, double scale = 1) {
    judge_figure(what, given, "min", truth.lowest, scale);
    judge_figure(what, given, "max", truth.highest, scale);
  }

  void judge_figure(const std::string& what, const Json& given, const std::string& key, Figure truth, double scale) {
    ++tally_["figures"];
    tally_["figures settled"] += truth.settled ? 1 : 0;
    const double other_end = truth.settled ? truth.value : truth.limit;
    const double room = tolerance * std::max(scale, std::abs(truth.value));
    for (const std::string& field : exact_ ? Words{key, key + "_exact"} : Words{key}) {
      const double number = number_in(given.at(field));
      if (number >= std::min(truth.value, other_end) - room && number <= std::max(truth.value, other_end) + room)
        continue;
      out_.push_back(fmt::format("`odds` is wrong on {}: its {} is {}, and not {}", what, field, number, truth.value));
    }
  }

  const typed::Book& book_;
  const typed::NamedSetup& setup_;
  std::mt19937_64& random_;
  Tally& tally_;
  Start start_;
  Seen seen_;
  std::size_t budget_ = state_budget;
  StateGraph graph_{budget_};
  Words options_;
  bool exact_ = false;
  std::vector<OutcomeId> outcomes_;
  RoutineId counted_;
  std::string player_;
  Complaints out_;
};

}  // namespace

Complaints compare_odds(const std::string& text, std::size_t most, Tally& tally) {
  std::string book = text;
  const Model model = load_with_legal_setups(book);
  const std::vector<typed::NamedSetup>& setups = model.book.setups;
  for (std::size_t i = 0; i < std::min(most, setups.size()); ++i) {
    // The name is a seed that differs from book to book, and stays the same while a book is reduced.
    std::seed_seq name(setups[i].name.begin(), setups[i].name.end());
    std::mt19937_64 random(name);
    Complaints out = OddsTrial(model.book, setups[i], random, tally).judge(book);
    if (!out.empty()) return out;
  }
  return {};
}

}  // namespace ruleproof::oracle
