// Counts what goes on in sampled games: their length, who goes first, and the options that are taken.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "solver/odds/players/estimates.h"
#include "solver/odds/players/seats.h"

namespace ruleproof::odds {

class GameLog {
 public:
  void begin_game() { game_ = {}; }
  void count_roll() { ++game_.rolls; }
  void count_choice(const Seats& seats, const Machine& machine, std::size_t seat, std::size_t option);
  void end_game(const Seats& seats, Machine& machine, bool decided);

  void add(const GameLog& other);
  Games games(const OddsQuestion& question, const Seats& seats, std::uint64_t runs) const;

 private:
  std::vector<ChoiceUse> uses(const OddsQuestion& question, const Seats& seats) const;

  struct Game {
    Value turns = 0;
    Value choices = 0;
    Value rolls = 0;
    std::optional<std::size_t> first;
    std::optional<std::size_t> latest;
  } game_;

  Histogram turns_;
  Histogram choices_;
  Histogram rolls_;
  Histogram standings_;
  std::set<std::size_t> firsts_;
  // By the choice and the seat, and then by the option's values.
  std::map<std::pair<flow::NodeId, std::size_t>, std::map<std::vector<Value>, OptionUse>> options_;
};

}  // namespace ruleproof::odds
