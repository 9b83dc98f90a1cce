// Strategy iteration needs a game in which every run ends and nothing is negative, so each question is reduced to one.
// For the lowest and highest odds, an end component is one choice among its ways out and staying for ever, since the
// choosers can move freely within it. Best play and counts say below how they deal with such components.
#include "solver/odds/solver.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <variant>

#include "solver/odds/forward.h"
#include "solver/odds/matrix_game.h"
#include "solver/odds/mixed_play.h"
#include "solver/odds/strategy.h"

namespace ruleproof::odds {
namespace {

template <class Number>
struct Weighted {
  const DecisionGraph& graph;
  const Layers& layers;
  Weights<Number> weights;

  StochasticGame<Number> game(Striving aim) const {
    return {.graph = graph, .layers = layers, .weights = weights, .aim = aim};
  }
};

// What all questions about one graph share.
struct GraphShape {
  const DecisionGraph& graph;
  Layers layers;
  std::vector<std::vector<State>> end_components;
  // Empty if there are no end components.
  DecisionGraph collapsed;
  Layers collapsed_layers;

  GraphShape(const DecisionGraph& whole, Meter& meter)
      : graph(whole), layers(layers_of(whole)), end_components(odds::end_components(whole, layers, meter)) {
    if (end_components.empty()) return;
    collapsed = collapse(graph, end_components);
    collapsed_layers = layers_of(collapsed);
  }

  // Strategy iteration solves a contest only once, and finds who can stall as if each side saw the other's pick.
  bool needs_bracketing() const {
    for (State state = 0; state < graph.size(); ++state) {
      if (is_contested(graph, state) && (!end_components.empty() || layers[layers.of[state]].size() > 1)) return true;
    }
    return false;
  }
};

template <class Number>
class Reducer {
 public:
  Reducer(const GraphShape& shape, std::size_t squeezed_above, Meter& meter)
      : shape_(shape),
        squeezed_above_(squeezed_above),
        whole_{shape.graph, shape.layers, weigh<Number>(shape.graph, meter)} {
    if (!shape.end_components.empty()) {
      collapsed_.emplace(
          Weighted<Number>{shape.collapsed, shape.collapsed_layers, weigh<Number>(shape.collapsed, meter)});
    }
  }

  std::vector<Figure> mean(const Payoffs& payoffs, Striving aim, std::span<const State> starts, Meter& meter) const {
    // Every run of a collapsed graph has a payoff, so all can be raised alike until none is negative.
    Value least = std::min<Value>(payoffs.never_ending, 0);
    for (const Value payoff : payoffs.by_ending) least = std::min(least, payoff);
    StochasticGame<Number> game = (aim == Striving::best ? whole_ : ending()).game(aim);
    game.squeezed_above = squeezed_above_;
    std::vector<Number> values(game.graph.size());
    for (State state = 0; state < values.size(); ++state) {
      if (game.graph.turn(state) != DecisionGraph::Turn::end) continue;
      const std::uint32_t ending = game.graph.ending(state);
      const Value other = ending == never_ends ? payoffs.never_ending : 0;
      values[state] = Number(ending < payoffs.by_ending.size() ? payoffs.by_ending[ending] : other) - Number(least);
    }
    if (aim == Striving::best && collapsed_) settle_hopeless(game, values, meter);
    solve(std::move(game), values, meter);
    std::vector<Figure> figures;
    figures.reserve(starts.size());
    for (const State start : starts) figures.push_back(figure_of(Number(values[start] + Number(least))));
    return figures;
  }

  std::optional<std::vector<Figure>> distribution(const Grouping& grouping, State start, Meter& meter) const {
    const DecisionGraph& graph = ending().graph;
    const std::optional<std::vector<Number>> reached =
        hand_down(graph, ending().layers, ending().weights, start, meter);
    if (!reached) return std::nullopt;
    std::vector<Number> sums(grouping.groups);
    for (State state = 0; state < graph.size(); ++state) {
      if (graph.turn(state) != DecisionGraph::Turn::end || graph.ending(state) >= grouping.group_of.size()) continue;
      if (const std::uint32_t group = grouping.group_of[graph.ending(state)]; group < sums.size())
        sums[group] += (*reached)[state];
    }
    std::vector<Figure> figures;
    figures.reserve(sums.size());
    for (const Number& sum : sums) figures.push_back(figure_of(sum));
    return figures;
  }

  // Infinite if a run can be kept going round through a state with a reward. Otherwise moving inside an end component
  // is free.
  Figure highest_count(std::span<const std::uint32_t> rewards, State start, Meter& meter) const {
    for (const std::vector<State>& component : shape_.end_components) {
      if (std::any_of(component.begin(), component.end(), [&](State state) { return rewards[state] > 0; }))
        return infinity();
    }
    StochasticGame<Number> game = ending().game(Striving::highest);
    std::vector<std::uint32_t> all_rewards(rewards.begin(), rewards.end());
    all_rewards.resize(game.graph.size());
    game.rewards = all_rewards;
    return value_at(std::move(game), start, meter);
  }

  // Finite only where a run can be brought for certain to an end, or to an end component that has no reward.
  Figure lowest_count(std::span<const std::uint32_t> rewards, State start, Meter& meter) const {
    StochasticGame<Number> game = whole_.game(Striving::lowest);
    game.rewards = rewards;
    if (!collapsed_) return value_at(std::move(game), start, meter);
    const DecisionGraph& graph = shape_.graph;
    game.settled.resize(graph.size());
    for (State state = 0; state < graph.size(); ++state)
      game.settled[state] = graph.turn(state) == DecisionGraph::Turn::end;
    for (const std::vector<State>& component :
         end_components(graph, shape_.layers, meter, {rewards.begin(), rewards.end()})) {
      for (const State state : component) game.settled[state] = true;
    }
    Approach approach = certain_approach(graph, game.settled, meter);
    if (!approach.within[start]) return infinity();
    game.barred = std::move(approach.within);
    game.barred.flip();
    game.plan = std::move(approach.plan);
    return value_at(std::move(game), start, meter);
  }

 private:
  const Weighted<Number>& ending() const { return collapsed_ ? *collapsed_ : whole_; }

  static Figure infinity() { return {std::numeric_limits<double>::infinity(), is_exact<Number> ? "infinity" : ""}; }

  static Figure value_at(StochasticGame<Number> game, State start, Meter& meter) {
    std::vector<Number> values(game.graph.size());
    solve(std::move(game), values, meter);
    return figure_of(values[start]);
  }

  // Where the others can keep the raisers from any payoff, the value is 0. Elsewhere they cannot stall for ever
  // against a plan that always has some chance of one.
  static void settle_hopeless(StochasticGame<Number>& game, const std::vector<Number>& values, Meter& meter) {
    std::vector<bool> paying(values.size());
    for (State state = 0; state < values.size(); ++state) paying[state] = values[state] > 0;
    Approach approach = possible_approach(game.graph, paying, meter);
    game.settled = std::move(approach.within);
    game.settled.flip();
    game.plan = std::move(approach.plan);
  }

  const GraphShape& shape_;
  std::size_t squeezed_above_;
  Weighted<Number> whole_;
  std::optional<Weighted<Number>> collapsed_;
};

using AnyReducer = std::variant<Reducer<Real>, Reducer<Fraction>>;

}  // namespace

bool Bracket::is_settled() const {
  return most.value - least.value <= 2 * odds_options::settled_gap * std::max(least.value, 1.0);
}

Payoffs Grouping::one_for(std::size_t group) const {
  Payoffs payoffs;
  payoffs.by_ending.reserve(group_of.size());
  for (const std::uint32_t own : group_of) payoffs.by_ending.push_back(own == group ? 1 : 0);
  return payoffs;
}

struct Solver::Parts {
  Control& control;
  std::uint64_t work_limit;
  GraphShape shape;
  AnyReducer reducer;
  std::atomic<std::uint64_t> spent;

  Parts(const DecisionGraph& graph, Control& its_control, SolverOptions options, Meter meter)
      : control(its_control),
        work_limit(options.work_limit),
        shape(graph, meter),
        reducer(options.exact ? AnyReducer(std::in_place_index<1>, shape, options.squeezed_above, meter)
                              : AnyReducer(std::in_place_index<0>, shape, options.squeezed_above, meter)),
        spent(meter.spent()) {}

  template <class OddsQuestion>
  auto ask(const OddsQuestion& question) {
    Meter meter(control, work_limit - std::min(work_limit, spent.load()));
    meter.spend(shape.graph.size());
    auto answer = std::visit([&](const auto& of_its_kind) { return question(of_its_kind, meter); }, reducer);
    spent += meter.spent();
    return answer;
  }
};

Solver::Solver(const DecisionGraph& graph, Control& control, SolverOptions options)
    : parts_(std::make_unique<Parts>(graph, control, options, Meter(control, options.work_limit))) {}

Solver::~Solver() = default;

std::vector<Figure> Solver::mean(const Payoffs& payoffs, Striving aim, std::span<const State> starts) const {
  if (aim != Striving::best)
    return parts_->ask([&](const auto& reducer, Meter& meter) { return reducer.mean(payoffs, aim, starts, meter); });
  std::vector<Figure> figures;
  for (Bracket& bracket : best_play(payoffs, starts)) {
    if (!bracket.is_settled()) throw Abandoned();
    figures.push_back(std::move(bracket.least));
  }
  return figures;
}

std::vector<Bracket> Solver::best_play(const Payoffs& payoffs, std::span<const State> starts) const {
  const GraphShape& shape = parts_->shape;
  return parts_->ask([&](const auto& reducer, Meter& meter) {
    if (shape.needs_bracketing()) {
      const SolverOptions options{.exact = parts_->reducer.index() == 1, .work_limit = parts_->work_limit};
      return bracket_best_play(shape.graph, shape.layers, payoffs, starts, parts_->control, options, meter);
    }
    std::vector<Bracket> brackets;
    for (const Figure& figure : reducer.mean(payoffs, Striving::best, starts, meter))
      brackets.push_back({figure, figure});
    return brackets;
  });
}

std::optional<std::vector<Figure>> Solver::distribution(const Grouping& grouping, State start) const {
  if (parts_->shape.graph.has_choices()) return std::nullopt;
  return parts_->ask([&](const auto& reducer, Meter& meter) { return reducer.distribution(grouping, start, meter); });
}

void Solver::group_odds(const Grouping& grouping, std::span<const State> starts, const GroupReport& report) const {
  std::size_t done = 0;
  for (; done < starts.size() && starts.size() < grouping.groups; ++done) {
    const std::optional<std::vector<Figure>> chances = distribution(grouping, starts[done]);
    if (!chances) break;
    for (std::size_t group = 0; group < grouping.groups; ++group)
      report(done, group, (*chances)[group], (*chances)[group]);
  }
  for (std::size_t group = 0; group < grouping.groups && done < starts.size(); ++group) {
    const Payoffs payoffs = grouping.one_for(group);
    const std::vector<Figure> highest = mean(payoffs, Striving::highest, starts);
    const std::vector<Figure> lowest =
        parts_->shape.graph.has_choices() ? mean(payoffs, Striving::lowest, starts) : highest;
    for (std::size_t start = done; start < starts.size(); ++start) report(start, group, lowest[start], highest[start]);
  }
}

Figure Solver::count(std::span<const std::uint32_t> rewards, Striving aim, State start) const {
  return parts_->ask([&](const auto& reducer, Meter& meter) {
    return aim == Striving::highest ? reducer.highest_count(rewards, start, meter)
                                    : reducer.lowest_count(rewards, start, meter);
  });
}

std::uint64_t Solver::work() const { return parts_->spent; }

bool Solver::can_go_on_for_ever() const { return !parts_->shape.end_components.empty(); }

bool Solver::chooses_in_loops() const {
  const GraphShape& shape = parts_->shape;
  for (State state = 0; state < shape.graph.size(); ++state) {
    if (shape.graph.turn(state) == DecisionGraph::Turn::choice && shape.graph.edges(state).size() > 1 &&
        shape.layers[shape.layers.of[state]].size() > 1) {
      return true;
    }
  }
  return false;
}

}  // namespace ruleproof::odds
