// Where the places of a map are drawn.
#pragma once

#include <vector>

#include "model/base/map.h"

namespace ruleproof::html {

// In the units of the drawing, with y going down.
struct MapPoint {
  long x = 0;
  long y = 0;
  bool operator==(const MapPoint&) const = default;
};

struct MapLayout {
  // By place.
  std::vector<MapPoint> centres;
  // Half the width and height of a place.
  MapPoint half;
  // Its outline as path data, from its centre.
  const char* outline = "";
};

MapLayout lay_out_map(const Map& map);

}  // namespace ruleproof::html
