// Every figure is a least fixed point, so iteration from below finds it. That holds as it stands where never ending is
// the worst that can happen to those who raise. Where it is not, they are given the choice of stopping for what never
// ending is worth, in each state from which they can surely keep the run going.
#include "tests/oracle/reference/figures.h"

#include <array>
#include <cmath>

#include "tests/oracle/reference/matrix_value.h"

namespace ruleproof::oracle {
namespace {

using State = StateGraph::State;

// Enough for a loop that is left once in twenty tries.
constexpr int most_rounds = 1'600;

struct Game {
  // For each state: the payoff of an ending, and else a value that its own is not below.
  std::vector<double> values;
  // If empty, options are picked at random.
  std::function<bool(const Question&)> raises;
  RoutineId counted;
  double limit = INFINITY;
  // Two sides play against each other, so that it matters who sees what.
  bool has_sides = false;
};

double times_in(const std::vector<RoutineId>& begun, RoutineId step) {
  return static_cast<double>(std::count(begun.begin(), begun.end(), step));
}

// By the picks of the raiser, and then those of the others.
using Table = std::map<Values, std::map<Values, double>>;

void fill(const StateGraph& graph, const Game& game, std::size_t at, std::size_t picks, const Values& row,
          const Values& column, Table& table) {
  const State& state = graph.states()[at];
  if (picks == 0 || state.pause == Pause::fault) table[row][column] = game.values[at];
  for (std::size_t arc = 0; picks > 0 && arc < state.arcs.size(); ++arc) {
    std::array<Values, 2> longer{row, column};
    longer[game.raises(state.run.question) ? 0 : 1].push_back(static_cast<Value>(arc));
    fill(graph, game, state.arcs[arc].to, picks - 1, longer[0], longer[1], table);
  }
}

double backed_up(const StateGraph& graph, std::size_t at, const Game& game) {
  const State& state = graph.states()[at];
  if (game.has_sides && state.run.question.sealed > 1) {
    Table table;
    fill(graph, game, at, state.run.question.sealed, {}, {}, table);
    Matrix matrix;
    for (const auto& row : table) {
      matrix.emplace_back();
      for (const auto& cell : row.second) matrix.back().push_back(cell.second);
    }
    return matrix_value(matrix);
  }
  const bool by_chance = state.by_chance() || !game.raises;
  const bool raised = !by_chance && game.raises(state.run.question);
  double value = by_chance ? 0 : raised ? -INFINITY : INFINITY;
  for (const StateGraph::Arc& arc : state.arcs) {
    const double then = game.values[arc.to] + times_in(arc.begun, game.counted);
    const double chance = state.by_chance() ? arc.chance : 1 / static_cast<double>(state.arcs.size());
    value = by_chance ? value + chance * then : raised ? std::max(value, then) : std::min(value, then);
  }
  return value;
}

Figure iterate(const StateGraph& graph, Game game) {
  const auto& states = graph.states();
  double halfway = 0;
  for (int round = 0; round < most_rounds; ++round) {
    if (round == most_rounds / 2) halfway = game.values[0];
    bool moved = false;
    for (std::size_t i = states.size(); i-- > 0;) {
      const double value = states[i].arcs.empty() ? game.values[i] : std::min(backed_up(graph, i, game), game.limit);
      moved = moved || value > game.values[i] + 1e-15 * std::abs(value);
      game.values[i] = std::max(game.values[i], value);
    }
    if (!moved) return {game.values[0]};
  }
  return {game.values[0], game.values[0] == halfway, game.limit};
}

Figure highest_payoff(const StateGraph& graph, const Payoff& payoff, double never_ending) {
  const auto& states = graph.states();
  Game game{.raises = [](const Question&) { return true; }};
  for (const State& state : states) game.values.push_back(state.arcs.empty() ? payoff(state) : never_ending);
  const double least = *std::min_element(game.values.begin(), game.values.end());
  game.limit = *std::max_element(game.values.begin(), game.values.end());
  const std::vector<bool> kept = can_be_kept_going(graph);
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (!states[i].arcs.empty() && !kept[i]) game.values[i] = least;
  }
  return iterate(graph, game);
}

}  // namespace

std::vector<bool> can_be_kept_going(const StateGraph& graph) {
  const auto& states = graph.states();
  std::vector<bool> kept(states.size(), true);
  const auto stays = [&](const StateGraph::Arc& arc) -> bool { return kept[arc.to]; };
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (std::size_t i = states.size(); i-- > 0;) {
      const auto& arcs = states[i].arcs;
      if (!kept[i] || (states[i].by_chance() ? std::all_of(arcs.begin(), arcs.end(), stays)
                                             : std::any_of(arcs.begin(), arcs.end(), stays)))
        continue;
      kept[i] = false;
      shrank = true;
    }
  }
  return kept;
}

Range mean_payoff(const StateGraph& graph, const Payoff& payoff, double never_ending) {
  const Figure loss = highest_payoff(
      graph, [&](const State& state) { return -payoff(state); }, -never_ending);
  return {{-loss.value, loss.settled, -loss.limit}, highest_payoff(graph, payoff, never_ending)};
}

Figure best_payoff(const StateGraph& graph, const Payoff& payoff, const std::string& player) {
  Game game{.raises = [&](const Question& question) { return question.player == player; }, .has_sides = true};
  for (const State& state : graph.states()) game.values.push_back(state.arcs.empty() ? payoff(state) : 0);
  return iterate(graph, game);
}

Figure random_payoff(const StateGraph& graph, const Payoff& payoff) {
  Game game;
  for (const State& state : graph.states()) game.values.push_back(state.arcs.empty() ? payoff(state) : 0);
  return iterate(graph, game);
}

Range mean_count(const StateGraph& graph, RoutineId step) {
  const auto count = [&](bool highest) {
    Figure figure = iterate(
        graph, {std::vector<double>(graph.states().size()), [highest](const Question&) { return highest; }, step});
    figure.value += times_in(graph.states()[0].run.begun, step);
    return figure;
  };
  return {count(false), count(true)};
}

}  // namespace ruleproof::oracle
