// What the outcomes of a play are worth to the players who have aims in them.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/odds/runs.h"

namespace ruleproof::compare {

struct Player {
  EnumId enumeration;
  Value value = 0;
  auto operator<=>(const Player&) const = default;
};

const std::string& player_name(const typed::Book& book, Player player);

// One player's aim in one outcome.
struct Goal {
  Player player;
  // By its position in the entry.
  std::size_t outcome = 0;
  // 1 if it is wanted high, and -1 if low.
  Value sign = 1;
};

std::vector<Goal> goals_in(const Model& model, const flow::Entry& entry);

// Null unless the state is a choice, and not one by chance.
const flow::Choice* choice_in(const Model& model, const odds::RunGraph& runs, odds::State state);
// The graph, with the player's choices as those of the raisers.
odds::DecisionGraph played_by(const Model& model, odds::RunGraph& runs, Player player);

// By ending: an outcome times a sign, or 0 where it has no value.
std::vector<Value> worth_of(const odds::RunGraph& runs, std::size_t outcome, Value sign);
// The mean worth from each start. It means something only where runs are sure to end with a value.
std::vector<double> mean_worth(const odds::Solver& solver, std::vector<Value> worth, odds::Striving aim,
                               std::span<const odds::State> starts);
// By start: whether some way to choose can leave one of so many outcomes without a value, through a fault, or if
// `or_no_end` by never ending.
std::vector<bool> may_lack_value(const odds::RunGraph& runs, std::size_t outcomes, const odds::Solver& solver,
                                 std::span<const odds::State> starts, bool or_no_end);

// -1, 0 or 1 as `a` is below, level with or above `b`, beyond what rounding could do.
int order_of_means(double a, double b);
// Two means side by side, with enough digits to tell them apart: "18.8%" and "16.7%", or "2.5" and "3".
std::pair<std::string, std::string> means_text(double a, double b, bool chances);

}  // namespace ruleproof::compare
