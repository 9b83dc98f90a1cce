#include "reports/html/map_layout.h"

#include <cmath>
#include <complex>
#include <numeric>

#include "platform/stop.h"

namespace ruleproof::html {
namespace {

using Spot = std::complex<double>;

// How many links apart two areas are drawn. A link counts both ways here, and islands lie a little beyond the rest.
class Spacing {
 public:
  explicit Spacing(const Map& map) : both_ways_(map.size(), with_returns(map.links())) {}
  std::size_t size() const { return both_ways_.size(); }
  double operator()(std::size_t a, std::size_t b) const {
    const Value links = both_ways_.distance(static_cast<Value>(a), static_cast<Value>(b));
    return links == Map::no_way ? 1.2 + static_cast<double>(both_ways_.distance_range().hi) / 2
                                : static_cast<double>(links);
  }

 private:
  static std::vector<Map::Link> with_returns(std::vector<Map::Link> links) {
    for (std::size_t i = links.size(); i-- > 0;) links.push_back({links[i].to, links[i].from});
    return links;
  }

  Map both_ways_;
};

// Two areas that are far apart give the first axis, and the one that is farthest from both gives the second.
std::vector<Spot> first_guess(const Spacing& apart) {
  const auto farthest = [&](std::size_t a, std::size_t b) {
    const auto gap = [&](std::size_t area) { return std::min(apart(a, area), apart(b, area)); };
    std::size_t best = 0;
    for (std::size_t area = 1; area < apart.size(); ++area) best = gap(area) > gap(best) ? area : best;
    return best;
  };
  const std::size_t east = farthest(0, 0);
  const std::size_t west = farthest(east, east);
  const std::size_t north = farthest(east, west);
  std::vector<Spot> spots;
  for (std::size_t area = 0; area < apart.size(); ++area) {
    // Areas that are alike in all three must not start on one spot.
    const Spot nudge = std::polar(0.2, 2.4 * static_cast<double>(area));
    spots.push_back(Spot((apart(west, area) - apart(east, area)) / 2, apart(north, area) / 2) + nudge);
  }
  return spots;
}

// Turns the drawing so that it is widest from left to right. Squaring doubles each angle, so that opposite ends agree.
void lay_on_its_side(std::vector<Spot>& spots) {
  const Spot middle = std::accumulate(spots.begin(), spots.end(), Spot()) / static_cast<double>(spots.size());
  Spot squares;
  for (const Spot spot : spots) squares += (spot - middle) * (spot - middle);
  for (Spot& spot : spots) spot *= std::polar(1.0, -std::arg(squares) / 2);
}

// Stress majorization: each area in turn moves to the mean of where the others would have it, with near ones counting
// most. No such move makes the distances on the page fit those on the map worse.
std::vector<MapPoint> centres_of_areas(const Map& map) {
  constexpr std::size_t most_rounds = 200;
  constexpr std::size_t most_pairs = 40'000'000;
  const Spot link_length(160, 105);
  const Spacing apart(map);
  std::vector<Spot> spots = first_guess(apart);
  for (std::size_t round = std::min(most_rounds, most_pairs / (map.size() * map.size())); round > 0; --round) {
    for (std::size_t a = 0; a < spots.size() && spots.size() > 1; ++a) {
      stop_point();
      Spot sum;
      double weights = 0;
      for (std::size_t b = 0; b < spots.size(); ++b) {
        if (a == b) continue;
        const double wanted = apart(a, b);
        const Spot away = spots[a] - spots[b];
        sum += (spots[b] + away * (wanted / std::max(std::sqrt(std::norm(away)), 1e-6))) / (wanted * wanted);
        weights += 1 / (wanted * wanted);
      }
      spots[a] = sum / weights;
    }
  }
  lay_on_its_side(spots);
  std::vector<MapPoint> centres;
  centres.reserve(spots.size());
  for (const Spot spot : spots)
    centres.push_back({std::lround(spot.real() * link_length.real()), std::lround(spot.imag() * link_length.imag())});
  return centres;
}

}  // namespace

MapLayout lay_out_map(const Map& map) {
  if (!map.is_grid())
    return {centres_of_areas(map), {54, 30}, "m-44-30h88q10 0 10 10v40q0 10-10 10h-88q-10 0-10-10v-40q0-10 10-10z"};
  MapLayout layout = map.has_hexes() ? MapLayout{{}, {32, 28}, "m-32 0l16-28h32l16 28-16 28h-32z"}
                                     : MapLayout{{}, {28, 28}, "m-28-28h56v56h-56z"};
  for (Value place = 0; place < static_cast<Value>(map.size()); ++place) {
    const Value column = map.column(place);
    // Hexes are numbered from the top, and squares from the bottom.
    layout.centres.push_back(map.has_hexes()
                                 ? MapPoint{48 * column, 56 * map.row(place) + (map.is_low(column) ? 28 : 0)}
                                 : MapPoint{56 * column, -56 * map.row(place)});
  }
  return layout;
}

}  // namespace ruleproof::html
