#include "reports/html/map_ground.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cmath>
#include <map>
#include "model/base/words.h"

namespace ruleproof::html {
namespace {

// A map with no more places is always shown whole.
constexpr std::size_t places_shown_whole = 150;
// Beyond this, labels would be too small to read.
constexpr std::size_t most_places_labelled = 2'500;

// The colours that printed maps have taught players to expect. The last two are for kinds with no such habit.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> terrain_hues{{
    {"plain", " clear open plain plains field fields grass land normal farmland "},
    {"green", " wood woods forest forests jungle orchard trees "},
    {"blue", " lake sea ocean river water stream "},
    {"brown", " hill hills mountain mountains rough ridge broken "},
    {"grey", " town city village fort fortress urban castle "},
    {"teal", " marsh swamp bog fen "},
    {"sand", " desert sand beach road ford bridge "},
    {"rose", ""},
    {"lilac", ""},
}};

std::vector<std::string_view> hues_of(const std::vector<std::string>& terrains) {
  std::vector<std::string_view> hues(terrains.size());
  const auto is_free = [&](std::string_view hue) { return std::ranges::count(hues, hue) == 0; };
  for (std::size_t kind = 0; kind < terrains.size(); ++kind) {
    std::string word = " " + terrains[kind].substr(terrains[kind].rfind(' ') + 1) + " ";
    for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    for (const auto& [hue, words] : terrain_hues) {
      if (words.find(word) != std::string_view::npos && is_free(hue)) hues[kind] = hue;
    }
  }
  for (std::size_t kind = 0; kind < hues.size(); ++kind) {
    if (!hues[kind].empty()) continue;
    const auto spare =
        std::find_if(terrain_hues.rbegin(), terrain_hues.rend(), [&](auto& entry) { return is_free(entry.first); });
    hues[kind] = spare != terrain_hues.rend() ? spare->first : terrain_hues.at(kind % terrain_hues.size()).first;
  }
  return hues;
}

struct MapBox {
  MapPoint least;
  MapPoint most;

  void take_in(MapPoint point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  void widen(long x, long y) {
    least = {least.x - x, least.y - y};
    most = {most.x + x, most.y + y};
  }
  bool holds(MapPoint point) const {
    return least.x <= point.x && point.x <= most.x && least.y <= point.y && point.y <= most.y;
  }
};

MapBox box_around(const MapGround& ground, const std::vector<Value>& places) {
  MapBox box{ground.centre(places.front()), ground.centre(places.front())};
  for (const Value place : places) box.take_in(ground.centre(place));
  return box;
}

}  // namespace

std::string arrowhead(MapPoint from, MapPoint to) {
  const double angle = std::atan2(static_cast<double>(from.y - to.y), static_cast<double>(from.x - to.x));
  const auto barb = [&](double turn) {
    return fmt::format("{} {}", to.x + std::lround(12 * std::cos(angle + turn)),
                       to.y + std::lround(12 * std::sin(angle + turn)));
  };
  return fmt::format("M{}L{} {}L{}", barb(0.5), to.x, to.y, barb(-0.5));
}

std::string first_letters(const std::string& name, std::size_t most) {
  std::size_t letters = 0;
  std::size_t cut = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool begins_letter = (static_cast<unsigned char>(name[at]) & 0xC0U) != 0x80;
    if (begins_letter && ++letters == most) cut = at;
  }
  return letters <= most ? name : name.substr(0, cut) + "…";
}

std::string MapGround::outlines(std::span<const Value> places) const {
  std::string data;
  for (const Value place : places) data += fmt::format("M{} {}{}", centre(place).x, centre(place).y, layout_.outline);
  return data;
}

std::vector<Value> MapGround::shown_places(const std::vector<Value>& wanted) const {
  const bool whole = view_.places.size() <= places_shown_whole || wanted.empty();
  MapBox box = whole ? MapBox() : box_around(*this, wanted);
  box.widen(4 * half().x, 4 * half().y);
  std::vector<Value> shown;
  for (Value place = 0; place < static_cast<Value>(view_.places.size()); ++place) {
    if (whole || box.holds(centre(place))) shown.push_back(place);
  }
  return shown;
}

Html MapGround::links(const std::vector<Value>& shown) const {
  if (view_.map->is_grid()) return {};
  std::string data;
  for (const Value place : shown) {
    for (const Map::Link& link : view_.map->links_from(place)) {
      const bool both_ways = view_.map->adjacent(link.to, link.from);
      if (both_ways && link.to < place && std::ranges::binary_search(shown, link.to)) continue;
      const MapPoint from = centre(link.from);
      const MapPoint to = centre(link.to);
      data += fmt::format("M{} {}L{} {}", from.x, from.y, to.x, to.y);
      if (!both_ways) data += arrowhead(from, {(9 * from.x + 11 * to.x) / 20, (9 * from.y + 11 * to.y) / 20});
    }
  }
  return markup(R"(<path class="map-links" d="{}"/>)", data);
}

Html MapGround::labels(const std::vector<Value>& shown) const {
  constexpr std::size_t longest = 16;
  if (shown.size() > most_places_labelled) return {};
  Html all;
  for (const Value place : shown) {
    const std::string& caption = view_.captions[static_cast<std::size_t>(place)];
    const std::string label = first_letters(caption, longest);
    all += markup(R"(<text x="{}" y="{}">{}{}</text>)", centre(place).x, centre(place).y - 15, label,
                  label == caption ? Html() : markup("<title>{}</title>", caption));
  }
  return markup(R"(<g class="{}">{}</g>)", view_.map->is_grid() ? "map-labels" : "map-labels map-names", all);
}

Html MapGround::figure(const std::vector<Value>& wanted, const Html& above) const {
  const std::vector<Value> shown = shown_places(wanted);
  std::map<Value, std::vector<Value>> by_terrain;
  for (const Value place : shown)
    by_terrain[view_.terrain.empty() ? -1 : view_.terrain[static_cast<std::size_t>(place)]].push_back(place);
  const std::vector<std::string_view> hues = hues_of(view_.terrains);
  Html places;
  Html key;
  for (const auto& [kind, members] : by_terrain) {
    const std::string_view hue = kind < 0 ? "plain" : hues[static_cast<std::size_t>(kind)];
    places += markup(R"(<path class="map-places hue-{}" d="{}"/>)", hue, outlines(members));
    if (kind >= 0)
      key += markup(R"( <span class="hue-{}">{}</span>)", hue, view_.terrains[static_cast<std::size_t>(kind)]);
  }
  MapBox box = box_around(*this, shown);
  box.widen(half().x + 6, half().y + 6);
  const long width = box.most.x - box.least.x;
  const long height = box.most.y - box.least.y;
  const std::string title = (shown.size() < view_.places.size() ? "Part of the map " : "The map ") + spaced(view_.name);
  return markup(
      R"(<figure class="map"><div tabindex="0"><svg role="img" aria-label="{}" viewBox="{} {} {} {}" )"
      R"(style="min-width:{}px;min-height:{}px;max-width:{}px">{}{}{}{}</svg></div><figcaption>{}{}</figcaption></figure>)",
      title, box.least.x, box.least.y, width, height, width * 3 / 5, height * 3 / 5, width, links(shown), places,
      labels(shown), above, title, key);
}

}  // namespace ruleproof::html
