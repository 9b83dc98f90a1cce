// Spreads over a map from one place, by Dijkstra's method, and can be broken off and taken up again.
//
// Costs are not negative, and the cheapest place that waits goes next, so a place has its least cost by the time that
// its links are followed. Among equals the one nearest to the goal goes first, which only makes the search shorter. A
// place counts as reached as soon as some way to it is within the limit.
#pragma once

#include <optional>

#include "model/base/map.h"

namespace ruleproof {

class Flood {
 public:
  static constexpr Value nowhere = -1;

  // The links of a place are followed only if at least `least` of the limit is left there. The map must outlive it.
  void start(const Map& map, Value from, Value limit, Value least) {
    map_ = &map;
    from_ = from;
    limit_ = limit;
    least_ = least;
    marks_.resize(map.size());
    ++round_;
    waiting_.clear();
    link_ = end_ = 0;
    arrivals_ = 0;
    arrive(from, nowhere, 0, nowhere);
  }

  // Goes on until it reaches the goal or can go no further. Towards `nowhere` it also asks about the links that could
  // gain nothing, so that which are asked does not depend on their order. `cost_of` takes the number of a link, and
  // gives a negative cost for one that is closed. Where it gives nothing, this returns false and will ask again.
  template <class CostOf>
  bool spread(Value goal, const CostOf& cost_of) {
    while (goal == nowhere || !has_reached(goal)) {
      if (link_ == end_ && !take_next()) break;
      for (; link_ < end_; ++link_) {
        const Map::Link& link = map_->links()[link_];
        const Value spent = spent_on(link.from);
        if (link.to == from_ || (goal != nowhere && !improves(link.to, spent))) continue;
        const std::optional<Value> cost = cost_of(link_);
        if (!cost) return false;
        if (*cost >= 0 && *cost <= limit_ - spent && improves(link.to, spent + *cost))
          arrive(link.to, link.from, spent + *cost, goal);
      }
    }
    return true;
  }

  bool is_over() const { return link_ == end_ && waiting_.empty(); }
  bool has_reached(Value place) const { return mark(place).round == round_; }
  // These two are for places that it has reached. The start is entered from `nowhere`.
  Value spent_on(Value place) const { return mark(place).spent; }
  Value entered_from(Value place) const { return mark(place).before; }

 private:
  struct Mark {
    std::uint64_t round = 0;
    Value spent = 0;
    Value before = nowhere;
  };
  struct Waiting {
    Value spent;
    std::uint32_t tie;
    std::uint32_t place;
    bool operator<(const Waiting& other) const { return spent != other.spent ? spent > other.spent : tie > other.tie; }
  };

  const Mark& mark(Value place) const { return marks_[static_cast<std::size_t>(place)]; }
  bool improves(Value place, Value spent) const { return !has_reached(place) || spent < spent_on(place); }

  void arrive(Value place, Value before, Value spent, Value goal) {
    marks_[static_cast<std::size_t>(place)] = {round_, spent, before};
    if (limit_ < least_ || spent > limit_ - least_) return;
    // `no_way` comes out as the greatest.
    const auto tie = goal == nowhere ? arrivals_++ : static_cast<std::uint32_t>(map_->distance(place, goal));
    waiting_.push_back({spent, tie, static_cast<std::uint32_t>(place)});
    std::push_heap(waiting_.begin(), waiting_.end());
  }

  bool take_next() {
    while (!waiting_.empty()) {
      std::pop_heap(waiting_.begin(), waiting_.end());
      const Waiting next = waiting_.back();
      waiting_.pop_back();
      if (next.spent != spent_on(next.place)) continue;
      link_ = map_->first_link(next.place);
      end_ = map_->first_link(Value{next.place} + 1);
      return true;
    }
    return false;
  }

  const Map* map_ = nullptr;
  Value from_ = 0;
  Value limit_ = 0;
  Value least_ = 0;
  // A mark of an earlier round is no mark.
  std::vector<Mark> marks_;
  std::uint64_t round_ = 0;
  std::vector<Waiting> waiting_;
  std::uint32_t arrivals_ = 0;
  // The links still to be followed from the present place.
  std::size_t link_ = 0;
  std::size_t end_ = 0;
};

}  // namespace ruleproof
