// Writes balances into a book whose ranges lie just around the reference's figures, or just miss them at either end.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <random>

#include "model/typing/cells.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/reference/figures.h"

namespace ruleproof::oracle {
namespace {

constexpr double margin = 0.001;
// Beyond it the margin would be lost in the precision that the manual promises.
constexpr Value largest_outcome = 10'000;

class BalanceTrial {
 public:
  BalanceTrial(const typed::Book& book, const typed::NamedSetup& setup, Tally& tally)
      : book_(book), setup_(setup), seed_(setup.name.begin(), setup.name.end()), random_(seed_), tally_(tally) {}

  Complaints judge(const std::string& text) {
    Start start{book_.plays[below(book_.plays.size())]};
    play_ = book_.routines[start.play].name;
    Words options{"--play", play_, "--no-questions"};
    for (const AmbiguityId id : book_.ambiguities.ids()) {
      const Words& readings = book_.enums[book_.ambiguities[id].readings].values;
      const Value reading = setup_.readings[id.index].value_or(below(readings.size()));
      start.readings.push_back(reading);
      options.insert(options.end(), {"--reading", book_.ambiguities[id].name + "=" + readings[reading]});
    }
    Seen seen;
    Run run(book_, start, seen);
    graph_.add(run, run.begin(setup_.setup.cells));
    for (const OutcomeId id : book_.outcomes.ids()) {
      if (run.admitted() && (!book_.outcomes[id].play || book_.outcomes[id].play == start.play)) promise_of(id);
    }
    if (promises_.empty()) return {};
    for (const char* engine : {"explore", "fuzz"}) {
      Words with_engine = options;
      with_engine.insert(with_engine.end(), {"--engine", engine});
      judge_statuses(claim_statuses(report_of("check", {text + written_}, with_engine)), engine);
    }
    return out_;
  }

 private:
  struct Promise {
    std::string line;
    bool holds = false;
    bool of_best_play = false;
  };

  std::size_t below(std::size_t count) { return random_() % count; }

  static std::optional<Value> outcome_at(const StateGraph::State& state, OutcomeId id) {
    return state.pause == Pause::end ? state.run.outcomes[id.index] : std::nullopt;
  }

  void promise_of(OutcomeId id) {
    std::vector<Value> values;
    for (const StateGraph::State& state : graph_.states()) {
      if (const auto value = outcome_at(state, id)) values.push_back(*value);
    }
    if (values.empty() || std::ranges::max(values) > largest_outcome || std::ranges::min(values) < -largest_outcome)
      return;
    const typed::Outcome& outcome = book_.outcomes[id];
    const Type& type = book_.exprs[outcome.value].type;
    if (type.kind != TypeKind::enumeration) {
      const auto worth = [&](const auto& state) { return static_cast<double>(outcome_at(state, id).value_or(0)); };
      promise_for_each_stance(outcome.name, worth, type.kind == TypeKind::boolean, std::ranges::min(values) >= 0);
    }
    const std::vector<std::pair<std::string, std::function<bool(Value, Value)>>> comparisons{
        {"==", std::equal_to()},   {"!=", std::not_equal_to()}, {"<", std::less()},
        {"<=", std::less_equal()}, {">", std::greater()},       {">=", std::greater_equal()}};
    const auto& comparison = comparisons[below(type.kind == TypeKind::integer ? comparisons.size() : 2)];
    const Value compared = values[below(values.size())];
    const auto meets = [&](const auto& state) {
      const std::optional<Value> value = outcome_at(state, id);
      return value && comparison.second(*value, compared);
    };
    promise_for_each_stance(fmt::format("{} {} {}", outcome.name, comparison.first, show_value(book_, type, compared)),
                            meets, true, true);
  }

  void promise_for_each_stance(const std::string& measure, const Payoff& worth, bool is_chance, bool never_negative) {
    promise_around("", measure, mean_payoff(graph_, worth), is_chance);
    const std::string player(graph_.states()[below(graph_.states().size())].run.question.player);
    if (player.empty() || !never_negative) return;
    const Figure best = best_payoff(graph_, worth, player);
    promise_around(" best for " + player, measure, {best, best}, is_chance);
  }

  void promise_around(const std::string& stance, const std::string& measure, const Range& truth, bool is_chance) {
    if (!truth.lowest.settled || !truth.highest.settled) return;
    const auto bound = [&](double value) {
      return is_chance ? fmt::format("{:.4f}%", 100 * std::clamp(value, 0.0, 1.0)) : fmt::format("{:.6f}", value);
    };
    const auto promise = [&](double least, double most, bool holds) {
      if (is_chance && (least > 1 || most < 0)) return;
      const std::string name = fmt::format("weighed_{}", promises_.size());
      const std::string line = fmt::format("balance {} of {} from {}{}: {} in {}..{}", name, play_, setup_.name, stance,
                                           measure, bound(least), bound(most));
      written_ += "\n" + line;
      promises_["violation:" + name] = {line, holds, !stance.empty()};
    };
    promise(truth.lowest.value - margin, truth.highest.value + margin, true);
    promise(truth.lowest.value + margin, truth.highest.value + 1, false);
    promise(truth.lowest.value - 1, truth.highest.value - margin, false);
  }

  // Players who search may fall short of the best, as the finding says.
  void judge_statuses(const std::map<std::string, std::string>& statuses, const std::string& engine) {
    const bool estimated = engine == "fuzz";
    for (const auto& [id, promise] : promises_) {
      const std::string& status = statuses.at(id);
      const std::string kind = estimated ? "estimated balances" : promise.of_best_play ? "best play" : "balances";
      ++tally_[kind];
      ++tally_[kind + (status == "proved" || status == "refuted" ? ", settled" : ", open")];
      const bool false_proof = status == "proved" && (estimated || !promise.holds);
      const bool false_alarm = status == "refuted" && promise.holds && !(estimated && promise.of_best_play);
      if (false_proof || false_alarm) out_.push_back(fmt::format("{} calls {}: {}", engine, status, promise.line));
    }
  }

  const typed::Book& book_;
  const typed::NamedSetup& setup_;
  std::seed_seq seed_;
  std::mt19937_64 random_;
  Tally& tally_;
  std::size_t budget_ = state_budget;
  StateGraph graph_{budget_};
  std::string play_;
  std::string written_;
  // By the claim's id.
  std::map<std::string, Promise> promises_;
  Complaints out_;
};

}  // namespace

Complaints compare_balances(const std::string& text, Tally& tally) {
  std::string book = text;
  const Model model = load_with_legal_setups(book);
  return model.book.setups.empty() ? Complaints() : BalanceTrial(model.book, model.book.setups[0], tally).judge(book);
}

}  // namespace ruleproof::oracle
