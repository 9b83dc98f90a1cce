// The solver on graphs made by hand, and on random ones against a trial of every plan.
#include "solver/odds/solver.h"

#include <gtest/gtest.h>

#include <random>

#include "solver/odds/endings.h"

namespace ruleproof::odds {
namespace {

using States = std::vector<State>;
constexpr State origin = 0;

Figure mean_of(const DecisionGraph& graph, const Payoffs& payoffs, Striving aim, bool exact = false,
               State start = origin) {
  Control control;
  return Solver(graph, control, {.exact = exact}).mean(payoffs, aim, {&start, 1})[0];
}

// A roll that takes the second edge once in 1,000.
void add_long_shot(DecisionGraph& graph, State miss, State hit) {
  const DiceGroup die{1, 1, 1};
  graph.add_roll({{&die, 1}, 1000, true}, States{miss, hit});
}

TEST(OddsSolver, WeighsSumsAndMixedPools) {
  const std::vector<DiceGroup> groups = {{2, 1, 2}, {1, 1, 6}, {1, 4, 6}, {1, 1, 0}};
  DecisionGraph hits;
  hits.add_roll({groups, 6, true}, States{1, 2, 3, 4});
  for (std::uint32_t ending = 0; ending < 4; ++ending) hits.add_end(ending);
  EXPECT_EQ(mean_of(hits, {{1}}, Striving::lowest, true).exact, "2/9");
  EXPECT_EQ(mean_of(hits, {{0, 0, 0, 1}}, Striving::lowest, true).exact, "1/18");

  const DiceGroup three{3};
  States by_total(16, 1);
  by_total[10 - 3] = 2;
  DecisionGraph sum;
  sum.add_roll({{&three, 1}, 6, false}, by_total);
  sum.add_end(0);
  sum.add_end(1);
  EXPECT_EQ(mean_of(sum, {{0, 1}}, Striving::highest, true).exact, "1/8");
}

TEST(OddsSolver, WhatIsPossibleNeverRoundsToZero) {
  DecisionGraph graph;
  const State last = 3000;
  for (State state = 0; state < last; ++state) add_long_shot(graph, last + 1, state + 1);
  graph.add_end(0);
  graph.add_end(1);
  Control control;
  const auto odds = ending_odds(graph, origin, 3, control).value_or(std::vector<Chance>(3));
  EXPECT_TRUE(different_odds(odds[0], odds[2]));
  EXPECT_LT(swing(odds[0], odds[2]), 1e-300);
  EXPECT_GT(mean_of(graph, {{1}}, Striving::lowest).value, 0);
}

TEST(OddsSolver, TellsPlansApartInALoopThatIsLeftOnceInAMillion) {
  DecisionGraph graph;
  graph.add_choice(States{1, 2});
  add_long_shot(graph, 0, 3);
  add_long_shot(graph, 0, 4);
  add_long_shot(graph, 0, 5);
  add_long_shot(graph, 0, 6);
  graph.add_end(0);
  graph.add_end(1);
  const Payoffs close{{500'000'000, 500'000'001}};
  EXPECT_NEAR(mean_of(graph, close, Striving::lowest).value, 500'000'000, 1e-3);
  EXPECT_NEAR(mean_of(graph, close, Striving::highest).value, 500'000'001, 1e-3);
}

// From the middle of a square, a walk leaves by each side as often. It is too wide to eliminate in the given order.
TEST(OddsSolver, SolvesABoardThatMixesSlowly) {
  const State side = 81;
  const State off = side * side;
  DecisionGraph graph;
  for (State state = 0; state < off; ++state) {
    graph.add_draw(States{state % side == 0 ? off : state - 1, state % side == side - 1 ? off + 1 : state + 1,
                          state < side ? off + 1 : state - side, state + side >= off ? off + 1 : state + side});
  }
  graph.add_end(0);
  graph.add_end(1);
  EXPECT_NEAR(mean_of(graph, {{1}}, Striving::lowest, false, off / 2).value, 0.25, 1e-14);
}

// No order keeps the rows of this one short. Its two ways out are mirror images, each taken once in a million steps.
TEST(OddsSolver, SolvesATangleThatIsHardlyEverLeft) {
  const State size = 4096;
  DecisionGraph graph;
  std::mt19937 random(1);
  std::vector<States> edges(size);
  for (State state = 0; state < size; state += 2) {
    const auto any = [&] { return static_cast<State>(random() % size); };
    edges[state] = {(state + 2) % size, any(), any(), any(), state == 2 ? size : state + 1};
    for (const State target : edges[state]) edges[state + 1].push_back(target ^ 1U);
  }
  edges[0] = edges[1] = {2, 3};
  for (const States& targets : edges) graph.add_draw(targets);
  add_long_shot(graph, 0, size + 2);
  add_long_shot(graph, 0, size + 3);
  graph.add_end(0);
  graph.add_end(1);
  Control control;
  const Solver solver(graph, control, {.work_limit = 50'000'000});
  EXPECT_NEAR(solver.mean({{1}}, Striving::lowest, {&origin, 1})[0].value, 0.5, 1e-14);
}

TEST(OddsSolver, GivesUpWhenTold) {
  DecisionGraph graph;
  graph.add_choice(States{0, 1});
  graph.add_end(0);
  Control control;
  control.interrupted = true;
  EXPECT_FALSE(ending_odds(graph, origin, 1, control));
}

// Small games, solved by trying every plan. Each is followed for 2^20 steps by squaring its matrix.
class SmallGame {
 public:
  static constexpr std::size_t size = 8;
  struct Worth {
    double payoff = 0;
    double unended = 0;
    double count = 0;
  };

  explicit SmallGame(unsigned seed) {
    std::mt19937 random(seed);
    for (State state = 0; state < size - 2; ++state) {
      // The first edge keeps every state reachable.
      States to = {state + 1, static_cast<State>(random() % size)};
      if (random() % 4 == 0 && state == size - 3) to[0] = random() % size;
      if (random() % 2 == 0) {
        choices_.push_back(state);
        graph.add_choice(to, random() % 2 == 0);
      } else {
        graph.add_draw(to);
      }
      rewards.push_back(random() % 3 == 0 ? 1 : 0);
    }
    graph.add_end(0);
    graph.add_end(1);
    rewards.resize(size);
    for (unsigned plan = 0; plan < 1U << choices_.size(); ++plan) worths.push_back(follow(plan));
  }

  double best() const {
    unsigned raisers = 0;
    for (std::size_t index = 0; index < choices_.size(); ++index)
      raisers |= graph.raiser(choices_[index]) ? 1U << index : 0;
    std::vector<double> assured(worths.size(), 1e9);
    for (unsigned plan = 0; plan < worths.size(); ++plan) {
      assured[plan & raisers] = std::min(assured[plan & raisers], worths[plan].payoff);
    }
    std::erase(assured, 1e9);
    return *std::max_element(assured.begin(), assured.end());
  }

  DecisionGraph graph;
  std::vector<std::uint32_t> rewards;
  std::vector<Worth> worths;

 private:
  Worth follow(unsigned plan) const {
    // The last column sums the rewards.
    double step[size + 1][size + 1] = {};
    for (State state = 0; state < size; ++state) {
      const auto edges = graph.edges(state);
      const auto choice = std::find(choices_.begin(), choices_.end(), state);
      if (choice != choices_.end()) step[state][edges[(plan >> (choice - choices_.begin())) & 1U]] = 1;
      for (const State target : edges) step[state][target] += choice == choices_.end() ? 0.5 : 0;
      if (edges.empty()) step[state][state] = 1;
      step[state][size] = rewards[state];
    }
    step[size][size] = 1;
    for (int doubling = 0; doubling < 20; ++doubling) {
      double twice[size + 1][size + 1] = {};
      for (std::size_t from = 0; from <= size; ++from) {
        for (std::size_t via = 0; via <= size; ++via) {
          for (std::size_t to = 0; to <= size && step[from][via] > 0; ++to)
            twice[from][to] += step[from][via] * step[via][to];
        }
      }
      std::copy_n(&twice[0][0], (size + 1) * (size + 1), &step[0][0]);
    }
    const double* ended = &step[0][size - 2];
    return {ended[0] + 3 * ended[1], 1 - ended[0] - ended[1], ended[2] > 2000 ? INFINITY : ended[2]};
  }

  States choices_;
};

TEST(OddsSolver, AgreesWithATrialOfEveryPlan) {
  int infinite = 0;
  int handed_down = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    const SmallGame game(seed);
    for (const bool exact : {false, true}) {
      SCOPED_TRACE(seed);
      Control control;
      const Solver solver(game.graph, control, {.exact = exact});
      const auto mean = [&](const Payoffs& payoffs, Striving aim) {
        return solver.mean(payoffs, aim, {&origin, 1})[0].value;
      };
      for (const Striving aim : {Striving::lowest, Striving::highest}) {
        const auto extreme = [&](double SmallGame::Worth::*figure) {
          const auto [low, high] = std::minmax_element(game.worths.begin(), game.worths.end(),
                                                       [&](auto& a, auto& b) { return a.*figure < b.*figure; });
          return (aim == Striving::lowest ? *low : *high).*figure;
        };
        EXPECT_NEAR(mean({{1, 3}}, aim), extreme(&SmallGame::Worth::payoff), 1e-8);
        EXPECT_NEAR(-mean({{-1, -3}}, aim == Striving::lowest ? Striving::highest : Striving::lowest),
                    extreme(&SmallGame::Worth::payoff), 1e-8);
        EXPECT_NEAR(mean({.never_ending = 1}, aim), extreme(&SmallGame::Worth::unended), 1e-8);
        const double count = solver.count(game.rewards, aim, origin).value;
        EXPECT_NEAR(std::min(count, 1e6), std::min(extreme(&SmallGame::Worth::count), 1e6), 1e-6);
        infinite += std::isinf(count) ? 1 : 0;
      }
      if (const auto chances = solver.distribution({{0, 1}, 2}, origin)) {
        EXPECT_NEAR((*chances)[0].value + 3 * (*chances)[1].value, game.worths[0].payoff, 1e-8);
        ++handed_down;
      }
      EXPECT_NEAR(mean({{1, 3}}, Striving::best), game.best(), 1e-8);
    }
  }
  EXPECT_GT(infinite, 50);
  EXPECT_GT(handed_down, 5);
}

// These games have loops that can be stalled in, and states that are worth exactly 0.
TEST(OddsSolver, BoundsThatMeetGiveWhatEquationsDo) {
  int squeezed = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const SmallGame game(seed);
    Control control;
    const Solver by_equations(game.graph, control, {.exact = true});
    const Solver by_bounds(game.graph, control, {.squeezed_above = 0});
    const States starts{0, 1, 2, 3, 4, 5};
    for (const Striving aim : {Striving::lowest, Striving::highest, Striving::best}) {
      for (const Payoffs& payoffs : {Payoffs{{1, 3}}, Payoffs{{0, 1}}, Payoffs{{1'000'000'000, 0}}}) {
        const std::vector<Figure> right = by_equations.mean(payoffs, aim, starts);
        const std::vector<Figure> found = by_bounds.mean(payoffs, aim, starts);
        for (const State start : starts) {
          const double short_by = (right[start].value - found[start].value) / std::max(right[start].value, 1.0);
          EXPECT_NEAR(short_by, 0, 1e-10);
          EXPECT_EQ(found[start].value == 0, right[start].value == 0);
          squeezed += short_by > 1e-14 ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(squeezed, 100);
}

TEST(OddsSolver, BoundsThatOnlyCreepAreGivenUp) {
  DecisionGraph graph;
  graph.add_choice(States{1, 2});
  graph.add_draw(States{0, 3, 4}, std::vector<Value>{1'000'000'000, 1, 1});
  graph.add_draw(States{0, 3, 4}, std::vector<Value>{1'000'000'000, 3, 1});
  graph.add_end(0);
  graph.add_end(1);
  Control control;
  EXPECT_NEAR(Solver(graph, control, {.squeezed_above = 0}).mean({{1}}, Striving::highest, {&origin, 1})[0].value, 0.75,
              1e-9);
}

}  // namespace
}  // namespace ruleproof::odds
