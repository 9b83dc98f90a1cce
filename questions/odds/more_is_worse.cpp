// The exact odds from each set-up are set beside those from the set-ups that have one less of something. For each such
// increase and each outcome, the rises and the falls are counted; the question is about the few that go against the
// rest.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "questions/asking/trial.h"
#include "questions/odds/neighbours.h"
#include "questions/odds/tour.h"
#include "solver/odds/endings.h"
#include "solver/odds/question.h"

namespace ruleproof::questions {
namespace {

// "Nearly everywhere": so many moves one way for each the other way.
constexpr std::size_t rule_to_exception = 4;

// A number that sums up an outcome: its mean, or the chance of one value of an enum.
struct Gauge {
  std::size_t outcome = 0;
  std::optional<Value> value;
  // With one, it is taken under that player's best play. Without, it is the lowest and the highest over all choices.
  std::optional<compare::Goal> goal;
};

// The values in the middle of an enum, such as a draw, are expected to rise and then fall.
std::vector<Gauge> gauges_of(const Model& model, const flow::Entry& entry) {
  const std::vector<compare::Goal> goals = compare::goals_in(model, entry);
  std::vector<Gauge> gauges;
  for (std::size_t outcome = 0; outcome < entry.outcomes.size(); ++outcome) {
    const Type& type = odds::type_of(model, entry.outcomes[outcome].outcome);
    const std::size_t before = gauges.size();
    for (const compare::Goal& goal : goals) {
      if (goal.outcome == outcome) gauges.push_back({outcome, {}, goal});
    }
    if (type.kind == TypeKind::enumeration) {
      gauges.insert(gauges.end(), {{outcome, type.range.lo}, {outcome, type.range.hi}});
    } else if (type.kind != TypeKind::unit && gauges.size() == before) {
      gauges.push_back({outcome});
    }
  }
  return gauges;
}

struct Solved {
  Setup setup;
  std::size_t units = 0;
  // By gauge.
  std::vector<odds::Chance> means;
};

struct Move {
  const Solved* less;
  const Solved* more;
  Value value;
};

// What an increase does to a gauge.
struct Trend {
  const Increase* increase;
  std::size_t gauge;
  bool rises;
  std::size_t usual;
  std::vector<Move> exceptions;
};

class Trends {
 public:
  Trends(const Asking& asking, const Scenario& scenario)
      : asking_(asking),
        model_(asking.model),
        scenario_(scenario),
        entry_(model_.graph.entries[scenario.entry]),
        gauges_(gauges_of(model_, entry_)),
        neighbours_(model_, entry_) {}

  // The subjects that have been asked about are passed over, and added to.
  void ask(Tour& tour, std::set<std::string>& asked, std::vector<Finding>& questions) {
    if (!neighbours_.any()) return;
    const Extent extent = tour.listed({.outcomes = entry_.outcomes}, {.multisets = neighbours_.multisets()},
                                      [&](const Leg& leg) { work_out(leg, tour); });
    // The first set-ups of a size are no fair sample of it.
    if (!extent.complete)
      std::erase_if(solved_,
                    [&](const auto& one) { return one.second.units >= std::max<std::size_t>(extent.units, 1); });
    count_moves();
    std::set<const Solved*> explained;
    for (const Trend& trend : odd_trends()) {
      const auto is_explained = [&](const Move& move) {
        return explained.contains(move.less) || explained.contains(move.more);
      };
      const bool is_new = std::ranges::none_of(trend.exceptions, is_explained);
      if (is_new && asked.insert(subject_of(*trend.increase)).second) questions.push_back(question_about(trend));
      for (const Move& move : trend.exceptions) explained.insert({move.less, move.more});
    }
  }

 private:
  void work_out(const Leg& leg, Tour& tour) {
    std::vector<std::vector<double>> lowest(gauges_.size());
    std::vector<std::vector<double>> highest(gauges_.size());
    std::vector<bool> lacking;
    const bool chosen = leg.runs.graph().has_choices();
    tour.solve(leg.runs.graph(), [&](const odds::Solver& solver) {
      lacking = compare::may_lack_value(leg.runs, entry_.outcomes.size(), solver, leg.starts, true);
      for (std::size_t i = 0; i < gauges_.size(); ++i) {
        if (gauges_[i].goal && chosen) continue;
        std::vector<Value> worth = compare::worth_of(leg.runs, gauges_[i].outcome, 1);
        for (Value& one : worth) one = gauges_[i].value ? static_cast<Value>(one == *gauges_[i].value) : one;
        highest[i] = compare::mean_worth(solver, worth, odds::Striving::highest, leg.starts);
        lowest[i] = chosen ? compare::mean_worth(solver, worth, odds::Striving::lowest, leg.starts) : highest[i];
      }
    });
    for (std::size_t i = 0; i < gauges_.size(); ++i) {
      if (!gauges_[i].goal || !chosen) continue;
      const compare::Goal& goal = *gauges_[i].goal;
      tour.solve(compare::played_by(model_, leg.runs, goal.player), [&](const odds::Solver& solver) {
        highest[i] = compare::mean_worth(solver, compare::worth_of(leg.runs, goal.outcome, goal.sign),
                                         odds::Striving::best, leg.starts);
      });
      for (double& mean : highest[i]) mean *= static_cast<double>(goal.sign);
      lowest[i] = highest[i];
    }
    for (std::size_t start = 0; start < leg.starts.size(); ++start) {
      if (lacking[start]) continue;
      Solved one{leg.setups[start], leg.units};
      for (std::size_t i = 0; i < gauges_.size(); ++i) one.means.push_back({lowest[i][start], highest[i][start]});
      solved_.emplace(neighbours_.key_of(leg.setups[start].cells), std::move(one));
    }
  }

  // A range moves only if neither of its ends goes the other way.
  void count_moves() {
    for (const auto& [key, more] : solved_) {
      if (asking_.control.stopped()) return moves_.clear();
      for (const Neighbour& neighbour : neighbours_.below(more.setup.cells)) {
        const auto less = solved_.find(neighbour.key);
        for (std::size_t i = 0; i < gauges_.size() && less != solved_.end(); ++i) {
          const odds::Chance before = less->second.means[i];
          const int way = compare::order_of_means(more.means[i].min, before.min) +
                          compare::order_of_means(more.means[i].max, before.max);
          if (way != 0)
            moves_[{neighbour.increase, i}][way > 0 ? 1 : 0].push_back({&less->second, &more, neighbour.value});
        }
      }
    }
  }

  // The most one-sided come first.
  std::vector<Trend> odd_trends() const {
    std::vector<Trend> trends;
    for (const auto& [key, ways] : moves_) {
      const Increase& increase = key.first;
      const std::optional<compare::Goal>& goal = gauges_[key.second].goal;
      // A player's own further unit should help. A count is left out of this: more units are also more to lose.
      const bool should_help = goal && is_chance(key.second) && std::ranges::count(increase.owners, goal->player) > 0;
      const bool by_aim = should_help || (goal && ways[0].size() == ways[1].size());
      const bool rises = by_aim ? goal->sign > 0 : ways[1].size() > ways[0].size();
      const std::size_t usual = ways[rises ? 1 : 0].size();
      const std::vector<Move>& exceptions = ways[rises ? 0 : 1];
      if (!exceptions.empty() && ((goal && !increase.step) || usual >= rule_to_exception * exceptions.size()))
        trends.push_back({&increase, key.second, rises, usual, exceptions});
    }
    std::ranges::stable_sort(trends, [](const Trend& a, const Trend& b) {
      return a.usual * b.exceptions.size() > b.usual * a.exceptions.size();
    });
    return trends;
  }

  OutcomeId outcome_of(std::size_t gauge) const { return entry_.outcomes[gauges_[gauge].outcome].outcome; }
  bool is_chance(std::size_t gauge) const { return odds::type_of(model_, outcome_of(gauge)).kind != TypeKind::integer; }

  std::string subject_of(const Increase& increase) const {
    return increase.variable ? qualified_name(model_.book, model_.book.variables[increase.variable]) : increase.subject;
  }

  // "the chance of `won` under the best play of hero"
  std::string gauge_text(std::size_t gauge) const {
    const typed::Book& book = model_.book;
    const std::optional<Value> value = gauges_[gauge].value;
    const std::optional<compare::Goal>& goal = gauges_[gauge].goal;
    return fmt::format("the {} of `{}`{}{}", is_chance(gauge) ? "chance" : "mean",
                       book.outcomes[outcome_of(gauge)].name,
                       value ? " being " + show_value(book, odds::type_of(model_, outcome_of(gauge)), *value) : "",
                       goal ? " with best play by `" + compare::player_name(book, goal->player) + "`" : "");
  }

  Finding question_about(const Trend& trend) const {
    const typed::Book& book = model_.book;
    const Increase& increase = *trend.increase;
    const auto size = [&](const Move& move) {
      return std::pair(move.more->units, -odds::swing(move.less->means[trend.gauge], move.more->means[trend.gauge]));
    };
    const Move& shown = *std::ranges::min_element(trend.exceptions, {}, size);
    const odds::Chance before = shown.less->means[trend.gauge];
    const odds::Chance after = shown.more->means[trend.gauge];
    const auto [low_before, low_after] = compare::means_text(before.min, after.min, is_chance(trend.gauge));
    const auto [high_before, high_after] = compare::means_text(before.max, after.max, is_chance(trend.gauge));
    const auto range = [](odds::Chance of, const std::string& low, const std::string& high) {
      return compare::order_of_means(of.min, of.max) == 0 ? low : fmt::format("between {} and {}", low, high);
    };

    std::string change = fmt::format("one more `{}`{}", increase.subject, increase.which);
    Span span;
    for (const typed::UnitType& type : book.unit_types) span = type.name == increase.subject ? type.span : span;
    if (increase.variable) {
      const typed::Variable& variable = book.variables[increase.variable];
      span = variable.span;
      change =
          fmt::format("raising `{}`{} from {} to {}", increase.subject, increase.which,
                      show_value(book, variable.type, shown.value - 1), show_value(book, variable.type, shown.value));
    }
    const char* usually = trend.rises ? "raises" : "lowers";
    Finding question = question_at(
        model_, Kind::more_is_worse, subject_of(increase), book.outcomes[outcome_of(trend.gauge)].name, span,
        fmt::format(
            "{} can {} {}, from {} to {}{}", change, trend.rises ? "lower" : "raise", gauge_text(trend.gauge),
            range(before, low_before, high_before), range(after, low_after, high_after),
            trend.usual > trend.exceptions.size() ? fmt::format(", though such a step mostly {} it", usually) : ""));
    question.engine = Engine::compare;
    question.witness = story_along(model_, scenario_, shown.more->setup, {}, question.id);
    question.notes = {fmt::format("The first figure is from this set-up: {}. The second is from this: {}.",
                                  plain_setup(model_, scenario_, shown.less->setup),
                                  plain_setup(model_, scenario_, shown.more->setup)),
                      fmt::format("Among {} of `{}`, such a step {} it in {} and does the opposite in {}.",
                                  counted(solved_.size(), "set-up"), book.routines[entry_.play].name, usually,
                                  counted(trend.usual, "case"), with_commas(trend.exceptions.size())),
                      "If that is not meant, look at the rule that applies to the one set-up and not to the other."};
    return question;
  }

  const Asking& asking_;
  const Model& model_;
  const Scenario& scenario_;
  const flow::Entry& entry_;
  std::vector<Gauge> gauges_;
  Neighbours neighbours_;
  std::map<std::vector<Value>, Solved> solved_;
  // By increase and gauge: the falls, and the rises.
  std::map<std::pair<Increase, std::size_t>, std::array<std::vector<Move>, 2>> moves_;
};

}  // namespace

Pending ask_more_is_worse(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    const std::vector<Scenario> plays =
        plays_where(asking, [&](const flow::Entry& entry) { return !gauges_of(asking.model, entry).empty(); });
    std::set<std::string> asked;
    std::vector<Finding> questions;
    for (const Scenario& scenario : plays) {
      Tour tour(asking, scenario, budget_of_each(asking, plays.size()));
      if (tour.afford_start()) Trends(asking, scenario).ask(tour, asked, questions);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
