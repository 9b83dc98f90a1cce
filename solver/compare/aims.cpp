#include "solver/compare/aims.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solver/compare/options.h"

namespace ruleproof::compare {
namespace {

// A value beyond this counts as none. Within it, differences and weighted sums fit in 64 bits.
constexpr Value largest_worth = 1'000'000'000;

bool has_worth(Value value) { return -largest_worth <= value && value <= largest_worth; }

}  // namespace

const std::string& player_name(const typed::Book& book, Player player) {
  return book.enums[player.enumeration].values[static_cast<std::size_t>(player.value)];
}

std::vector<Goal> goals_in(const Model& model, const flow::Entry& entry) {
  std::vector<Goal> goals;
  for (std::size_t outcome = 0; outcome < entry.outcomes.size(); ++outcome) {
    for (const typed::Aim& aim : model.book.outcomes[entry.outcomes[outcome].outcome].aims)
      goals.push_back({{aim.enumeration, aim.player}, outcome, aim.high ? 1 : -1});
  }
  return goals;
}

const flow::Choice* choice_in(const Model& model, const odds::RunGraph& runs, odds::State state) {
  if (runs.graph().turn(state) != odds::DecisionGraph::Turn::choice) return nullptr;
  return std::get_if<flow::Choice>(&model.graph.nodes[runs.node_of(state)].what);
}

odds::DecisionGraph played_by(const Model& model, odds::RunGraph& runs, Player player) {
  const odds::DecisionGraph& graph = runs.graph();
  odds::DecisionGraph played;
  for (odds::State state = 0; state < graph.size(); ++state) {
    const flow::Choice* choice = choice_in(model, runs, state);
    if (choice != nullptr && choice->who_enum == player.enumeration) {
      played.add_choice(graph.edges(state), runs.reopen(state).chooser() == player.value, graph.sealed(state));
    } else {
      played.add_like(graph, state, graph.edges(state));
    }
  }
  return played;
}

std::vector<Value> worth_of(const odds::RunGraph& runs, std::size_t outcome, Value sign) {
  std::vector<Value> worth(runs.ending_count());
  for (std::size_t ending = 0; ending < worth.size(); ++ending) {
    if (const Value value = runs.outcome_at(ending, outcome); has_worth(value)) worth[ending] = sign * value;
  }
  return worth;
}

// Best play needs payoffs that are not negative, and takes never ending as the worst of them.
std::vector<double> mean_worth(const odds::Solver& solver, std::vector<Value> worth, odds::Striving aim,
                               std::span<const odds::State> starts) {
  const Value least = *std::min_element(worth.begin(), worth.end());
  for (Value& one : worth) one -= least;
  std::vector<double> means;
  means.reserve(starts.size());
  for (const odds::Figure& figure : solver.mean({std::move(worth)}, aim, starts))
    means.push_back(figure.value + static_cast<double>(least));
  return means;
}

std::vector<bool> may_lack_value(const odds::RunGraph& runs, std::size_t outcomes, const odds::Solver& solver,
                                 std::span<const odds::State> starts, bool or_no_end) {
  odds::Payoffs lacking{std::vector<Value>(runs.ending_count()), or_no_end && solver.can_go_on_for_ever() ? 1 : 0};
  bool possible = lacking.never_ending == 1;
  for (odds::State state = 0; state < runs.graph().size(); ++state) {
    if (runs.graph().turn(state) != odds::DecisionGraph::Turn::end) continue;
    const std::uint32_t ending = runs.graph().ending(state);
    for (std::size_t outcome = 0; outcome < outcomes; ++outcome) {
      if (has_worth(runs.outcome_at(ending, outcome))) continue;
      lacking.by_ending[ending] = 1;
      possible = true;
    }
  }
  std::vector<bool> found(starts.size());
  if (!possible) return found;
  const std::vector<odds::Figure> chances = solver.mean(lacking, odds::Striving::highest, starts);
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = chances[i].value > 0;
  return found;
}

int order_of_means(double a, double b) {
  const double noise = options::least_difference * std::max({1.0, std::abs(a), std::abs(b)});
  return a > b + noise ? 1 : a < b - noise ? -1 : 0;
}

std::pair<std::string, std::string> means_text(double a, double b, bool chances) {
  int digits = options::usual_digits;
  const auto text = [&](double mean) {
    if (order_of_means(mean, 0) == 0) mean = 0;
    if (chances) return fmt::format("{:.{}g}%", 100 * mean, digits);
    return fmt::format("{:.{}g}", mean, digits + static_cast<int>(std::log10(std::max(1.0, std::abs(mean)))));
  };
  while (digits < options::most_digits && order_of_means(a, b) != 0 && text(a) == text(b)) ++digits;
  return {text(a), text(b)};
}

}  // namespace ruleproof::compare
