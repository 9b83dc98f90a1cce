// Who plays in sampled games, how each of them chooses, and what each is after.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/findings/games.h"
#include "model/machine/machine.h"
#include "solver/odds/question.h"

namespace ruleproof::odds {

enum class Manner : std::uint8_t { random, greedy, search };

struct Seat {
  std::string name;
  // As a value of an enum. With no enum, it stands for every choice that names no player.
  EnumId enumeration;
  Value value = 0;
  Manner manner = Manner::random;
  // For each of `Seats::outcomes`: 1 if it is wanted high, -1 if low, and else 0.
  std::vector<int> wants;
};

class Seats {
 public:
  // Throws InputError for a name that is no player or no manner, and if somebody is to think and has nothing to want.
  explicit Seats(const OddsQuestion& question);

  std::size_t size() const { return seats_.size(); }
  const Seat& operator[](std::size_t seat) const { return seats_[seat]; }
  // Whose choice the machine has stopped at. None if it is by chance.
  std::optional<std::size_t> to_choose(const Machine& machine) const;

  // For each seat, how well it would have done if the game ended in this state: a sum over its aims, each as a share of
  // the outcome's range. A game that is not `decided` has 0 for every outcome, as it has in a mean.
  void worth(Machine& machine, bool decided, std::span<double> into) const;
  // Whether the aims can put each player ahead of the others.
  bool compete() const { return !measures_.empty(); }
  // If they do: 1, 0 or -1 as this seat has ended ahead of all others, level with the best, or behind.
  int standing(Machine& machine, std::size_t seat) const;

  // What the figures take for granted.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void take_seats();
  void read_aims();
  void read_manners();
  void give_the_aimless_an_aim();
  void pick_measures();
  bool is_condition(std::size_t outcome) const;
  Interval range_of(std::size_t outcome) const;

  const OddsQuestion& question_;
  const std::vector<flow::OutcomeValue>& outcomes_;
  std::vector<Seat> seats_;
  // The outcomes by which one player is ahead of another.
  std::vector<std::size_t> measures_;
  std::vector<std::string> warnings_;
};

std::string manner_name(Manner manner);

}  // namespace ruleproof::odds
