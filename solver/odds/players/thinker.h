// Chooses for the players of sampled games.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "solver/odds/players/luck.h"
#include "solver/odds/players/seats.h"

namespace ruleproof::odds {

// What it learns in one game serves in the next. It has dice of its own, so it never knows what the game's will show.
class Thinker {
 public:
  Thinker(const OddsQuestion& question, const Seats& seats, const Program& program, std::uint64_t task,
          const Control& control);

  // The option to take, by its number, at the choice where `game` has stopped.
  std::size_t choose(const Machine& game, std::size_t seat);
  // The rolls and choices that its searches have played so far.
  std::uint64_t steps() const { return steps_; }

 private:
  using Index = std::uint32_t;
  // One option of a position, and where it has led.
  struct Move {
    std::uint32_t tries = 0;
    // Each position that came next, and how often. The games that ended first are summed in `ended`.
    std::vector<std::pair<Index, std::uint32_t>> next;
    // For each seat.
    std::vector<double> ended;
    std::vector<double> worth;
  };
  // A choice of a player who thinks, with all the state that matters there.
  struct Position {
    std::size_t seat = 0;
    std::uint32_t visits = 0;
    // The latest playout that came through it.
    std::uint64_t passed_in = 0;
    // Empty until it is met for the second time.
    std::vector<Move> moves;
    // For each seat.
    std::vector<double> worth;
  };

  std::size_t greediest(const Machine& game, std::size_t seat);
  std::size_t searched(const Machine& game);
  void go_back_to(const Machine& game);
  Stop play_on(Stop stop, bool to_the_end);
  void note_the_end(Stop stop);
  Index position_here();
  void play_out(Index root);
  std::size_t most_promising(const Position& position);
  void revalue(Position& position, std::size_t option);

  const Seats& seats_;
  const Control& control_;
  const flow::Graph& graph_;
  const std::size_t cell_count_;
  const std::uint64_t playouts_;
  const std::map<flow::NodeId, std::vector<flow::StoreId>> live_;
  Machine machine_;
  Luck luck_;

  std::vector<Position> positions_;
  std::unordered_map<std::uint64_t, Index> by_hash_;
  std::size_t bytes_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t playout_ = 0;
  std::vector<std::pair<Index, std::size_t>> path_;
  // For each seat: the worth of the latest end, and the lowest and the highest of all.
  std::vector<double> end_worth_;
  std::vector<double> lowest_;
  std::vector<double> highest_;
};

}  // namespace ruleproof::odds
