// The places of a map, the links between them, and how far apart they are.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/base/value.h"

namespace ruleproof {

// Places are numbered from 0. Those of a grid go column by column.
class Map {
 public:
  enum class Shape : std::uint8_t { areas, hexes_even_low, hexes_odd_low, squares, squares_with_corners };
  // One way. A link both ways is two of these.
  struct Link {
    Value from = 0;
    Value to = 0;
    auto operator<=>(const Link&) const = default;
  };
  static constexpr Value no_way = -1;

  // A link may be given more than once.
  Map(std::size_t areas, std::vector<Link> links);
  Map(Shape shape, Value columns, Value rows);

  Shape shape() const { return shape_; }
  bool is_grid() const { return shape_ != Shape::areas; }
  bool has_hexes() const { return shape_ == Shape::hexes_even_low || shape_ == Shape::hexes_odd_low; }
  std::size_t size() const { return from_keys_.size(); }

  // These are for grids. Columns and rows count from 1.
  Value columns() const { return columns_; }
  Value rows() const { return rows_; }
  Value column(Value place) const { return place / rows_ + 1; }
  Value row(Value place) const { return place % rows_ + 1; }
  // Whether the column sits half a hex lower than those beside it.
  bool is_low(Value column) const { return has_hexes() && (column % 2 == 0) == (shape_ == Shape::hexes_even_low); }
  // As it is printed: "0503", "e4".
  std::string label(Value place) const;

  // Sorted. Those from a place run from its `first_link` up to that of the next place.
  const std::vector<Link>& links() const { return links_; }
  std::size_t first_link(Value place) const { return first_links_[static_cast<std::size_t>(place)]; }
  std::span<const Link> links_from(Value place) const {
    return std::span(links_).subspan(first_link(place), first_link(place + 1) - first_link(place));
  }

  // The fewest links, or `no_way`.
  Value distance(Value from, Value to) const {
    const Value key = from_keys_[static_cast<std::size_t>(from)] + to_keys_[static_cast<std::size_t>(to)];
    return distances_[static_cast<std::size_t>(key)];
  }
  bool adjacent(Value from, Value to) const { return distance(from, to) == 1; }
  // Holds every value of `distance`.
  Interval distance_range() const { return distance_range_; }
  // The three tables of `distance`, for the machine.
  const std::vector<Value>& from_keys() const { return from_keys_; }
  const std::vector<Value>& to_keys() const { return to_keys_; }
  const std::vector<Value>& distances() const { return distances_; }

 private:
  void index_links();
  void measure_areas();
  void measure_grid();
  void link_grid();

  Shape shape_ = Shape::areas;
  Value columns_ = 0;
  Value rows_ = 0;
  std::vector<Link> links_;
  std::vector<std::size_t> first_links_;
  std::vector<Value> from_keys_;
  std::vector<Value> to_keys_;
  std::vector<Value> distances_;
  Interval distance_range_;
};

namespace limits {

// The distances between areas are a table of every pair.
inline constexpr std::size_t areas = 2'000;
inline constexpr std::size_t links = 50'000;
inline constexpr std::size_t grid_places = 50'000;
inline constexpr std::size_t grid_side = 999;

}  // namespace limits
}  // namespace ruleproof
