#include "editor/studio/table.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/machine/dice.h"
#include "properties/examples/edited_book.h"
#include "reports/html/html.h"
#include "workbench/play/opening.h"
#include "workbench/play/why.h"

namespace ruleproof::studio {
namespace {

// More buttons than these are no way to play.
constexpr std::size_t most_buttons = 1'000;

Game opened_game(const Model& model, const Json& request, std::uint64_t seed) {
  std::vector<std::string> plays;
  for (const RoutineId play : model.book.plays) plays.push_back(model.book.routines[play].name);
  const RoutineId play = model.book.plays[position_of(request.at("play"), plays, "play")];
  const std::string name = request.at("setup");
  const typed::NamedSetup setup =
      name.empty() ? random_setup(model, play, {}, seed)
                   : model.book.setups[position_of(name, declared_names(model.book.setups), "set-up")];
  return {model, opening_scenario(model, play, &setup, {}), setup.setup, seed};
}

Json values_json(const std::vector<NamedValue>& values) {
  Json list = Json::array();
  for (const NamedValue& value : values) list.push_back({{"name", value.plain_name()}, {"value", value.plain_value()}});
  return list;
}

}  // namespace

Table::Table(const OpenBook& book, const Json& request)
    : book_(book), seed_(request.at("seed")), game_(opened_game(book.model(), request, seed_)) {
  for (const Json& move : request.at("moves")) {
    cut_ = !game_.asks() || !lying_.empty() || !make(move);
    if (cut_) break;
  }
}

bool Table::make(const Json& move) {
  const bool rolls = game_.run().stop() == Stop::roll;
  const std::vector<std::string> options = rolls ? std::vector<std::string>() : game_.options();
  Game::Move made;
  if (move.contains("option")) {
    if (rolls) return false;
    made.option =
        static_cast<std::size_t>(std::ranges::find(options, move["option"].get<std::string>()) - options.begin());
  } else if (move.contains("faces")) {
    if (!rolls) return false;
    made.faces = move["faces"].get<std::vector<Value>>();
    const Pool pool = pool_of(game_.run().machine());
    const bool on_the_dice = std::ranges::all_of(made.faces, [&](Value face) { return has_face(pool, face); });
    if (on_the_dice && made.faces.size() < faces_wanted(pool, made.faces)) {
      lying_ = made.faces;
      return true;
    }
  } else {
    game_.reseed(move.at("luck"));
    made = game_.random_move();
  }
  if (!game_.make(made)) return false;
  options_taken_.push_back(rolls ? "" : options[made.option]);
  made_.push_back(std::move(made));
  return true;
}

Json Table::question() const {
  const Narration& run = game_.run();
  if (!game_.asks()) {
    return {{"text", run.stop() == Stop::loop        ? "The run goes on and on, asking for nothing."
                     : run.stop() == Stop::exhausted ? "What comes next is too large to work out."
                     : run.stop() == Stop::fault     ? "The run ends at a defect in the rules."
                                                     : "The run is over."}};
  }
  Json asked{{"text", run.plain_question()}};
  if (run.stop() == Stop::roll) {
    const Pool pool = pool_of(run.machine());
    std::vector<Value> faces;
    for (Value side = 1; side <= pool.sides && faces.size() < most_buttons; ++side)
      faces.push_back(face_on(pool, side));
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    asked["dice"] = {{"faces", faces}, {"lying", lying_}, {"wanted", faces_wanted(pool, lying_)}};
    return asked;
  }
  asked["lot"] = game_.draws_lots();
  asked["options"] = asked["missing"] = Json::array();
  for (std::size_t at = 0; at < std::min(run.machine().option_count(), most_buttons); ++at)
    asked["options"].push_back({{"code", run.option_text(at)}, {"text", run.plain_option(at)}});
  for (const auto& [option, why] : run.missing_options()) asked["missing"].push_back({{"text", option}, {"why", why}});
  return asked;
}

Json Table::view() const {
  const Board board = game_.run().board();
  Json units = Json::array();
  for (const Counter& unit : board.units)
    units.push_back({{"code", "#" + std::to_string(unit.number)},
                     {"name", unit.plain()},
                     {"side", unit.side},
                     {"fields", values_json(unit.fields)}});
  Json piles = Json::array();
  for (const Pile& pile : board.piles) {
    Json cards = Json::array();
    for (const Pile::Cards& kind : pile.kinds) {
      if (kind.count > 0) cards.push_back({{"name", kind.name}, {"value", std::to_string(kind.count)}});
    }
    piles.push_back({{"title", pile.title}, {"cards", cards}});
  }
  const Story story = game_.run().story("run");
  Json events = Json::array();
  for (const Event& event : story.events)
    events.push_back(
        {{"text", event.plain()}, {"citation", event.citation}, {"defect", event.type == Event::Type::finding}});
  Json moves = Json::array();
  for (std::size_t at = 0; at < made_.size(); ++at)
    moves.push_back(options_taken_[at].empty() ? Json{{"faces", made_[at].faces}}
                                               : Json{{"option", options_taken_[at]}});
  Json rulings = Json::array();
  for (const RulingAnswer& answer : explain_rulings(game_.model(), game_.witness(), ""))
    rulings.push_back({{"verdict", answer.verdict}, {"rules", answer.rules}});
  return {{"units", units},
          {"variables", values_json(board.variables)},
          {"events", events},
          {"moves", moves},
          {"question", question()},
          {"rulings", rulings},
          {"cut", cut_},
          {"piles", piles},
          {"maps", render_maps(story)}};
}

std::string Table::example() const { return game_.example(unused_name(book_.model(), "played")); }

}  // namespace ruleproof::studio
