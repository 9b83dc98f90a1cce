// The part of a drawn map that never changes: its places, terrain and links.
#pragma once

#include "model/findings/map_view.h"
#include "reports/html/map_layout.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

class MapGround {
 public:
  // The view must outlive it.
  explicit MapGround(const MapView& view) : view_(view), layout_(lay_out_map(*view.map)) {}

  MapPoint centre(Value place) const { return layout_.centres[static_cast<std::size_t>(place)]; }
  MapPoint half() const { return layout_.half; }
  // Path data.
  std::string outlines(std::span<const Value> places) const;
  // The figure, with `above` drawn on it. Of a large map it shows the part around these places.
  Html figure(const std::vector<Value>& wanted, const Html& above) const;

 private:
  std::vector<Value> shown_places(const std::vector<Value>& wanted) const;
  Html links(const std::vector<Value>& shown) const;
  Html labels(const std::vector<Value>& shown) const;

  const MapView& view_;
  MapLayout layout_;
};

// Path data for an arrowhead with its tip at `to`, as seen from `from`.
std::string arrowhead(MapPoint from, MapPoint to);
// The first letters of a name, with an ellipsis if there are more.
std::string first_letters(const std::string& name, std::size_t most);

}  // namespace ruleproof::html
