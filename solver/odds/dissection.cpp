// Nested dissection. With the directions of edges forgotten, the states at one distance from a corner cut the rest in
// two. They come last, so that eliminating either half never touches the other; and each half is cut likewise. Any
// order gives the right values: this one only saves work, most of all on boards and tracks.
#include "solver/odds/dissection.h"

#include <numeric>
#include "solver/odds/options.h"

namespace ruleproof::odds {
namespace {

class Dissection {
 public:
  Dissection(std::span<const std::uint32_t> first, std::span<const State> to, Meter& meter)
      : meter_(meter),
        first_(first.size() + 1),
        neighbours_(2 * to.size()),
        placed_(first.size() - 1),
        visit_(first.size() - 1),
        distance_(first.size() - 1) {
    const auto each_end = [&](const auto& visit) {
      for (State state = 0; state < placed_.size(); ++state) {
        for (std::size_t edge = first[state]; edge < first[state + 1]; ++edge) {
          visit(state, to[edge]);
          visit(to[edge], state);
        }
      }
    };
    each_end([&](State state, State) { ++first_[state + 2]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    each_end([&](State state, State other) { neighbours_[first_[state + 1]++] = other; });
  }

  std::vector<State> order() {
    // A square that many others send a player back to would put all states at the same small distance.
    const std::size_t crowded =
        odds_options::crowded_neighbours + odds_options::crowded_times_the_mean * neighbours_.size() / placed_.size();
    for (State state = 0; state < placed_.size(); ++state) {
      if (first_[state + 1] - first_[state] > crowded) place(state);
    }
    for (State state = 0; state < placed_.size(); ++state) {
      while (!placed_[state]) cut(state);
    }
    return {backwards_.rbegin(), backwards_.rend()};
  }

 private:
  void place(State state) {
    placed_[state] = true;
    backwards_.push_back(state);
  }

  // Lists the unplaced states that hang together with this one, the nearest first.
  void spread(State from) {
    ++visits_;
    piece_.assign(1, from);
    visit_[from] = visits_;
    distance_[from] = 0;
    for (std::size_t next = 0; next < piece_.size(); ++next) {
      const State state = piece_[next];
      for (std::size_t edge = first_[state]; edge < first_[state + 1]; ++edge) {
        const State other = neighbours_[edge];
        if (placed_[other] || visit_[other] == visits_) continue;
        visit_[other] = visits_;
        distance_[other] = distance_[state] + 1;
        piece_.push_back(other);
      }
      meter_.spend(first_[state + 1] - first_[state]);
    }
  }

  void cut(State within) {
    spread(within);
    spread(piece_.back());
    const std::uint32_t middle = distance_[piece_[piece_.size() / 2]];
    const bool whole = piece_.size() <= 8;
    for (const State state : piece_) {
      if (whole || distance_[state] == middle) place(state);
    }
  }

  Meter& meter_;
  std::vector<std::size_t> first_;
  std::vector<State> neighbours_;
  std::vector<bool> placed_;
  std::vector<std::uint32_t> visit_;
  std::vector<std::uint32_t> distance_;
  std::uint32_t visits_ = 0;
  std::vector<State> piece_;
  std::vector<State> backwards_;
};

}  // namespace

std::vector<State> dissection_order(std::span<const std::uint32_t> first, std::span<const State> to, Meter& meter) {
  return Dissection(first, to, meter).order();
}

}  // namespace ruleproof::odds
