#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <tuple>

#include "model/findings/map_view.h"
#include "platform/paths.h"
#include "platform/stop.h"
#include "reports/formats/formats.h"
#include "reports/formats/json_text.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

template <class Items, class Convert>
Json list_json(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) {
    stop_point();
    list.push_back(convert(item));
  }
  return list;
}

// The names must differ: they are appended with no search, which would take quadratic time.
template <class Items, class Convert>
Json map_json(const Items& items, Convert convert) {
  Json::object_t object;
  for (const auto& [name, value] : items) object.push_back({name, convert(value)});
  return object;
}

template <class Enum>
std::string_view word_for(Enum value, std::initializer_list<std::string_view> words) {
  return words.begin()[static_cast<std::size_t>(value)];
}

std::string_view use_name(Use use) { return word_for(use, {"used", "never", "unknown"}); }

Json values_json(const std::vector<NamedValue>& values) {
  Json::object_t object;
  for (const NamedValue& each : values) object.push_back({each.name, each.value});
  return object;
}

Json figure_json(double value) { return std::isinf(value) ? Json("infinity") : Json(value); }

Json bounds_json(const Bounds& bounds) {
  Json json{{"min", figure_json(bounds.min)}, {"max", figure_json(bounds.max)}};
  if (!bounds.min_exact.empty()) json["min_exact"] = bounds.min_exact;
  if (!bounds.max_exact.empty()) json["max_exact"] = bounds.max_exact;
  return json;
}

Json stats_json(const Stats& stats) { return {{"states", stats.states}, {"runs", stats.runs}}; }

Json event_json(const Event& event) {
  Json json{{"type", word_for(event.type, {"step", "roll", "pick", "change", "ruling", "finding", "end"})},
            {"text", event.text},
            {"citation", event.citation},
            {"within", event.within},
            {"english", event.plain()},
            {"relevant", event.relevant}};
  if (!event.location.file.empty()) json["location"] = location_json(event.location);
  for (const Die& die : event.dice) {
    Json& entry = json["dice"].emplace_back(Json{{"sides", die.sides}, {"face", die.face}});
    if (die.hit) entry["hit"] = *die.hit;
    if (!die.counts) entry["counts"] = false;
  }
  for (const Change& change : event.changes) {
    Json& entry = json["changes"].emplace_back(Json{{"name", change.name}, {"from", change.from}, {"to", change.to}});
    if (change.unit != 0) entry["unit"] = change.unit;
  }
  return json;
}

Json way_json(const Story& story, const Way& way) {
  const MapView& view = **std::ranges::find_if(story.maps, [&](const auto& one) { return one->name == way.map; });
  const auto name = [&](Value place) -> Json { return view.places[static_cast<std::size_t>(place)]; };
  return {{"map", way.map}, {"places", list_json(way.route, name)}, {"not_reached", list_json(way.missed, name)}};
}

Json story_json(const Story& story) {
  const auto told_json = [&](const Event& event) {
    Json json = event_json(event);
    if (event.way) json["path"] = way_json(story, *event.way);
    return json;
  };
  const auto unit_json = [](const Counter& unit) -> Json {
    return {{"number", unit.number},
            {"type", unit.type},
            {"side", unit.side},
            {"fields", values_json(unit.fields)},
            {"english", unit.plain()}};
  };
  const auto cards_json = [](const Pile::Cards& cards) -> Json {
    return {{"cell", cards.cell}, {"name", cards.name}, {"count", cards.count}};
  };
  const auto pile_json = [&](const Pile& pile) -> Json {
    return {{"title", pile.title}, {"kinds", list_json(pile.kinds, cards_json)}};
  };
  return {{"units", story.units},
          {"example", story.example},
          {"play", story.play},
          {"readings", values_json(story.readings)},
          {"setup", story.setup},
          {"summary", story.summary},
          {"english", {{"setup", story.plain_setup()}, {"summary", story.plain_summary()}}},
          {"board",
           {{"units", list_json(story.board.units, unit_json)},
            {"variables", values_json(story.board.variables)},
            {"piles", list_json(story.board.piles, pile_json)}}},
          {"events", list_json(story.events, told_json)}};
}

Json comparison_json(const Comparison& comparison) {
  const auto column_json = [](const OddsColumn& column) {
    Json json{
        {"label", column.label}, {"description", column.description}, {"values", map_json(column.values, bounds_json)}};
    if (column.story) json["witness"] = story_json(*column.story);
    return json;
  };
  return {{"outcome", comparison.outcome},
          {"setup", comparison.setup},
          {"swing", comparison.swing},
          {"columns", list_json(comparison.columns, column_json)}};
}

Json finding_json(const Finding& finding) {
  const auto related_json = [](const Related& related) -> Json {
    return {{"location", location_json(related.location)},
            {"citation", related.citation},
            {"role", related.role},
            {"code", related.code},
            {"english", related.plain_role()}};
  };
  Json json{{"id", finding.id},
            {"kind", info(finding.kind).name},
            {"level", level_name(finding.level())},
            {"subject", finding.subject},
            {"book", finding.book},
            {"readings", map_json(finding.readings, [](const auto& readings) { return Json(readings); })},
            {"known", finding.known},
            {"message", finding.message},
            {"notes", finding.notes},
            {"citation", finding.citation},
            {"location", location_json(finding.location)},
            {"related", list_json(finding.related, related_json)},
            {"engine", engine_name(finding.engine)}};
  for (const BlamedEdit& edit : finding.causes) {
    const auto lines = [&](const Related& place) { return place.location.file.empty() ? Json() : related_json(place); };
    json["causes"].push_back({{"name", edit.name},
                              {"before", lines(edit.before)},
                              {"after", lines(edit.after)},
                              {"confirmed", edit.confirmed}});
  }
  json["english"] = {{"message", finding.plain_message()},
                     {"notes", finding.plain_notes()},
                     {"uncovered", finding.plain_uncovered()},
                     {"advice", finding.plain_advice()}};
  if (!finding.place.empty()) json["place"] = finding.place;
  if (finding.shares_id) json["accept"] = accept_line(finding);
  if (finding.known) json["known_reason"] = finding.known_reason;
  if (!finding.proof.empty()) json["proof"] = scope_text(finding.proof);
  if (!finding.uncovered.empty()) json["uncovered"] = finding.uncovered;
  if (finding.comparison) json["comparison"] = comparison_json(*finding.comparison);
  if (finding.witness) json["witness"] = story_json(*finding.witness);
  return json;
}

Json doubt_json(const Doubt& doubt) {
  return {{"play", doubt.play},
          {"location", location_json(doubt.location)},
          {"situation", doubt.situation},
          {"always", doubt.always}};
}

Json claim_json(const Claim& claim) {
  return {{"id", claim.id},
          {"kind", info(claim.kind).name},
          {"subject", claim.subject},
          {"book", claim.book},
          {"status", status_name(claim.status())},
          {"engine", engine_name(claim.engine)},
          {"scope", scope_text(claim.scope)},
          {"assuming", claim.assuming},
          {"complete", claim.complete},
          {"any_size", claim.any_size},
          {"doubt", claim.doubt ? doubt_json(*claim.doubt) : Json()},
          {"citation", claim.citation},
          {"location", location_json(claim.location)}};
}

Json graph_json(const PhaseGraph& graph) {
  const auto node_json = [](const PhaseNode& node) -> Json {
    return {{"name", node.name},
            {"kind", node.kind},
            {"citation", node.citation},
            {"location", location_json(node.location)},
            {"parent", node.parent ? Json(*node.parent) : Json()},
            {"use", use_name(node.use)}};
  };
  return {{"play", graph.play},
          {"nodes", list_json(graph.nodes, node_json)},
          {"edges", list_json(graph.edges, [](const auto& edge) {
             return Json::array({edge.first, edge.second});
           })}};
}

Json diagram_json(const StatusDiagram& diagram) {
  const auto edge_json = [](const StatusEdge& edge) -> Json {
    return {{"from", edge.from},
            {"to", edge.to},
            {"within", edge.within},
            {"use", use_name(edge.use)},
            {"illegal", edge.illegal}};
  };
  return {{"name", diagram.name},
          {"location", location_json(diagram.location)},
          {"states", diagram.states},
          {"edges", list_json(diagram.edges, edge_json)}};
}

Json rule_use_json(const RuleUse& rule) {
  return {{"name", rule.name},
          {"ruling", rule.ruling},
          {"citation", rule.citation},
          {"location", location_json(rule.location)},
          {"use", use_name(rule.use)}};
}

Json decisions_json(const DecisionTable& table) {
  const auto row_json = [](const DecisionRow& row) -> Json {
    return {{"verdict", word_for(row.verdict, {"answered", "hole", "clash"})},
            {"cells", row.cells},
            {"answers", values_json(row.answers)}};
  };
  return {{"ruling", table.ruling},
          {"citation", table.citation},
          {"location", location_json(table.location)},
          {"conditions", table.conditions},
          {"rows", list_json(table.rows, row_json)},
          {"complete", table.complete}};
}

Json life_json(const UnitLife& life) {
  const auto states_json = [&](const std::vector<bool>& possible) {
    Json names = Json::array();
    for (std::size_t state = 0; state < possible.size(); ++state) {
      if (possible[state]) names.push_back(life.states[state]);
    }
    return names;
  };
  const auto move_json = [&](const LifeMove& move) -> Json {
    return {{"from", life.states[move.from]}, {"to", life.states[move.to]}};
  };
  const auto stage_json = [&](const LifeStage& stage) -> Json {
    return {{"name", stage.name},
            {"kind", stage.kind},
            {"depth", stage.depth},
            {"citation", stage.citation},
            {"location", location_json(stage.location)},
            {"at_start", states_json(stage.at_start)},
            {"inside", states_json(stage.inside)},
            {"at_end", states_json(stage.at_end)},
            {"moves", list_json(stage.moves, move_json)}};
  };
  return {{"type", life.type},
          {"field", life.field},
          {"location", location_json(life.location)},
          {"states", life.states},
          {"stages", list_json(life.stages, stage_json)},
          {"never", list_json(life.never, move_json)},
          {"any_size", life.any_size}};
}

Json planned_json(const PlannedChoice& choice) {
  const auto option_json = [](const PlannedOption& option) {
    return Json{{"option", option.name}, {"share", option.share}, {"cost", option.cost}};
  };
  return {{"step", choice.step},
          {"choosing", choice.question},
          {"location", location_json(choice.location)},
          {"when", choice.conditions},
          {"visits", choice.visits},
          {"varies", choice.varies},
          {"options", list_json(choice.options, option_json)}};
}

Json outcomes_json(const std::vector<OutcomeOdds>& outcomes) {
  Json json = Json::object();
  for (const OutcomeOdds& outcome : outcomes) {
    Json& entry = json[outcome.name];
    if (outcome.mean) entry["mean"] = bounds_json(*outcome.mean);
    entry["values"] = map_json(outcome.values, bounds_json);
    if (outcome.best && !outcome.best_at_most) entry["best"] = figure_json(*outcome.best);
    if (outcome.best && outcome.best_at_most)
      entry["best_bounds"] = bounds_json({*outcome.best, *outcome.best_at_most});
    if (outcome.plan) entry["plan"] = list_json(*outcome.plan, planned_json);
    if (!outcome.best_exact.empty()) entry["best_exact"] = outcome.best_exact;
  }
  return json;
}

// The names by which a baseline knows its book again. None is absolute unless the user's was.
Json book_names_json(const BookView& book, const std::string& destination) {
  Json json{{"path", book.path}};
  if (const std::string name = repository_path(book.path); !name.empty()) {
    json["repository_path"] = name;
  } else if (!destination.empty() && destination != "-" && !book.path.starts_with('/')) {
    const std::string relative = real_path(book.path).lexically_relative(real_path(destination).parent_path());
    if (relative != book.path) json["path_from_report"] = relative;
  }
  return json;
}

Json read_back_json(const ReadBack& block) {
  const auto line_json = [](const ReadBack::Line& line) {
    Json json{{"text", line.text}, {"depth", line.depth}, {"line", line.location.line}};
    if (!line.assumed.empty()) json["assumed"] = line.assumed;
    return json;
  };
  return {{"location", location_json(block.location)}, {"lines", list_json(block.lines, line_json)}};
}

Json book_json(const BookView& book, const std::string& destination) {
  Json json = book_names_json(book, destination);
  json["files"] = list_json(book.files, [](const SourceFile& file) { return file.path; });
  json["phase_graphs"] = list_json(book.phase_graphs, graph_json);
  json["status_diagrams"] = list_json(book.status_diagrams, diagram_json);
  json["rules"] = list_json(book.rules, rule_use_json);
  json["decision_tables"] = list_json(book.decision_tables, decisions_json);
  json["lives"] = list_json(book.lives, life_json);
  if (book.read_backs.empty()) return json;
  json["read_back"] = list_json(book.read_backs, read_back_json);
  json["prose"] = {{"paragraphs", book.prose_cover.paragraphs},
                   {"words", book.prose_cover.words},
                   {"words_without_block", book.prose_cover.words_without_block},
                   {"without_block", list_json(book.prose_cover.without_block, location_json)}};
  return json;
}

// The rules of each book that has a hole, by which a later check tells whether the hole has grown. With no prose and no
// empty lines, so that rewording a book leaves its baseline as it is.
void add_code(const Result& result, Json& json) {
  for (const BookView& book : result.books) {
    const auto is_hole = [&](const Finding& finding) { return finding.kind == Kind::gap && finding.book == book.path; };
    if (std::ranges::none_of(result.findings, is_hole)) continue;
    for (const SourceFile& file : book.files)
      json["code"].push_back({{"book", book.path}, {"path", file.path}, {"lines", file.formal_lines()}});
  }
}

Json games_json(const Games& games) {
  const auto estimate = [](const Estimate& one) {
    return Json{{"value", one.value}, {"min", one.min}, {"max", one.max}};
  };
  const auto choice_json = [](const ChoiceUse& choice) -> Json {
    const auto use_json = [](const OptionUse& use) -> Json {
      return {{"option", use.name}, {"offered", use.offered}, {"taken", use.taken}};
    };
    return {{"player", choice.player},
            {"step", choice.step},
            {"citation", choice.citation},
            {"location", location_json(choice.location)},
            {"options", list_json(choice.options, use_json)}};
  };
  Json json{
      {"players", map_json(games.players, [](const std::string& manner) { return manner; })},
      {"playouts", games.playouts},
      {"length",
       {{"turns", estimate(games.turns)}, {"choices", estimate(games.choices)}, {"rolls", estimate(games.rolls)}}},
      {"choices", list_json(games.uses, choice_json)}};
  if (games.first) {
    json["first_player"] = {{"name", games.first->name},
                            {"ahead", estimate(games.first->ahead)},
                            {"behind", estimate(games.first->behind)},
                            {"edge", estimate(games.first->edge)}};
  }
  return json;
}

}  // namespace

Json location_json(const Location& place) {
  stop_point();
  return {{"file", place.file},
          {"line", place.line},
          {"column", place.column},
          {"end_line", place.end_line},
          {"end_column", place.end_column}};
}

std::string render_json(const Result& result, const std::string& destination) {
  Json json{{"format", json_format}, {"command", result.command}, {"version", program_version()}};
  json["findings"] = Json::array();
  json["questions"] = Json::array();
  if (!result.setup.empty()) json["setup"] = result.setup;
  if (result.command == "diff") json["fixed"] = result.fixed;
  json["claims"] = Json::array();
  json["notices"] = result.notices;
  if (!result.cut_short.empty()) json["cut_short"] = result.cut_short;
  json["stats"] = stats_json(result.stats);
  json["books"] = list_json(result.books, [&](const BookView& book) { return book_json(book, destination); });
  add_code(result, json);
  for (const Diagnostic& mistake : result.mistakes)
    json["mistakes"].push_back({{"message", mistake.message}, {"location", location_json(mistake.location)}});
  LongJson text(json);
  for (const bool questions : {false, true}) {
    text.go_to_list(questions ? "questions" : "findings", 1);
    for (const Finding& finding : result.findings) {
      if ((finding.level() == Level::question) == questions) text.add(finding_json(finding));
    }
  }
  text.go_to_list("claims", 1);
  for (const Claim& claim : result.claims) text.add(claim_json(claim));
  return std::move(text).finished();
}

std::string render_baseline(const Result& result, const std::string& destination) {
  std::vector<const Finding*> entries;
  entries.reserve(result.findings.size());
  for (const Finding& finding : result.findings) entries.push_back(&finding);
  std::ranges::sort(entries, {},
                    [](const Finding* one) { return std::tie(one->book, one->id, one->place, one->message); });
  const auto entry_json = [](const Finding* finding) -> Json {
    Json json{{"id", finding->id}, {"book", finding->book}, {"message", finding->message}};
    if (!finding->place.empty()) json["place"] = finding->place;
    if (!finding->uncovered.empty()) json["uncovered"] = finding->uncovered;
    return json;
  };
  Json json{
      {"format", json_format},
      {"books", list_json(result.books, [&](const BookView& book) { return book_names_json(book, destination); })},
      {"findings", Json::array()}};
  for (const Finding* entry : entries)
    json[entry->level() == Level::question ? "questions" : "findings"].push_back(entry_json(entry));
  add_code(result, json);
  return json_text(json);
}

namespace {

Json odds_json(const OddsResult& odds) {
  Json json{{"format", json_format},
            {"command", "odds"},
            {"version", program_version()},
            {"book", odds.book},
            {"play", odds.play},
            {"setup", odds.setup},
            {"outcomes", outcomes_json(odds.outcomes)}};
  json["undecided"] = bounds_json(odds.undecided);
  json["counts"] = Json::object();
  for (const auto& [step, bounds] : odds.counts) json["counts"][step] = bounds_json(bounds);
  if (!odds.best_for.empty()) json["best_for"] = odds.best_for;
  if (odds.samples > 0) json["samples"] = odds.samples;
  for (const OpenPassage& passage : odds.passages) {
    Json& entry = json["readings"][passage.name] = {
        {"citation", passage.citation}, {"used", passage.used.name}, {"others", Json::object()}};
    for (const ReadingOdds& reading : passage.others) {
      entry["others"][reading.name] = reading.obstacle.empty() ? Json{{"outcomes", outcomes_json(reading.outcomes)},
                                                                      {"undecided", bounds_json(reading.undecided)}}
                                                               : Json{{"obstacle", reading.obstacle}};
    }
  }
  if (odds.games) json["games"] = games_json(*odds.games);
  json["warnings"] = odds.warnings;
  json["stats"] = stats_json(odds.stats);
  return json;
}

}  // namespace

std::string render_json(const OddsResult& odds) { return json_text(odds_json(odds)); }

std::string render_json(const OddsSweep& sweep) {
  const auto axis_json = [](const SweepAxis& axis) { return Json{{"name", axis.name}, {"values", axis.values}}; };
  const auto point_json = [&](const SweepPoint& point) {
    Json json{{"at", Json::object()}};
    for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) json["at"][sweep.axes[axis].name] = point.at[axis];
    json.update(point.odds ? odds_json(*point.odds) : Json{{"error", point.problem}});
    for (const char* shared : {"format", "command", "version", "book"}) json.erase(shared);
    return json;
  };
  const Json json{{"format", json_format},
                  {"command", "odds"},
                  {"version", program_version()},
                  {"book", sweep.book},
                  {"varied", list_json(sweep.axes, axis_json)},
                  {"points", list_json(sweep.points, point_json)}};
  return json_text(json);
}

}  // namespace ruleproof
