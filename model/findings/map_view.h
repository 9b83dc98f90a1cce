// A map and the paths on it, as a story shows them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/base/map.h"

namespace ruleproof {

struct MapView {
  // A value of the story's board, by the unit and the name that its changes have.
  struct Cell {
    int unit = 0;
    std::string name;
    auto operator<=>(const Cell&) const = default;
  };
  // A field or variable that holds a place.
  struct Piece {
    Cell place;
    // For a unit with a status chart: its status, and those from which there is no way back into play.
    Cell status;
    std::vector<std::string> gone;
  };
  // A variable that has a cell for each place.
  struct Layer {
    std::string name;
    // What is not worth showing.
    std::string usual;
    std::vector<Cell> cells;
  };

  std::string name;
  std::shared_ptr<const Map> map;
  // By place: as the book writes it, and as it is called.
  std::vector<std::string> places;
  std::vector<std::string> captions;
  // The kinds of terrain, and that of each place, which is negative if it has none. Both are empty if the book gives
  // none.
  std::vector<std::string> terrains;
  std::vector<Value> terrain;
  std::vector<Piece> pieces;
  std::vector<Layer> layers;
};

struct Way {
  std::string map;
  // From the start to the goal. If there is no way, the start alone.
  std::vector<Value> route;
  // If there is none: the goals, and all that can be reached.
  std::vector<Value> missed;
  std::vector<Value> reach;
};

}  // namespace ruleproof
