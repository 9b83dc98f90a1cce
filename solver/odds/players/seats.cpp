#include "solver/odds/players/seats.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <set>

#include "model/base/words.h"
#include "model/flow/dataflow.h"

namespace ruleproof::odds {
namespace {

std::vector<std::string> manner_names() { return {"random", "greedy", "search"}; }

bool has_aim(const Seat& seat) {
  return std::ranges::any_of(seat.wants, [](int want) { return want != 0; });
}

}  // namespace

std::string manner_name(Manner manner) { return manner_names()[static_cast<std::size_t>(manner)]; }

Seats::Seats(const OddsQuestion& question)
    : question_(question), outcomes_(question.model.graph.entries[question.scenario.entry].outcomes) {
  take_seats();
  read_aims();
  read_manners();
  give_the_aimless_an_aim();
  pick_measures();
  if (std::ranges::any_of(seats_, [](const Seat& seat) { return seat.manner != Manner::random; })) {
    warnings_.emplace_back(
        "The players see everything, even hidden hands and picks that are made together, though not the dice to come.");
  }
}

bool Seats::is_condition(std::size_t outcome) const {
  return type_of(question_.model, outcomes_[outcome].outcome).kind == TypeKind::boolean;
}

// Without the `no_value` that a fault gives.
Interval Seats::range_of(std::size_t outcome) const {
  if (is_condition(outcome)) return {0, 1};
  const flow::Graph& graph = question_.model.graph;
  const flow::Expr& value = graph.exprs[outcomes_[outcome].value];
  return value.op == flow::Op::attempt ? graph.exprs[value.args[0]].range : value.range;
}

// Every value of an enum that chooses or has an aim is a player, and the last seat is nobody's.
void Seats::take_seats() {
  const Model& model = question_.model;
  std::set<EnumId> enums;
  for (const flow::NodeId node : flow::nodes_of(model.graph.entries[question_.scenario.entry])) {
    const auto* choice = std::get_if<flow::Choice>(&model.graph.nodes[node].what);
    if (choice != nullptr && choice->by == flow::Choice::By::named) enums.insert(choice->who_enum);
  }
  for (const flow::OutcomeValue& outcome : outcomes_) {
    for (const typed::Aim& aim : model.book.outcomes[outcome.outcome].aims) enums.insert(aim.enumeration);
  }
  for (const EnumId id : enums) {
    Value value = 0;
    for (const std::string& name : model.book.enums[id].values) seats_.push_back({name, id, value++});
  }
  seats_.emplace_back();
  for (Seat& seat : seats_) seat.wants.resize(outcomes_.size());
}

void Seats::read_aims() {
  const std::string& best_for = question_.request.best_for;
  for (std::size_t outcome = 0; outcome < outcomes_.size(); ++outcome) {
    for (Seat& seat : seats_) {
      if (!best_for.empty()) {
        if (outcomes_[outcome].outcome == question_.outcomes[0].outcome)
          seat.wants[outcome] = seat.name == best_for ? 1 : -1;
        continue;
      }
      for (const typed::Aim& aim : question_.model.book.outcomes[outcomes_[outcome].outcome].aims) {
        if (aim.enumeration == seat.enumeration && aim.player == seat.value) seat.wants[outcome] = aim.high ? 1 : -1;
      }
    }
  }
}

// A manner alone is that of every player who is not named.
void Seats::read_manners() {
  std::vector<std::string> names;
  for (std::size_t seat = 0; seat + 1 < seats_.size(); ++seat) names.push_back(seats_[seat].name);
  if (!question_.request.best_for.empty()) {
    for (Seat& seat : seats_) seat.manner = Manner::search;
  }
  std::set<std::string> named;
  std::vector<std::string> entries;
  if (!question_.request.players.empty()) boost::split(entries, question_.request.players, boost::is_any_of(","));
  for (const std::string& entry : entries) {
    const std::size_t sign = entry.find('=');
    const std::string who = sign == std::string::npos ? "" : boost::trim_copy(entry.substr(0, sign));
    const auto manner = static_cast<Manner>(
        look_up(question_.model, boost::trim_copy(entry.substr(sign + 1)), manner_names(), "--players", "way to play"));
    if (!who.empty()) look_up(question_.model, who, names, "the play", "player");
    if (!named.insert(who).second)
      throw InputError(fmt::format("--players says twice how {} plays", who.empty() ? "everybody" : "`" + who + "`"));
    for (std::size_t seat = 0; seat < names.size(); ++seat) {
      if (who.empty() ? !named.contains(names[seat]) : who == names[seat]) seats_[seat].manner = manner;
    }
  }
}

void Seats::give_the_aimless_an_aim() {
  std::vector<int> against(outcomes_.size());
  for (const Seat& seat : seats_) {
    for (std::size_t outcome = 0; outcome < against.size(); ++outcome) against[outcome] -= seat.wants[outcome];
  }
  for (int& want : against) want = std::clamp(want, -1, 1);
  for (Seat& seat : seats_) {
    if (has_aim(seat) || !seat.enumeration) continue;
    seat.wants = against;
    if (seat.manner == Manner::random) continue;
    if (!has_aim(seat)) {
      throw InputError(
          fmt::format("`{0}` has nothing to play for; say what is wanted, as in `outcome {1} for {0}: …`", seat.name,
                      outcomes_.empty() ? "wins" : question_.model.book.outcomes[outcomes_[0].outcome].name),
          question_.model.sources.files[FileId(0)].path);
    }
    warnings_.push_back(
        fmt::format("No outcome is `for` or `against` {}, who therefore plays to thwart the others.", seat.name));
  }
}

// Conditions decide where everybody has one, since a score beside them is only a means. An outcome such as one side's
// losses measures nothing: whoever wants it high can never be behind.
void Seats::pick_measures() {
  const std::span<const Seat> players(seats_.data(), seats_.size() - 1);
  const bool by_conditions = std::ranges::all_of(players, [&](const Seat& seat) {
    for (std::size_t outcome = 0; outcome < outcomes_.size(); ++outcome) {
      if (seat.wants[outcome] != 0 && is_condition(outcome)) return true;
    }
    return false;
  });
  for (std::size_t outcome = 0; outcome < outcomes_.size(); ++outcome) {
    if (is_condition(outcome) == by_conditions) measures_.push_back(outcome);
  }
  const auto most_ahead = [&](const Seat& one, const Seat& other) {
    double lead = 0;
    for (const std::size_t outcome : measures_) {
      const Interval range = by_conditions ? Interval{-1, 1} : range_of(outcome);
      const int weight = one.wants[outcome] - other.wants[outcome];
      lead += weight * static_cast<double>(weight > 0 ? range.hi : range.lo);
    }
    return lead;
  };
  bool open = players.size() > 1;
  for (const Seat& one : players) {
    for (const Seat& other : players) open = open && (&one == &other || most_ahead(one, other) > 0);
  }
  if (!open) measures_.clear();
}

std::optional<std::size_t> Seats::to_choose(const Machine& machine) const {
  const auto& choice = std::get<flow::Choice>(question_.model.graph.nodes[machine.node()].what);
  if (choice.by == flow::Choice::By::chance) return std::nullopt;
  std::size_t seat = 0;
  while (seat + 1 < seats_.size() &&
         (choice.by != flow::Choice::By::named || seats_[seat].enumeration != choice.who_enum ||
          seats_[seat].value != machine.chooser()))
    ++seat;
  return seat;
}

void Seats::worth(Machine& machine, bool decided, std::span<double> into) const {
  std::ranges::fill(into, 0);
  for (std::size_t outcome = 0; decided && outcome < outcomes_.size(); ++outcome) {
    if (std::ranges::all_of(seats_, [&](const Seat& seat) { return seat.wants[outcome] == 0; })) continue;
    const Value value = machine.evaluate(outcomes_[outcome].value);
    if (value == no_value) continue;
    const Interval range = range_of(outcome);
    const double share = static_cast<double>(question_.worth ? question_.worth(value) : value) /
                         std::max(1.0, static_cast<double>(range.hi) - static_cast<double>(range.lo));
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) into[seat] += seats_[seat].wants[outcome] * share;
  }
}

int Seats::standing(Machine& machine, std::size_t seat) const {
  std::vector<double> scores(seats_.size() - 1);
  for (const std::size_t outcome : measures_) {
    const Value value = machine.evaluate(outcomes_[outcome].value);
    if (value == no_value) return 0;
    const double score = is_condition(outcome) && value == 0 ? -1 : static_cast<double>(value);
    for (std::size_t one = 0; one < scores.size(); ++one) scores[one] += seats_[one].wants[outcome] * score;
  }
  const double own = scores[seat];
  scores.erase(scores.begin() + static_cast<std::ptrdiff_t>(seat));
  const double best = std::ranges::max(scores);
  return own > best ? 1 : own < best ? -1 : 0;
}

}  // namespace ruleproof::odds
