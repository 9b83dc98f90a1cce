#include "model/base/map.h"

#include <fmt/core.h>

#include "platform/stop.h"

namespace ruleproof {

Map::Map(std::size_t areas, std::vector<Link> links) : links_(std::move(links)), from_keys_(areas), to_keys_(areas) {
  std::sort(links_.begin(), links_.end());
  links_.erase(std::unique(links_.begin(), links_.end()), links_.end());
  index_links();
  measure_areas();
}

Map::Map(Shape shape, Value columns, Value rows) : shape_(shape), columns_(columns), rows_(rows) {
  measure_grid();
  link_grid();
  index_links();
}

std::string Map::label(Value place) const {
  if (has_hexes())
    return fmt::format("{0:0{2}}{1:0{2}}", column(place), row(place), std::max(columns_, rows_) > 99 ? 3 : 2);
  constexpr Value letters = 26;
  std::string file;
  for (Value rest = column(place); rest > 0; rest = (rest - 1) / letters)
    file.insert(file.begin(), static_cast<char>('a' + (rest - 1) % letters));
  return file + std::to_string(row(place));
}

void Map::index_links() {
  first_links_.assign(size() + 1, 0);
  for (const Link& link : links_) ++first_links_[static_cast<std::size_t>(link.from) + 1];
  for (std::size_t place = 0; place < size(); ++place) first_links_[place + 1] += first_links_[place];
}

// A breadth-first search from each area.
void Map::measure_areas() {
  distances_.assign(size() * size(), no_way);
  std::vector<Value> queue;
  for (std::size_t start = 0; start < size(); ++start) {
    stop_point();
    from_keys_[start] = static_cast<Value>(start * size());
    to_keys_[start] = static_cast<Value>(start);
    Value* const row = &distances_[start * size()];
    row[start] = 0;
    queue.assign(1, static_cast<Value>(start));
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Link& link : links_from(queue[next])) {
        if (row[link.to] != no_way) continue;
        row[link.to] = row[link.from] + 1;
        queue.push_back(link.to);
      }
    }
    distance_range_ = hull(distance_range_, {queue.size() < size() ? no_way : 0, row[queue.back()]});
  }
}

// On a grid, a distance depends only on how far the two places are apart across and down, so the table has one entry
// for each such offset. Hexes are counted down in halves: a step to the next column also goes one half up or down, and
// what is left is made up two halves at a time. The edge of the map forces no detour, as a way can zigzag along it.
void Map::measure_grid() {
  const Value tallest = has_hexes() ? 2 * rows_ - 1 : rows_ - 1;
  const Value stride = 2 * tallest + 1;
  for (Value across = 1 - columns_; across < columns_; ++across) {
    for (Value down = -tallest; down <= tallest; ++down) {
      const Value x = std::abs(across);
      const Value y = std::abs(down);
      const Value on_squares = shape_ == Shape::squares ? x + y : std::max(x, y);
      distances_.push_back(has_hexes() ? x + std::max<Value>(y - x, 0) / 2 : on_squares);
    }
  }
  for (Value place = 0; place < columns_ * rows_; ++place) {
    const Value down = has_hexes() ? 2 * (row(place) - 1) + (is_low(column(place)) ? 1 : 0) : row(place) - 1;
    const Value key = (column(place) - 1) * stride + down;
    from_keys_.push_back((columns_ - 1) * stride + tallest + key);
    to_keys_.push_back(-key);
  }
  distance_range_ = {0, *std::max_element(distances_.begin(), distances_.end())};
}

void Map::link_grid() {
  for (Value from = 0; from < columns_ * rows_; ++from) {
    stop_point();
    for (Value x = std::max<Value>(column(from) - 1, 1); x <= std::min(column(from) + 1, columns_); ++x) {
      for (Value y = std::max<Value>(row(from) - 1, 1); y <= std::min(row(from) + 1, rows_); ++y) {
        const Value to = (x - 1) * rows_ + y - 1;
        if (adjacent(from, to)) links_.push_back({from, to});
      }
    }
  }
}

}  // namespace ruleproof
