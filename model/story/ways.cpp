#include "model/story/ways.h"

#include <fmt/core.h>

#include <array>

#include "model/base/words.h"
#include "model/english/grammar.h"
#include "model/english/lexicon.h"
#include "model/findings/map_view.h"
#include "model/typing/maps.h"

namespace ruleproof {
namespace {

// Of the searches of one node, and of those of one path from one start between two picks.
constexpr std::size_t most_ways_told = 3;

// A chart does not show that a unit has yet to enter the map, but its status often says so.
constexpr std::array<std::string_view, 7> off_the_map{"waiting",    "off_map",       "offmap", "unplaced",
                                                      "undeployed", "reinforcement", "in_pool"};

std::string caption_of(const typed::Enum& places, Value place) {
  const auto called = places.values_called.find(place);
  return called != places.values_called.end() ? called->second : spaced(places.values[static_cast<std::size_t>(place)]);
}

// The def, or the ruling of the rule, in which a path is written.
const typed::Declared* owner_of_path(const typed::Book& book, Span path) {
  const auto holds = [&](const typed::Declared& declared) {
    return declared.whole.file == path.file && declared.whole.begin <= path.begin && path.end <= declared.whole.end;
  };
  if (const auto def = std::find_if(book.defs.begin(), book.defs.end(), holds); def != book.defs.end()) return &*def;
  const auto rule = std::find_if(book.rules.begin(), book.rules.end(), holds);
  return rule == book.rules.end() ? nullptr : &book.rulings[rule->ruling];
}

// "supply line", for a path in `supply_line`, `has_supply_line` or what is `called "supply line"`.
std::string noun_for_path(const typed::Declared* owner) {
  if (owner == nullptr) return "path";
  std::string name = owner->called.empty() ? spaced(owner->name) : owner->called;
  for (const std::string_view opening : {"has ", "have ", "traces ", "can trace ", "a ", "an ", "the "}) {
    if (name.starts_with(opening)) name.erase(0, opening.size());
  }
  const english::Words words = english::split_at_spaces(name);
  return !words.empty() && english::is_way_word(words[english::head_of(words)]) ? name : "path";
}

std::optional<Value> first_reached(const TracedSearch& search) {
  for (const TracedSearch::Goal& goal : search.goals) {
    if (search.reached.contains(goal.place)) return goal.place;
  }
  return std::nullopt;
}

Way way_of(const TracedSearch& search, std::optional<Value> goal) {
  Way way;
  for (Value place = goal.value_or(search.from); place != search.from; place = search.reached.at(place).before)
    way.route.push_back(place);
  way.route.push_back(search.from);
  std::reverse(way.route.begin(), way.route.end());
  if (goal) return way;
  std::set<Value> missed;
  for (const TracedSearch::Goal& other : search.goals) missed.insert(other.place);
  way.missed.assign(missed.begin(), missed.end());
  for (const auto& entry : search.reached) way.reach.push_back(entry.first);
  return way;
}

std::string way_sentence(const Way& way, const std::string& noun, const std::string& budget,
                         const std::function<std::string(Value)>& name) {
  constexpr std::size_t most_goals_named = 4;
  constexpr std::size_t most_steps_named = 12;
  const auto names = [&](std::span<const Value> places) {
    std::vector<std::string> all;
    for (const Value place : places) all.push_back(name(place));
    return all;
  };
  const std::string from = name(way.route.front());
  if (!way.missed.empty()) {
    const std::string goals = way.missed.size() <= most_goals_named
                                  ? listed(names(way.missed), "or")
                                  : fmt::format("any of the {} places in question", with_commas(way.missed.size()));
    return fmt::format("There is no {} from {} to {}{}", noun, from, goals, budget);
  }
  const std::span<const Value> between = std::span(way.route).subspan(1, way.route.size() - 2);
  const std::string by = between.empty()                     ? ""
                         : between.size() > most_steps_named ? fmt::format(", by way of {} places", between.size())
                                                             : ", by way of " + listed(names(between));
  return fmt::format("There is {} from {} to {}{}{}", english::with_article(noun), from, name(way.route.back()), by,
                     budget);
}

class MapViewer {
 public:
  MapViewer(const typed::Book& book, const Teller& teller, const Board& board) : book_(book), teller_(teller) {
    for (const NamedValue& variable : board.variables) on_board_.insert({0, variable.name});
    for (const Counter& unit : board.units) {
      for (const NamedValue& field : unit.fields) on_board_.insert({unit.number, field.name});
    }
  }

  MapView view(EnumId id) const {
    const typed::Enum& places = book_.enums[id];
    MapView view{.name = places.name, .map = places.map, .places = places.values, .terrain = places.terrain.of_places};
    for (Value place = 0; place < static_cast<Value>(places.values.size()); ++place)
      view.captions.push_back(caption_of(places, place));
    if (places.terrain.kinds) {
      const typed::Enum& kinds = book_.enums[places.terrain.kinds];
      for (Value kind = 0; kind < static_cast<Value>(kinds.values.size()); ++kind)
        view.terrains.push_back(caption_of(kinds, kind));
    }
    const auto is_map = [&](const Type& type) { return typed::map_of(book_, type) != nullptr; };
    for (const VariableId variable : book_.variables.ids()) {
      const std::vector<Type>& indexes = book_.variables[variable].indexes;
      if (indexes.size() == 1 && indexes[0].enumeration == id) add_layer(variable, view);
      if (book_.variables[variable].type.enumeration == id && std::ranges::none_of(indexes, is_map))
        add_pieces(variable, view);
    }
    return view;
  }

 private:
  MapView::Cell cell(VariableId id, std::size_t offset) const {
    const Value any = book_.variables[id].type.range.lo;
    Change change = teller_.change(id, offset, any, any);
    return {change.unit, std::move(change.name)};
  }

  void add_layer(VariableId id, MapView& view) const {
    const typed::Variable& variable = book_.variables[id];
    if (!on_board_.contains(cell(id, 0))) return;
    const bool has_usual = variable.initial || variable.type.kind != TypeKind::enumeration;
    MapView::Layer layer{
        variable.called.empty() ? spaced(variable.name) : variable.called,
        has_usual ? teller_.value(variable.type, variable.initial.value_or(variable.type.range.lo)) : ""};
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) layer.cells.push_back(cell(id, offset));
    view.layers.push_back(std::move(layer));
  }

  void add_pieces(VariableId id, MapView& view) const {
    const typed::Variable& variable = book_.variables[id];
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      MapView::Piece piece{cell(id, offset)};
      if (!on_board_.contains(piece.place)) continue;
      if (variable.owner) add_status(variable.owner, piece);
      view.pieces.push_back(std::move(piece));
    }
  }

  void add_status(UnitTypeId type, MapView::Piece& piece) const {
    for (const VariableId id : book_.unit_types[type].fields) {
      const typed::Variable& field = book_.variables[id];
      if (!field.type.enumeration || !book_.enums[field.type.enumeration].is_states || field.indexes.size() > 1)
        continue;
      const typed::Enum& chart = book_.enums[field.type.enumeration];
      for (Value status = 0; status <= field.type.range.hi; ++status) {
        const std::string name = teller_.value(field.type, status);
        const bool is_final =
            std::ranges::count(chart.edges, status, &typed::Edge::from) == 0 && status != field.initial;
        if (is_final || std::ranges::count(off_the_map, name) > 0) piece.gone.push_back(name);
      }
      piece.status = {piece.place.unit, field.name};
      if (!piece.gone.empty()) return;
    }
  }

  const typed::Book& book_;
  const Teller& teller_;
  std::set<MapView::Cell> on_board_;
};

}  // namespace

ToldWay WayTeller::tell(const TracedSearch& search, std::optional<Value> goal) const {
  const flow::Search& what = model_.graph.searches[static_cast<std::size_t>(model_.graph.exprs[search.expr].value)];
  const typed::Enum& places = model_.book.enums[what.map];
  Way way = way_of(search, goal);
  way.map = places.name;
  const std::string budget =
      !what.has_limit ? ""
      : goal          ? fmt::format(", for {} of the {} allowed", search.reached.at(*goal).spent, search.limit)
                      : fmt::format(" for {} or less", search.limit);
  const typed::Declared* owner = owner_of_path(model_.book, what.span);
  const std::string noun = noun_for_path(owner);
  const auto written = [&](Value place) { return places.values[static_cast<std::size_t>(place)]; };
  const std::string asker = owner != nullptr && noun == "path" ? fmt::format(" (`{}`)", owner->name) : "";
  std::string text = way_sentence(way, noun, budget, written) + asker + ".";
  std::string english = way_sentence(way, noun, budget, [&](Value place) { return caption_of(places, place); }) + ".";
  return {std::move(text), std::move(english), what.span, std::make_shared<const Way>(std::move(way))};
}

std::vector<ToldWay> WayTeller::after(const flow::Node& node, const Machine& machine, bool defect) {
  const std::vector<TracedSearch>& searches = machine.searches();
  const bool lists_options = std::holds_alternative<flow::Choice>(node.what);
  if (lists_options) offered_ = searches;
  if (!defect && (lists_options || std::holds_alternative<flow::Effect>(node.what))) return {};
  // Among many, the odd ones out are what matters: the one unit that is cut off.
  const auto found = static_cast<std::size_t>(
      std::ranges::count_if(searches, [](const TracedSearch& search) { return first_reached(search).has_value(); }));
  const bool wants_found = found > 0 && (2 * found < searches.size() || found == searches.size());
  std::vector<ToldWay> told;
  for (const TracedSearch& search : searches) {
    const std::optional<Value> goal = first_reached(search);
    if (told.size() == most_ways_told || (searches.size() > 1 && goal.has_value() != wants_found)) continue;
    ToldWay way = tell(search, goal);
    const std::pair key(way.span, search.from);
    const bool is_news = std::exchange(last_told_[key], way.text) != way.text && ++times_told_[key] <= most_ways_told;
    if (is_news || defect) told.push_back(std::move(way));
  }
  return told;
}

// Options are listed in order, so the last goal that was asked about before one was offered is that option's own.
std::optional<ToldWay> WayTeller::picked(std::size_t option, std::span<const Value> values) {
  times_told_.clear();
  for (auto search = offered_.rbegin(); search != offered_.rend(); ++search) {
    for (const TracedSearch::Goal& goal : search->goals) {
      if (goal.option == option && std::ranges::count(values, goal.place) > 0 && search->reached.contains(goal.place))
        return tell(*search, goal.place);
    }
  }
  return std::nullopt;
}

std::vector<std::shared_ptr<const MapView>> map_views(const Model& model, const Teller& teller, const Story& story) {
  std::vector<std::shared_ptr<const MapView>> views;
  for (const EnumId id : model.book.enums.ids()) {
    if (!model.book.enums[id].map) continue;
    MapView view = MapViewer(model.book, teller, story.board).view(id);
    const auto is_on_it = [&](const Event& event) { return event.way && event.way->map == view.name; };
    if (!view.pieces.empty() || !view.layers.empty() || std::ranges::any_of(story.events, is_on_it))
      views.push_back(std::make_shared<const MapView>(std::move(view)));
  }
  return views;
}

std::vector<const Event*> ways_to_the_end(const Story& story) {
  std::vector<const Event*> ways;
  for (std::size_t after = story.events.size(); after > 1 && ways.size() < most_ways_told; --after) {
    const Event& event = story.events[after - 2];
    if (event.type != Event::Type::ruling) break;
    if (event.way) ways.insert(ways.begin(), &event);
  }
  return ways;
}

}  // namespace ruleproof
