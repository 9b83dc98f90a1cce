#include "reports/html/maps.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "model/base/words.h"
#include "reports/html/map_ground.h"

namespace ruleproof::html {
namespace {

// For a mark that is drawn where it belongs.
constexpr const char* mark_in_place = "0 0";

// "3=48 56|7=". A mark that `before` lacks was hidden.
std::string changed_marks(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  std::string changes;
  for (std::size_t mark = 0; mark < after.size(); ++mark) {
    if (after[mark] != (mark < before.size() ? before[mark] : ""))
      changes += fmt::format("{}{}={}", changes.empty() ? "" : "|", mark, after[mark]);
  }
  return changes;
}

}  // namespace

class MapDrawing {
 public:
  MapDrawing(const MapView& view, const Board& board, std::vector<std::string>& marks)
      : view_(view), board_(board), ground_(view), marks_(marks) {
    for (std::size_t place = 0; place < view.places.size(); ++place)
      places_[view.places[place]] = static_cast<Value>(place);
    for (const NamedValue& variable : board.variables) values_[{0, variable.name}] = variable.value;
    for (const Counter& unit : board.units) {
      for (const NamedValue& field : unit.fields) values_[{unit.number, field.name}] = field.value;
      sides_.insert(unit.side);
    }
    for (const MapView::Piece& piece : view.pieces) piece_marks_.push_back(add_mark(pieces_, shape_of(piece)));
    stand_pieces();
    for (std::size_t layer = 0; layer < view.layers.size(); ++layer) {
      for (std::size_t place = 0; place < view.places.size(); ++place) {
        layer_cells_[view.layers[layer].cells[place]] = {layer, static_cast<Value>(place)};
        label(view.layers[layer].cells[place]);
      }
    }
  }

  void take(const Event& event) {
    const bool has_way = event.way && event.way->map == view_.name;
    if (has_way ? !in_row_of_ways_ : event.type == Event::Type::step || event.type == Event::Type::pick) hide_ways();
    if (has_way) show(*event.way);
    in_row_of_ways_ = has_way;
    for (const Change& change : event.changes) {
      const MapView::Cell cell{change.unit, change.name};
      values_[cell] = change.to;
      if (layer_cells_.contains(cell)) label(cell);
      if (event.changes.size() == 1 && std::ranges::count(view_.pieces, cell, &MapView::Piece::place) > 0)
        show_move(places_.at(change.from), places_.at(change.to));
    }
    if (!event.changes.empty()) stand_pieces();
  }

  Html figure() const {
    Html above;
    for (const std::vector<Drawn>* list : {&ways_, &labels_, &pieces_}) {
      for (const auto& [mark, shape] : *list) {
        const std::string& state = marks_[mark];
        const std::string spot = state.empty() ? mark_in_place : state.substr(0, state.find(" gone"));
        above += markup(R"html(<g data-mark="{}" class="{}" transform="translate({})">{}</g>)html", mark,
                        state.empty()   ? "off"
                        : spot == state ? ""
                                        : "gone",
                        spot, shape);
      }
    }
    return ground_.figure({wanted_.begin(), wanted_.end()}, above);
  }

 private:
  using Drawn = std::pair<std::size_t, Html>;

  std::size_t add_mark(std::vector<Drawn>& list, Html shape) {
    list.emplace_back(marks_.size(), std::move(shape));
    marks_.emplace_back();
    return list.back().first;
  }

  // A unit's first place is its counter. Any other, such as a target, is a tag like that of a variable.
  Html shape_of(const MapView::Piece& piece) {
    constexpr std::size_t longest = 9;
    const int number = piece.place.unit;
    const std::string name = spaced(number == 0 ? piece.place.name : fmt::format("{} {}", number, piece.place.name));
    if (number == 0 || !with_counters_.insert(number).second) {
      return markup(R"(<g class="map-tag"><title>{}</title><rect x="-25" y="-9" width="50" height="18" rx="9"/>)"
                    R"(<text y="3">{}</text></g>)",
                    name, first_letters(name, longest));
    }
    const Counter& unit = board_.units.at(static_cast<std::size_t>(number) - 1);
    // The sides have the colours of their counters on the board.
    const auto side = std::distance(sides_.begin(), sides_.find(unit.side)) % 4;
    return markup(R"(<g class="map-counter map-side-{}"><title>{}</title><rect x="-12" y="-12" width="24" height="24" )"
                  R"(rx="3"/><text y="5">{}</text></g>)",
                  side, unit.plain(), number);
  }

  // Those on one place are fanned out.
  void stand_pieces() {
    std::map<Value, std::vector<std::size_t>> stacks;
    for (std::size_t piece = 0; piece < view_.pieces.size(); ++piece)
      stacks[places_.at(values_.at(view_.pieces[piece].place))].push_back(piece);
    for (const auto& [place, stack] : stacks) {
      wanted_.insert(place);
      const auto gaps = static_cast<long>(stack.size()) - 1;
      const long width = std::min(2 * ground_.half().x - 34, 26 * gaps);
      const long height = std::min<long>(14, 14 * gaps);
      for (long i = 0; i <= gaps; ++i) {
        const std::size_t number = stack[static_cast<std::size_t>(i)];
        const MapView::Piece& piece = view_.pieces[number];
        const auto status = values_.find(piece.status);
        const bool gone = status != values_.end() && std::ranges::count(piece.gone, status->second) > 0;
        const auto along = [&](long length) { return gaps == 0 ? 0 : length * i / gaps - length / 2; };
        marks_[piece_marks_[number]] = fmt::format("{} {}{}", ground_.centre(place).x + along(width),
                                                   ground_.centre(place).y + 4 + along(height), gone ? " gone" : "");
      }
    }
  }

  // What a variable holds for a place is written at its foot, unless it is the usual.
  void label(const MapView::Cell& cell) {
    constexpr std::size_t longest = 10;
    const auto [layer, place] = layer_cells_.at(cell);
    const std::string& value = values_.at(cell);
    std::map<std::string, std::size_t>& labels = label_marks_[cell];
    for (const auto& entry : labels) marks_[entry.second].clear();
    if (value == view_.layers[layer].usual) return;
    if (!labels.contains(value)) {
      const std::string& name = view_.layers[layer].name;
      const std::string text = value == "true" ? name : value == "false" ? "not " + name : spaced(value);
      const MapPoint at = ground_.centre(place);
      labels[value] = add_mark(
          labels_, markup(R"(<text class="map-note" x="{}" y="{}">{}<title>{}: {}</title></text>)", at.x,
                          at.y + 25 - 9 * static_cast<long>(layer % 4), first_letters(text, longest), name, value));
    }
    marks_[labels[value]] = mark_in_place;
    wanted_.insert(place);
  }

  void hide_ways() {
    for (const std::size_t mark : std::exchange(shown_ways_, {})) marks_[mark].clear();
    traced_ = {};
  }

  void add_way(Html shape) {
    shown_ways_.push_back(add_mark(ways_, std::move(shape)));
    marks_[shown_ways_.back()] = mark_in_place;
  }

  // It stops short of the last centre, where a counter may stand.
  std::string line_through(const std::vector<Value>& route) {
    std::vector<MapPoint> points;
    for (const Value place : route) {
      points.push_back({ground_.centre(place).x, ground_.centre(place).y + 4});
      wanted_.insert(place);
    }
    const MapPoint before = points[points.size() - 2];
    MapPoint& tip = points.back();
    const auto across = static_cast<double>(tip.x - before.x);
    const auto down = static_cast<double>(tip.y - before.y);
    const double share = 17 / std::max(std::hypot(across, down), 17.0);
    tip = {tip.x - std::lround(across * share), tip.y - std::lround(down * share)};
    std::string data;
    for (const MapPoint point : points) data += fmt::format("{}{} {}", data.empty() ? "M" : "L", point.x, point.y);
    return data + arrowhead(before, tip);
  }

  void show(const Way& way) {
    constexpr std::size_t most_goals = 12;
    constexpr std::size_t most_dots = 2'500;
    if (way.missed.empty()) {
      traced_ = {way.route.front(), way.route.back()};
      return add_way(markup(R"(<path class="map-way" d="{}"/>)", line_through(way.route)));
    }
    const std::vector<Value> goals = way.missed.size() <= most_goals ? way.missed : std::vector<Value>();
    std::string dots;
    for (const Value place : way.reach.size() <= most_dots ? way.reach : way.route)
      dots += fmt::format("M{} {}h0", ground_.centre(place).x, ground_.centre(place).y + 4);
    wanted_.insert(way.route.front());
    wanted_.insert(goals.begin(), goals.end());
    add_way(markup(R"(<path class="map-reach" d="{}"><title>This place can be reached</title></path>)"
                   R"(<path class="map-start" d="{}"/><path class="map-missed" d="{}"/>)",
                   dots, ground_.outlines(way.route), ground_.outlines(goals)));
  }

  // A move for which no path was traced is a straight arrow.
  void show_move(Value from, Value to) {
    if (traced_ == Map::Link{from, to} || from == to) return;
    hide_ways();
    add_way(markup(R"(<path class="map-way map-leap" d="{}"/>)", line_through({from, to})));
  }

  const MapView& view_;
  const Board& board_;
  MapGround ground_;
  std::vector<std::string>& marks_;
  std::map<std::string, Value> places_;
  std::set<std::string> sides_;
  std::map<MapView::Cell, std::string> values_;
  // The places that must be in the picture.
  std::set<Value> wanted_;

  std::vector<Drawn> pieces_;
  std::vector<std::size_t> piece_marks_;
  std::set<int> with_counters_;

  std::vector<Drawn> labels_;
  std::map<MapView::Cell, std::pair<std::size_t, Value>> layer_cells_;
  std::map<MapView::Cell, std::map<std::string, std::size_t>> label_marks_;

  std::vector<Drawn> ways_;
  std::vector<std::size_t> shown_ways_;
  bool in_row_of_ways_ = false;
  // The ends of the latest path that is shown.
  Map::Link traced_;
};

ReplayMaps::ReplayMaps(const Story& story) {
  for (const auto& view : story.maps) drawings_.push_back(std::make_unique<MapDrawing>(*view, story.board, marks_));
  first_marks_ = marks_;
}

ReplayMaps::~ReplayMaps() = default;

Html ReplayMaps::attribute(const Event& event) {
  const std::vector<std::string> before = marks_;
  for (const auto& drawing : drawings_) drawing->take(event);
  return around(R"( data-marks="{}")", changed_marks(before, marks_));
}

Html ReplayMaps::figures() const {
  Html all;
  for (const auto& drawing : drawings_) all += drawing->figure();
  return all.empty() ? all
                     : markup(R"(<div class="maps" data-marks="{}">{}</div>)", changed_marks({}, first_marks_), all);
}

}  // namespace ruleproof::html
