// Both readings are solved from the same set-ups. Best play is for each declared aim, against all others; where the
// book declares none, it is for each player who chooses and each outcome. Random choices take each option alike.
#include "questions/odds/ways_of_playing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "questions/odds/tour.h"
#include "solver/compare/aims.h"
#include "solver/compare/estimates.h"
#include "solver/odds/question.h"

namespace ruleproof::questions {
namespace {

// Each costs a solution of the whole graph.
constexpr std::size_t most_guessed_goals = 8;

// By start.
struct PlayedOdds {
  // A fault can end a run; and some way to choose need never end one.
  std::vector<bool> faulty;
  std::vector<bool> endless;
  std::vector<compare::SetupOdds> at_random;
  // By goal, and then by start.
  std::vector<std::vector<double>> at_best;
};

struct Gap {
  double size = 0;
  std::string text;
};

std::vector<compare::Goal> goals_to_try(const Model& model, const flow::Entry& entry) {
  std::vector<compare::Goal> goals = compare::goals_in(model, entry);
  if (!goals.empty()) return goals;
  std::set<compare::Player> players;
  for (std::size_t node = entry.start.index; node <= entry.last.index; ++node) {
    const auto* choice = std::get_if<flow::Choice>(&model.graph.nodes[flow::NodeId(node)].what);
    if (choice == nullptr || choice->by != flow::Choice::By::named) continue;
    const Interval who = model.graph.exprs[choice->who].range;
    for (Value value = who.lo; value <= who.hi; ++value) players.insert({choice->who_enum, value});
  }
  for (std::size_t outcome = 0; outcome < entry.outcomes.size(); ++outcome) {
    const TypeKind kind = odds::type_of(model, entry.outcomes[outcome].outcome).kind;
    for (const compare::Player player : players) {
      if ((kind == TypeKind::boolean || kind == TypeKind::integer) && goals.size() < most_guessed_goals)
        goals.push_back({player, outcome});
    }
  }
  return goals;
}

odds::DecisionGraph chosen_at_random(const odds::DecisionGraph& graph) {
  odds::DecisionGraph drawn;
  for (odds::State state = 0; state < graph.size(); ++state) {
    if (graph.turn(state) == odds::DecisionGraph::Turn::choice) {
      drawn.add_draw(graph.edges(state));
    } else {
      drawn.add_like(graph, state, graph.edges(state));
    }
  }
  return drawn;
}

class TwoReadings {
 public:
  TwoReadings(const Asking& asking, AmbiguityId id, const Scenario& first, const Scenario& second)
      : model_(asking.model),
        entry_(model_.graph.entries[first.entry]),
        variant_{&model_, first, entry_.outcomes},
        goals_(goals_to_try(model_, entry_)),
        first_name_(name_of(id, first)),
        second_name_(name_of(id, second)),
        runs_(model_, second, {.outcomes = entry_.outcomes, .reductions = {.symmetry = false}}, asking.control) {}

  // Ends the tour once it has found a difference.
  void look_at(const Leg& leg, Tour& tour) {
    runs_.clear();
    Leg other{runs_};
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < leg.setups.size(); ++i) {
      if (!runs_.admits(leg.setups[i])) continue;
      if (!runs_.shares(leg.setups[i]) || !tour.add(other, leg.setups[i])) break;
      positions.push_back(i);
    }
    if (positions.empty()) return;
    const PlayedOdds first = work_out(leg, tour);
    const PlayedOdds second = work_out(other, tour);
    std::pair<double, double> widest;
    for (std::size_t j = 0; j < positions.size(); ++j) {
      const std::size_t i = positions[j];
      if (first.faulty[i] || second.faulty[j]) continue;
      const Gap best = gap_at_best(first, i, second, j);
      const Gap random = gap_at_random(first.at_random[i], second.at_random[j]);
      if (std::pair(best.size, random.size) <= widest) continue;
      widest = {best.size, random.size};
      found = {leg.setups[i], best.text, random.text};
    }
    if (found) throw odds::Abandoned();
  }

  std::optional<PlayedApart> found;

 private:
  std::string name_of(AmbiguityId id, const Scenario& scenario) const {
    return model_.book.enums[model_.book.ambiguities[id].readings].values[scenario.readings[id.index]];
  }
  const std::string& outcome_name(std::size_t outcome) const {
    return model_.book.outcomes[entry_.outcomes[outcome].outcome].name;
  }
  bool is_chance(const compare::Goal& goal) const {
    return odds::type_of(model_, entry_.outcomes[goal.outcome].outcome).kind == TypeKind::boolean;
  }

  PlayedOdds work_out(const Leg& leg, Tour& tour) const {
    PlayedOdds played;
    tour.solve(leg.runs.graph(), [&](const odds::Solver& solver) {
      played.faulty = compare::may_lack_value(leg.runs, entry_.outcomes.size(), solver, leg.starts, false);
      played.endless = compare::may_lack_value(leg.runs, entry_.outcomes.size(), solver, leg.starts, true);
    });
    tour.solve(chosen_at_random(leg.runs.graph()), [&](const odds::Solver& solver) {
      played.at_random = compare::odds_from(variant_, leg.runs, solver, leg.starts);
    });
    for (const compare::Goal& goal : goals_) {
      std::vector<Value> worth = compare::worth_of(leg.runs, goal.outcome, goal.sign);
      // A chance is that of the value which the player wants, so a run that never ends counts against him.
      for (Value& one : worth) one += is_chance(goal) && goal.sign < 0 ? 1 : 0;
      worth[odds::RunGraph::fault_ending] = 0;
      tour.solve(compare::played_by(model_, leg.runs, goal.player), [&](const odds::Solver& solver) {
        played.at_best.push_back(compare::mean_worth(solver, worth, odds::Striving::best, leg.starts));
      });
    }
    return played;
  }

  std::string figures(double first, double second, bool chances) const {
    const auto [one, other] = compare::means_text(first, second, chances);
    return fmt::format("is {} under `{}` and {} under `{}`", one, first_name_, other, second_name_);
  }

  Gap gap_at_best(const PlayedOdds& first, std::size_t i, const PlayedOdds& second, std::size_t j) const {
    Gap widest;
    for (std::size_t g = 0; g < goals_.size(); ++g) {
      const compare::Goal& goal = goals_[g];
      const double sign = is_chance(goal) ? 1 : static_cast<double>(goal.sign);
      const double a = sign * first.at_best[g][i];
      const double b = sign * second.at_best[g][j];
      const bool has_no_mean = !is_chance(goal) && (first.endless[i] || second.endless[j]);
      if (has_no_mean || compare::order_of_means(a, b) == 0 || std::abs(a - b) <= widest.size) continue;
      const std::string& name = outcome_name(goal.outcome);
      widest = {std::abs(a - b),
                fmt::format("if `{}` plays to {} it, the {} {}", compare::player_name(model_.book, goal.player),
                            sign > 0 ? "raise" : "lower",
                            is_chance(goal) ? fmt::format("chance that `{}` is {}", name, goal.sign > 0)
                                            : fmt::format("mean of `{}`", name),
                            figures(a, b, is_chance(goal)))};
    }
    return widest;
  }

  // Of two values that move as far, the later: true rather than false.
  Gap gap_at_random(const compare::SetupOdds& first, const compare::SetupOdds& second) const {
    Gap widest;
    compare::for_each_value(first, second, [&](const compare::ValueOdds& value, odds::Chance a, odds::Chance b) {
      if (compare::order_of_means(a.max, b.max) == 0 || compare::order_of_means(odds::swing(a, b), widest.size) < 0)
        return;
      widest = {odds::swing(a, b), fmt::format("the chance that `{}` is {} {}", outcome_name(value.outcome), value.text,
                                               figures(a.max, b.max, true))};
    });
    return widest;
  }

  const Model& model_;
  const flow::Entry& entry_;
  compare::Variant variant_;
  std::vector<compare::Goal> goals_;
  std::string first_name_;
  std::string second_name_;
  // Under the second reading.
  odds::RunGraph runs_;
};

}  // namespace

std::optional<PlayedApart> estimated_apart(const Asking& asking, AmbiguityId id, const Scenario& first,
                                           const Scenario& second, std::uint64_t budget) {
  const Model& model = asking.model;
  const std::vector<flow::OutcomeValue>& outcomes = model.graph.entries[first.entry].outcomes;
  if (outcomes.empty() || budget == 0) return std::nullopt;
  const std::vector<std::string>& names = model.book.enums[model.book.ambiguities[id].readings].values;
  for (const Setup& setup : compare::setups_to_sample(model, first, asking.control)) {
    const std::vector<compare::EstimatedGap> gaps = compare::estimated_gaps(
        {&model, first, outcomes}, setup, {&model, second, outcomes}, setup, budget, asking.control);
    if (gaps.empty()) continue;
    const compare::EstimatedGap& gap = gaps[0];
    PlayedApart apart{.setup = setup, .basis = gap.basis};
    (gap.players_search ? apart.under_best_play : apart.under_random_choices) =
        fmt::format("by an estimate, the chance that `{}` is {} is {} under `{}` and {} under `{}`",
                    model.book.outcomes[outcomes[gap.outcome].outcome].name, gap.value, gap.first,
                    names[first.readings[id.index]], gap.second, names[second.readings[id.index]]);
    return apart;
  }
  return std::nullopt;
}

std::optional<PlayedApart> played_apart(const Asking& asking, AmbiguityId id, const Scenario& first,
                                        const Scenario& second, std::uint64_t budget) {
  const odds::RunOptions options{.outcomes = asking.model.graph.entries[first.entry].outcomes};
  Tour tour(asking, first, budget);
  if (options.outcomes.empty() || !tour.afford_start()) return std::nullopt;
  TwoReadings readings(asking, id, first, second);
  // One numbering of the same units is enough to look in.
  const Extent extent = tour.listed(options, {.multisets = std::vector<bool>(asking.book.unit_types.size(), true)},
                                    [&](const Leg& leg) { readings.look_at(leg, tour); });
  if (readings.found || extent.complete) return readings.found;
  Tour again(asking, first, budget / 2);
  again.named(options, [&](const Leg& leg) { readings.look_at(leg, again); });
  return readings.found;
}

}  // namespace ruleproof::questions
