#include "solver/odds/players/game_log.h"

#include <algorithm>
#include <tuple>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "solver/odds/players/options.h"

namespace ruleproof::odds {
namespace {

void add_use(OptionUse& all, const OptionUse& more) {
  all.offered += more.offered;
  all.taken += more.taken;
}

std::string option_name(const OddsQuestion& question, const flow::Choice& choice, const std::vector<Value>& values) {
  if (!choice.labels.empty()) return choice.labels[static_cast<std::size_t>(values[0])];
  const Model& model = question.model;
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Type& type = model.graph.stores[choice.binders[at].store].type;
    parts.push_back(show_value(model.book, type, values[at], numbered_units(model.book, question.setup)));
  }
  return joined(parts, ", ");
}

}  // namespace

// A choice with one option still shows whose turn it is.
void GameLog::count_choice(const Seats& seats, const Machine& machine, std::size_t seat, std::size_t option) {
  if (seats[seat].enumeration) {
    if (!game_.first) game_.first = seat;
    if (game_.latest != seat) ++game_.turns;
    game_.latest = seat;
  }
  if (machine.option_count() == 1) return;
  ++game_.choices;
  auto& uses = options_[{machine.node(), seat}];
  std::vector<Value> values;
  for (std::size_t other = 0; other < machine.option_count(); ++other) {
    values.assign(machine.option(other).begin(), machine.option(other).end());
    if (uses.size() < player_options::most_options_counted || uses.contains(values))
      add_use(uses[values], {.offered = 1, .taken = other == option ? 1U : 0U});
  }
}

void GameLog::end_game(const Seats& seats, Machine& machine, bool decided) {
  ++turns_[game_.turns];
  ++choices_[game_.choices];
  ++rolls_[game_.rolls];
  if (!game_.first || !seats.compete()) return;
  firsts_.insert(*game_.first);
  ++standings_[decided ? seats.standing(machine, *game_.first) : 0];
}

void GameLog::add(const GameLog& other) {
  add_to(turns_, other.turns_);
  add_to(choices_, other.choices_);
  add_to(rolls_, other.rolls_);
  add_to(standings_, other.standings_);
  firsts_.insert(other.firsts_.begin(), other.firsts_.end());
  for (const auto& [choice, uses] : other.options_) {
    for (const auto& [values, use] : uses) add_use(options_[choice][values], use);
  }
}

// A step that is done in two places has its choice in two nodes, and is one choice to the reader.
std::vector<ChoiceUse> GameLog::uses(const OddsQuestion& question, const Seats& seats) const {
  const Model& model = question.model;
  std::map<std::tuple<FileId, std::size_t, std::size_t>, ChoiceUse> by_place;
  for (const auto& [key, counts] : options_) {
    const flow::Node& node = model.graph.nodes[key.first];
    ChoiceUse& use = by_place[{node.span.file, node.span.begin, key.second}];
    use = {seats[key.second].name, model.book.routines[node.routine].name, citation_at(model, node.span),
           model.sources.locate(node.span), std::move(use.options)};
    for (const auto& [values, count] : counts) {
      const std::string name = option_name(question, std::get<flow::Choice>(node.what), values);
      const auto known = std::ranges::find(use.options, name, &OptionUse::name);
      add_use(known != use.options.end() ? *known : use.options.emplace_back(OptionUse{name}), count);
    }
  }
  std::vector<ChoiceUse> all;
  for (auto& [place, use] : by_place) {
    std::ranges::stable_sort(use.options, std::greater(), &OptionUse::taken);
    all.push_back(std::move(use));
  }
  return all;
}

Games GameLog::games(const OddsQuestion& question, const Seats& seats, std::uint64_t runs) const {
  Games games{.turns = mean_estimate(turns_, runs),
              .choices = mean_estimate(choices_, runs),
              .rolls = mean_estimate(rolls_, runs),
              .uses = uses(question, seats)};
  for (std::size_t seat = 0; seat + 1 < seats.size(); ++seat) {
    games.players.emplace_back(seats[seat].name, manner_name(seats[seat].manner));
    if (seats[seat].manner == Manner::search) games.playouts = question.request.playouts;
  }
  if (firsts_.empty()) return games;
  const auto times = [&](Value standing) { return standings_.contains(standing) ? standings_.at(standing) : 0; };
  games.first = {firsts_.size() == 1 ? seats[*firsts_.begin()].name : "", chance_estimate(times(1), runs),
                 chance_estimate(times(-1), runs), mean_estimate(standings_, runs)};
  return games;
}

}  // namespace ruleproof::odds
