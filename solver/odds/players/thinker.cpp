// Monte Carlo search on the graph of positions. A playout follows the most promising options (UCB1) to a position not
// met before, and values that by one random game. On the way back, an option is worth the mean of the positions that it
// has led to, as they are valued now, and a position the mean of its options, weighted by how often each was tried.
// The best option comes to take nearly all the tries, so given time these are the values of best play. Positions are
// shared between all the ways that lead to them, which is what makes dice games tractable.
#include "solver/odds/players/thinker.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/flow/queries.h"
#include "model/machine/drive.h"
#include "solver/odds/players/options.h"

namespace ruleproof::odds {

Thinker::Thinker(const OddsQuestion& question, const Seats& seats, const Program& program, std::uint64_t task,
                 const Control& control)
    : seats_(seats),
      control_(control),
      graph_(question.model.graph),
      cell_count_(question.model.book.cell_count),
      playouts_(question.request.playouts),
      live_(flow::live_locals(graph_, graph_.entries[question.scenario.entry])),
      machine_(program),
      luck_(~question.request.seed, task),
      end_worth_(seats.size()),
      lowest_(seats.size(), std::numeric_limits<double>::max()),
      highest_(seats.size(), std::numeric_limits<double>::lowest()) {
  machine_.loop_limit = player_options::most_loops_in_a_row;
}

std::size_t Thinker::choose(const Machine& game, std::size_t seat) {
  return seats_[seat].manner == Manner::greedy ? greediest(game, seat) : searched(game);
}

void Thinker::go_back_to(const Machine& game) {
  std::ranges::copy(game.slots(), machine_.slots().begin());
  machine_.reopen(game.node());
}

// Rolls and picks at random, as far as the next real choice of a player who thinks, or else to the end. A game that
// goes on too long gives `exhausted`.
Stop Thinker::play_on(Stop stop, bool to_the_end) {
  std::uint64_t steps = 0;
  const auto goes_on = [&](Stop at) { return at != Stop::loop && ++steps < player_options::longest_playout; };
  bool waits = false;
  stop = drive(
      machine_, stop, goes_on, [&] { return luck_.roll(machine_); },
      [&]() -> ChoiceAnswer {
        if (machine_.option_count() == 1) return machine_.option(0);
        const std::optional<std::size_t> seat = to_the_end ? std::nullopt : seats_.to_choose(machine_);
        waits = seat && seats_[*seat].manner != Manner::random;
        return waits ? ChoiceAnswer() : machine_.option(luck_.pick(machine_));
      });
  steps_ += steps;
  return waits || is_final(stop) ? stop : Stop::exhausted;
}

void Thinker::note_the_end(Stop stop) {
  seats_.worth(machine_, stop == Stop::end, end_worth_);
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    lowest_[seat] = std::min(lowest_[seat], end_worth_[seat]);
    highest_[seat] = std::max(highest_[seat], end_worth_[seat]);
  }
}

// Looks as far as the next choice of any player, and takes the outcomes as they stand there.
std::size_t Thinker::greediest(const Machine& game, std::size_t seat) {
  std::vector<std::size_t> best;
  double most = std::numeric_limits<double>::lowest();
  for (std::size_t option = 0; option < game.option_count() && (best.empty() || !control_.stopped()); ++option) {
    double sum = 0;
    int looks = 0;
    for (bool lucky = true; lucky && looks < player_options::greedy_looks; ++looks) {
      go_back_to(game);
      lucky = false;
      std::uint64_t steps = 0;
      const auto goes_on = [&](Stop at) { return at != Stop::loop && ++steps < player_options::longest_playout; };
      const auto roll = [&] {
        lucky = true;
        return luck_.roll(machine_);
      };
      const Stop stop = drive(machine_, machine_.choose(game.option(option)), goes_on, roll, [&]() -> ChoiceAnswer {
        if (machine_.option_count() > 1 && seats_.to_choose(machine_)) return std::nullopt;
        lucky = lucky || machine_.option_count() > 1;
        return machine_.option(luck_.pick(machine_));
      });
      seats_.worth(machine_, stop == Stop::end || stop == Stop::choice, end_worth_);
      sum += end_worth_[seat];
    }
    const double mean = sum / looks;
    if (mean > most + player_options::least_difference) best.clear();
    if (mean >= most - player_options::least_difference) best.push_back(option);
    most = std::max(most, mean);
  }
  return best[luck_.below(best.size())];
}

// Two positions with one hash are taken for one. That is rare, and can only make a player choose less well.
Thinker::Index Thinker::position_here() {
  const std::span<const Value> slots = machine_.slots();
  std::uint64_t hash = machine_.node().index;
  const auto mix = [&](std::span<const Value> values) {
    for (const Value value : values) {
      hash = (hash ^ static_cast<std::uint64_t>(value)) * player_options::hash_multiplier;
      hash ^= hash >> 32U;
    }
  };
  mix(slots.first(cell_count_));
  for (const flow::StoreId local : live_.at(machine_.node()))
    mix(slots.subspan(graph_.stores[local].first, graph_.stores[local].size));
  const auto [found, is_new] = by_hash_.try_emplace(hash, static_cast<Index>(positions_.size()));
  if (is_new) {
    positions_.push_back({.seat = seats_.to_choose(machine_).value_or(0)});
    bytes_ += player_options::bytes_of_a_record;
  }
  return found->second;
}

std::size_t Thinker::most_promising(const Position& position) {
  const std::size_t count = position.moves.size();
  const double spread = std::max(highest_[position.seat] - lowest_[position.seat], player_options::least_difference);
  const double doubt = player_options::curiosity * spread * std::sqrt(std::log(position.visits + 1.0));
  const std::size_t first = luck_.below(count);
  std::size_t best = first;
  double most = std::numeric_limits<double>::lowest();
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t option = (first + step) % count;
    const Move& move = position.moves[option];
    // An option whose first tries went badly by luck still gets its share of the square root of the visits.
    if (std::uint64_t{move.tries} * move.tries * count <= position.visits) return option;
    const double promise = move.worth[position.seat] + doubt / std::sqrt(move.tries);
    if (promise <= most) continue;
    most = promise;
    best = option;
  }
  return best;
}

void Thinker::revalue(Position& position, std::size_t option) {
  Move& move = position.moves[option];
  move.worth = move.ended;
  for (const auto& [next, times] : move.next) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) move.worth[seat] += times * positions_[next].worth[seat];
  }
  for (double& worth : move.worth) worth /= move.tries;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    double sum = 0;
    for (const Move& one : position.moves) sum += one.tries == 0 ? 0 : one.tries * one.worth[seat];
    position.worth[seat] = sum / position.visits;
  }
}

// A playout that comes round to a position of its own stops there, and takes it at its present worth.
void Thinker::play_out(Index root) {
  ++playout_;
  path_.clear();
  for (Index at = root; positions_[at].passed_in != playout_;) {
    Position& position = positions_[at];
    position.passed_in = playout_;
    if (position.worth.empty()) {
      note_the_end(play_on(Stop::choice, true));
      position.worth = end_worth_;
      break;
    }
    if (position.moves.empty()) {
      position.moves.resize(machine_.option_count());
      bytes_ += position.moves.size() * player_options::bytes_of_a_record;
    }
    const std::size_t option = most_promising(position);
    path_.emplace_back(at, option);
    ++position.visits;
    Move& move = position.moves[option];
    ++move.tries;
    move.ended.resize(seats_.size());
    const Stop stop = play_on(machine_.choose(machine_.option(option % machine_.option_count())), false);
    if (stop != Stop::choice) {
      note_the_end(stop);
      for (std::size_t seat = 0; seat < seats_.size(); ++seat) move.ended[seat] += end_worth_[seat];
      break;
    }
    // This moves the positions, but not the moves of each.
    at = position_here();
    const auto known = std::ranges::find(move.next, at, &std::pair<Index, std::uint32_t>::first);
    ++(known != move.next.end() ? *known : move.next.emplace_back(at, 0)).second;
  }
  for (auto step = path_.rbegin(); step != path_.rend(); ++step) revalue(positions_[step->first], step->second);
}

std::size_t Thinker::searched(const Machine& game) {
  if (bytes_ > player_options::most_bytes) {
    positions_.clear();
    by_hash_.clear();
    bytes_ = 0;
  }
  go_back_to(game);
  const Index root = position_here();
  const bool familiar = positions_[root].visits >= player_options::searches_until_familiar * playouts_;
  const std::uint64_t wanted =
      familiar ? playouts_ / player_options::searches_until_familiar : playouts_ + game.option_count();
  for (std::uint64_t done = 0; done < wanted && bytes_ < 2 * player_options::most_bytes; ++done) {
    if (done > 1 && done % player_options::playouts_between_checks == 0 && control_.stopped()) break;
    go_back_to(game);
    play_out(root);
  }
  Position& position = positions_[root];
  std::size_t best = 0;
  double most = std::numeric_limits<double>::lowest();
  // An option that was seldom tried may look good by luck, so each is taken at the low end of its doubt.
  const double doubt = player_options::caution * (highest_[position.seat] - lowest_[position.seat]);
  for (std::size_t option = 0; option < position.moves.size(); ++option) {
    if (position.moves[option].tries == 0) continue;
    revalue(position, option);
    const double worth = position.moves[option].worth[position.seat] - doubt / std::sqrt(position.moves[option].tries);
    if (worth <= most) continue;
    most = worth;
    best = option;
  }
  // Where nothing that was tried made any difference, the first option might go round in circles.
  return doubt > 0 ? best % game.option_count() : luck_.below(game.option_count());
}

}  // namespace ruleproof::odds
