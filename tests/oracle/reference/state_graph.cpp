#include "tests/oracle/reference/state_graph.h"

#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <numeric>

namespace ruleproof::oracle {
namespace {

using Successors = std::vector<std::vector<std::size_t>>;

Successors reversed(const Successors& graph) {
  Successors result(graph.size());
  for (std::size_t from = 0; from < graph.size(); ++from) {
    for (const std::size_t to : graph[from]) result[to].push_back(from);
  }
  return result;
}

// Marks all that is unmarked and can be reached, and lists each after all that it reached first.
void flood(const Successors& graph, std::size_t from, std::vector<bool>& marks, std::vector<std::size_t>& done) {
  if (marks[from]) return;
  marks[from] = true;
  for (const std::size_t to : graph[from]) flood(graph, to, marks, done);
  done.push_back(from);
}

// Kosaraju's algorithm.
std::vector<std::vector<std::size_t>> components(const Successors& graph) {
  std::vector<bool> marks(graph.size());
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < graph.size(); ++i) flood(graph, i, marks, order);
  marks.assign(graph.size(), false);
  const Successors back = reversed(graph);
  std::vector<std::vector<std::size_t>> result;
  for (auto root = order.rbegin(); root != order.rend(); ++root) flood(back, *root, marks, result.emplace_back());
  return result;
}

}  // namespace

bool differ(const Odds& a, const Odds& b) {
  const auto apart = [](double x, double y) { return std::abs(x - y) > 1e-9 || (x == 0) != (y == 0); };
  return !std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](const auto& x, const auto& y) {
    return x.first == y.first && !apart(x.second.lowest, y.second.lowest) && !apart(x.second.highest, y.second.highest);
  });
}

std::map<Value, double> dice_totals(const Question& question) {
  if (!question.totals.empty()) return question.totals;
  std::map<Value, double> totals{{0, 1}};
  for (const Values& die : question.dice) {
    std::map<Value, double> next;
    for (const auto& [total, chance] : totals) {
      for (const Value face : die) next[total + face] += chance / static_cast<double>(die.size());
    }
    totals = std::move(next);
  }
  return totals;
}

bool StateGraph::State::by_chance() const { return pause == Pause::roll || run.question.by == Question::By::chance; }
bool StateGraph::State::like_a_roll() const { return by_chance() || run.question.by == Question::By::outside; }

std::size_t StateGraph::intern(const Run& run, Pause pause) {
  Values key = pause == Pause::fault ? Values() : run.key();
  key.push_back(static_cast<Value>(pause));
  const auto [entry, fresh] = numbers_.try_emplace(std::move(key), states_.size());
  if (fresh) {
    if (budget_ == 0) throw TooLarge{};
    --budget_;
    states_.push_back({run, pause, {}});
  }
  return entry->second;
}

std::size_t StateGraph::add(const Run& run, Pause pause) {
  std::size_t next = states_.size();
  const std::size_t number = intern(run, pause);
  for (; next < states_.size(); ++next) states_[next].arcs = expand(states_[next]);
  return number;
}

bool StateGraph::has_left_order(const State& state) const {
  return state.pause == Pause::order_left && state.run.depth() + 1 == order_depth_;
}

std::vector<StateGraph::Arc> StateGraph::expand(const State& state) {
  std::vector<Arc> arcs;
  const auto follow = [&](double chance, const auto& move) {
    Run run = state.run;
    run.begun.clear();
    const Pause pause = move(run);
    arcs.push_back({intern(run, pause), chance, run.begun});
  };
  if (state.pause == Pause::roll) {
    for (const auto& total : dice_totals(state.run.question)) {
      follow(total.second, [&](Run& run) { return run.roll(total.first); });
    }
  } else if (state.pause == Pause::choice) {
    const Question& question = state.run.question;
    std::vector<Values> options = question.cards.empty() ? question.options : question.cards;
    const bool same_order = question.among_triggers == order_among_ && (!order_among_ || question.opens_unstated_order);
    if (state.run.depth() == order_depth_ && !order_.empty() && same_order) {
      // A trigger that has joined since comes last.
      const auto next = std::ranges::find_first_of(order_, options);
      options = {next == order_.end() ? options[0] : *next};
    }
    for (const Values& option : options) {
      follow(1 / static_cast<double>(options.size()), [&](Run& run) { return run.choose(option); });
    }
  } else if (state.pause < Pause::end && !has_left_order(state)) {
    follow(1, [](Run& run) { return run.proceed(); });
  }
  return arcs;
}

std::size_t StateGraph::fingerprint() const {
  std::size_t hash = 0;
  const auto add = [&](const auto&... parts) { (boost::hash_combine(hash, parts), ...); };
  for (const State& state : states_) {
    const Question& question = state.run.question;
    add(state.pause, state.run.cells(), question.options, question.cards, question.dice, question.totals,
        question.chooser, state.run.outcomes);
    for (const Arc& arc : state.arcs) add(arc.to);
  }
  return hash;
}

bool StateGraph::can_end() const {
  return std::any_of(states_.begin(), states_.end(), [](const State& state) { return state.arcs.empty(); });
}

bool StateGraph::has_fault() const { return numbers_.contains({static_cast<Value>(Pause::fault)}); }

StateGraph::Marks StateGraph::leading_to(Marks targets) const {
  for (bool grew = true; grew;) {
    grew = false;
    for (std::size_t i = states_.size(); i-- > 0;) {
      for (const Arc& arc : states_[i].arcs) {
        if (targets[arc.to] && !targets[i]) targets[i] = grew = true;
      }
    }
  }
  return targets;
}

bool StateGraph::endless() const {
  Marks ends;
  for (const State& state : states_) ends.push_back(state.arcs.empty());
  return has(leading_to(ends), false);
}

// Splits the states by their cells, and then by where they can go, until nothing splits.
std::vector<std::size_t> StateGraph::classes() const {
  std::vector<std::size_t> numbers(states_.size());
  for (std::size_t before = 0;;) {
    std::map<Values, std::size_t> distinct;
    std::vector<std::size_t> next;
    for (const State& state : states_) {
      std::set<Value> after;
      for (const Arc& arc : state.arcs) after.insert(static_cast<Value>(numbers[arc.to]));
      Values key = state.run.cells();
      key.push_back(state.like_a_roll());
      key.insert(key.end(), after.begin(), after.end());
      key.push_back(static_cast<Value>(numbers[next.size()]));
      next.push_back(distinct.try_emplace(key, distinct.size()).first->second);
    }
    if (distinct.size() == before) return numbers;
    before = distinct.size();
    numbers = next;
  }
}

bool StateGraph::stalls(bool coarse) const {
  std::vector<std::size_t> number(states_.size());
  std::iota(number.begin(), number.end(), 0);
  if (coarse) number = classes();
  Successors graph(states_.size());
  Marks rolls(states_.size());
  for (std::size_t i = 0; i < states_.size(); ++i) {
    rolls[number[i]] = states_[i].like_a_roll();
    for (const Arc& arc : states_[i].arcs) graph[number[i]].push_back(number[arc.to]);
  }
  for (const auto& component : components(graph)) {
    const std::set<std::size_t> inside(component.begin(), component.end());
    bool loops = false;
    bool choice_leaves = false;
    bool roll_leaves = false;
    for (const std::size_t from : component) {
      for (const std::size_t to : graph[from])
        (inside.contains(to) ? loops : rolls[from] ? roll_leaves : choice_leaves) = true;
    }
    if (loops && choice_leaves && !roll_leaves) return true;
  }
  return false;
}

Ids StateGraph::broken_whenevers() const {
  struct Instance {
    bool lasting = false;
    std::vector<std::size_t> premises;
    Marks goals;
  };
  std::map<std::pair<std::string, Values>, Instance> instances;
  for (std::size_t i = 0; i < states_.size(); ++i) {
    for (const Signal& signal : states_[i].run.signals) {
      Instance& instance = instances[{signal.id, signal.args}];
      instance.lasting = signal.lasting;
      instance.goals.resize(states_.size());
      instance.goals[i] = signal.goal;
      if (signal.premise) instance.premises.push_back(i);
    }
  }
  Ids broken;
  for (auto& [name, instance] : instances) {
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (states_[i].pause == Pause::fault) instance.goals[i] = true;
    }
    const Marks hopeful = leading_to(instance.goals);
    Marks visited = instance.goals;
    for (std::vector<std::size_t> waiting = instance.premises; !waiting.empty();) {
      const std::size_t state = waiting.back();
      waiting.pop_back();
      if (visited[state]) continue;
      visited[state] = true;
      if (!hopeful[state]) broken.insert(name.first);
      if (!instance.lasting) continue;
      for (const Arc& arc : states_[state].arcs) waiting.push_back(arc.to);
    }
  }
  return broken;
}

// Both the lowest and the highest chance are least fixed points, so iteration from zero finds them, and what is zero
// stays exactly so. It goes on until no digit changes.
std::vector<double> StateGraph::chance_of(const Marks& targets, bool highest) const {
  std::vector<double> chances(targets.begin(), targets.end());
  for (std::size_t rounds = 0, changes = 1; changes > 0; ++rounds) {
    if (rounds * states_.size() > 5'000'000) throw TooLarge{};
    changes = 0;
    for (std::size_t i = states_.size(); i-- > 0;) {
      const State& state = states_[i];
      if (state.arcs.empty()) continue;
      double chance = state.by_chance() ? 0 : chances[state.arcs[0].to];
      for (const Arc& arc : state.arcs) {
        const double then = chances[arc.to];
        chance = state.by_chance() ? chance + arc.chance * then
                 : highest         ? std::max(chance, then)
                                   : std::min(chance, then);
      }
      chance = std::min(chance, 1.0);
      if (chance != chances[i]) ++changes;
      chances[i] = chance;
    }
  }
  return chances;
}

std::vector<Odds> StateGraph::odds(const std::vector<std::size_t>& starts, const Results& results) const {
  std::map<Values, Marks> targets;
  for (std::size_t i = 0; i < states_.size(); ++i) {
    for (const Values& result : results(states_[i]))
      targets.try_emplace(result, states_.size()).first->second[i] = true;
  }
  std::vector<Odds> odds(starts.size());
  for (const auto& [result, marks] : targets) {
    const std::vector<double> lowest = chance_of(marks, false);
    const std::vector<double> highest = chance_of(marks, true);
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (highest[starts[i]] > 0) odds[i][result] = {lowest[starts[i]], highest[starts[i]]};
    }
  }
  return odds;
}

std::vector<Odds> StateGraph::outcome_odds(const std::vector<std::size_t>& starts) const {
  return odds(starts, [](const State& state) {
    std::vector<Values> results;
    for (std::size_t i = 0; state.pause == Pause::end && i < state.run.outcomes.size(); ++i) {
      if (const auto& value = state.run.outcomes[i]) results.push_back({static_cast<Value>(i), *value});
    }
    return results;
  });
}

bool StateGraph::order_matters(const State& first_pick, bool cells_only) const {
  std::vector<Values> order = first_pick.run.question.options;
  if (order.size() < 2) return false;
  std::sort(order.begin(), order.end());
  std::vector<Odds> all;
  do {
    StateGraph fixed(budget_);
    fixed.order_depth_ = first_pick.run.depth();
    fixed.order_ = order;
    fixed.order_among_ = first_pick.run.question.among_triggers;
    const std::size_t start = fixed.add(first_pick.run, first_pick.pause);
    all.push_back(fixed.odds({start}, [&](const State& state) {
      if (!fixed.has_left_order(state)) return std::vector<Values>();
      return std::vector<Values>{cells_only ? state.run.cells() : state.run.key()};
    })[0]);
    if (differ(all.front(), all.back())) return true;
  } while (std::next_permutation(order.begin(), order.end()));
  return false;
}

Ids StateGraph::orders_that_matter(bool cells_only) const {
  Ids ids;
  for (const State& state : states_) {
    if (state.pause != Pause::choice || !state.run.question.opens_unstated_order) continue;
    const std::string id = make_id({"order-matters", state.run.place()});
    if (!ids.contains(id) && order_matters(state, cells_only)) ids.insert(id);
  }
  return ids;
}

}  // namespace ruleproof::oracle
