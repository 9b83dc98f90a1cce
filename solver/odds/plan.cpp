// The situations of one choice are split, as a decision tree is grown, by whichever test best parts those with
// different best moves, counting each by its visits. A line says what holds of all its situations, so a poor split
// makes a plan longer or vaguer, and never wrong.
#include "solver/odds/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "model/base/words.h"
#include "solver/odds/situations.h"

namespace ruleproof::odds {
namespace {

struct Situation {
  BestMove move;
  std::vector<std::string> options;
  // By the sights of its choice that vary.
  std::vector<Value> seen;
  // The same for those in which best play does the same.
  std::size_t answer = 0;
};
using Line = std::vector<const Situation*>;

struct Split {
  double gain = 0;
  std::size_t sight = 0;
  Value value = 0;
};

bool is_ordered(const Sight& sight) {
  return sight.type.kind == TypeKind::integer || sight.type.kind == TypeKind::unknown;
}

class Planner {
 public:
  Planner(Situations& words, const std::vector<BestMove>& moves, Meter& meter) : words_(words), meter_(meter) {
    sights_ = words.sights(moves[0].state);
    std::vector<bool> varies(sights_.size());
    const std::span<const Value> slots = words.slots(moves[0].state);
    const std::vector<Value> first(slots.begin(), slots.end());
    for (const BestMove& move : moves) {
      const std::span<const Value> now = words.slots(move.state);
      meter.spend(sights_.size());
      for (std::size_t i = 0; i < sights_.size(); ++i)
        varies[i] = varies[i] || sights_[i].value_in(now) != sights_[i].value_in(first);
    }
    std::vector<Sight> all = std::exchange(sights_, {});
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (varies[i]) sights_.push_back(std::move(all[i]));
    }
    if (!meter.fits(moves.size() * sights_.size())) meter.out_of_memory();
    for (const BestMove& move : moves) add(move);
  }

  void add_lines(std::vector<PlannedChoice>& plan) {
    std::vector<std::pair<Line, Split>> lines(1);
    for (const Situation& situation : situations_) lines[0].first.push_back(&situation);
    lines[0].second = best_split(lines[0].first);
    std::vector<std::vector<std::size_t>> tested(1);
    while (lines.size() < odds_options::most_lines_of_a_choice) {
      const auto widest = std::ranges::max_element(lines, {}, [](const auto& line) { return line.second.gain; });
      const Split split = widest->second;
      if (split.gain <= 0) break;
      std::array<Line, 2> parts;
      for (const Situation* one : widest->first) parts[passes(*one, split) ? 0 : 1].push_back(one);
      const auto place = widest - lines.begin();
      std::vector<std::size_t>& tests = tested[static_cast<std::size_t>(place)];
      if (std::ranges::count(tests, split.sight) == 0) tests.push_back(split.sight);
      tested.insert(tested.begin() + place, std::vector(tests));
      *widest = {parts[1], best_split(parts[1])};
      lines.insert(widest, {parts[0], best_split(parts[0])});
    }
    for (std::size_t line = 0; line < lines.size(); ++line) plan.push_back(told(lines[line].first, tested[line]));
  }

 private:
  void add(const BestMove& move) {
    Situation& situation = situations_.emplace_back(Situation{move, words_.options(move.state)});
    const std::span<const Value> slots = words_.slots(move.state);
    for (const Sight& sight : sights_) situation.seen.push_back(sight.value_in(slots));
    std::string answer;
    for (std::size_t option = 0; option < move.shares.size(); ++option) {
      if (move.shares[option] > 0) answer += fmt::format("{} {:.4f},", situation.options[option], move.shares[option]);
    }
    situation.answer = answers_.try_emplace(answer, answers_.size()).first->second;
  }

  bool passes(const Situation& situation, const Split& split) const {
    const Value value = situation.seen[split.sight];
    return is_ordered(sights_[split.sight]) ? value <= split.value : value == split.value;
  }

  static bool is_uniform(const Line& line) {
    return std::ranges::all_of(line, [&](const Situation* one) { return one->answer == line[0]->answer; });
  }

  // By Gini's measure.
  Split best_split(const Line& line) const {
    Split best;
    if (is_uniform(line)) return best;
    using Visits = std::map<std::size_t, double>;
    const auto purity = [](const Visits& visits) {
      double sum = 0;
      double squares = 0;
      for (const auto& entry : visits) {
        sum += entry.second;
        squares += entry.second * entry.second;
      }
      return sum > 0 ? squares / sum : 0;
    };
    Visits all;
    for (const Situation* one : line) all[one->answer] += one->move.visits;
    for (std::size_t sight = 0; sight < sights_.size(); ++sight) {
      std::map<Value, Visits> by_value;
      for (const Situation* one : line) by_value[one->seen[sight]][one->answer] += one->move.visits;
      meter_.spend(line.size() + by_value.size() * all.size());
      if (by_value.size() == 1) continue;
      if (is_ordered(sights_[sight])) by_value.erase(std::prev(by_value.end()));
      Visits passing;
      for (const auto& [value, visits] : by_value) {
        if (!is_ordered(sights_[sight])) passing.clear();
        for (const auto& [answer, times] : visits) passing[answer] += times;
        Visits rest = all;
        for (const auto& [answer, times] : passing) rest[answer] = std::max(rest[answer] - times, 0.0);
        // A split that parts nothing may still lead to one that does.
        const double gain = std::max(purity(passing) + purity(rest) - purity(all), std::numeric_limits<double>::min());
        if (gain > best.gain) best = {gain, sight, value};
      }
    }
    return best;
  }

  std::string condition(const Line& line, std::size_t index) const {
    const Sight& sight = sights_[index];
    std::set<Value> here;
    std::set<Value> anywhere;
    for (const Situation* one : line) here.insert(one->seen[index]);
    for (const Situation& one : situations_) anywhere.insert(one.seen[index]);
    if (sight.type.kind == TypeKind::boolean)
      return here.contains(1) ? sight.name : sight.denial.empty() ? "not " + sight.name : sight.denial;
    const Value least = *here.begin();
    const Value most = *here.rbegin();
    if (is_ordered(sight) && least < most) {
      return sight.name + (least == *anywhere.begin()   ? fmt::format(" is at most {}", most)
                           : most == *anywhere.rbegin() ? fmt::format(" is at least {}", least)
                                                        : fmt::format(" is {} to {}", least, most));
    }
    const bool denied = 2 * here.size() > anywhere.size() + 1;
    std::vector<std::string> values;
    for (const Value value : anywhere) {
      if (here.contains(value) != denied) values.push_back(words_.shown(sight.type, value));
    }
    return fmt::format("{} is {}{}", sight.name, denied ? "not " : "", listed(values, "or"));
  }

  PlannedChoice told(const Line& line, const std::vector<std::size_t>& tested) const {
    PlannedChoice choice = words_.heading(line[0]->move.state);
    for (const std::size_t sight : tested) choice.conditions.push_back(condition(line, sight));
    choice.varies = !is_uniform(line);
    std::map<std::string, std::size_t> positions;
    std::vector<double> offered;
    for (const Situation* one : line) {
      choice.visits += one->move.visits;
      for (std::size_t option = 0; option < one->options.size(); ++option) {
        const auto [known, is_new] = positions.try_emplace(one->options[option], offered.size());
        if (is_new) choice.options.push_back({one->options[option]});
        offered.resize(choice.options.size());
        offered[known->second] += one->move.visits;
        choice.options[known->second].share += one->move.visits * one->move.shares[option];
        choice.options[known->second].cost += one->move.visits * one->move.costs[option];
      }
    }
    for (std::size_t option = 0; option < offered.size(); ++option) {
      choice.options[option].share /= choice.visits;
      choice.options[option].cost /= offered[option];
    }
    std::ranges::stable_sort(choice.options, {},
                             [](const PlannedOption& option) { return std::pair(-option.share, option.cost); });
    return choice;
  }

  Situations& words_;
  Meter& meter_;
  std::vector<Sight> sights_;
  std::vector<Situation> situations_;
  std::map<std::string, std::size_t> answers_;
};

}  // namespace

std::vector<PlannedChoice> plan_of(const OddsQuestion& question, RunGraph& runs, const std::vector<Real>& values,
                                   State start, Control& control) {
  Meter meter(control, UINT64_MAX);
  std::vector<BestMove> moves = best_moves(runs.graph(), values, start, meter);
  std::erase_if(moves, [](const BestMove& move) { return move.visits == 0; });
  std::map<flow::NodeId, std::vector<BestMove>> by_node;
  for (BestMove& move : moves) by_node[runs.node_of(move.state)].push_back(std::move(move));
  Situations words(question, runs);
  std::vector<PlannedChoice> plan;
  for (const auto& entry : by_node) Planner(words, entry.second, meter).add_lines(plan);
  return plan;
}

}  // namespace ruleproof::odds
