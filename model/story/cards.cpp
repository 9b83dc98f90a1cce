#include "model/story/cards.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "model/base/words.h"
#include "model/typing/cells.h"

namespace ruleproof {
namespace {

using english::with_capital;

std::string one_card(const std::string& name) {
  if (name.starts_with("The ") || name.starts_with("the ")) return name;
  return (name.find_first_of("AEIOaeio") == 0 ? "an " : "a ") + name;
}

std::size_t kinds_of(const typed::Variable& pile) { return pile.indexes.back().range.size(); }

}  // namespace

std::pair<CardTeller::Place, CardTeller::Place> CardTeller::places(std::span<const Value> shown) const {
  const VariableId from(static_cast<std::size_t>(shown[2]));
  const VariableId to(static_cast<std::size_t>(shown[3]));
  const std::size_t count = book_.variables[from].indexes.size() - 1;
  return {{from, shown.subspan(4, count)}, {to, shown.subspan(4 + count)}};
}

std::size_t CardTeller::first_offset(const Place& place) const {
  return cell_offset(book_.variables[place.id], place.indexes) * kinds_of(book_.variables[place.id]);
}

std::string CardTeller::owner(const Place& place) const {
  if (place.indexes.size() != 1) return "";
  const Type& type = book_.variables[place.id].indexes[0];
  if (!type.unit && !teller_.names().is_player(type)) return "";
  return english::Speaker(teller_.names(), teller_.namer()).value(type, place.indexes[0]).text;
}

std::string CardTeller::title(const Place& place) const {
  const english::Speaker speaker(teller_.names(), teller_.namer());
  return pile_of(speaker.names, speaker.with_values(english::mention_of(book_, place.id), place.indexes)).text;
}

std::string CardTeller::card(VariableId id, std::size_t kind) const {
  return teller_.names().word(book_.variables[id].indexes.back().enumeration, static_cast<Value>(kind));
}

std::string CardTeller::cards(VariableId id, std::span<const Value> counts) const {
  constexpr std::size_t most_kinds = 6;
  std::vector<std::string> parts;
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts[kind] == 1) parts.push_back(one_card(card(id, kind)));
    if (counts[kind] > 1) parts.push_back(fmt::format("{} × {}", counts[kind], card(id, kind)));
  }
  if (!parts.empty() && parts.size() <= most_kinds) return listed(parts);
  return parts.empty()
             ? "no cards"
             : counted(static_cast<std::uint64_t>(std::accumulate(counts.begin(), counts.end(), Value{0})), "card");
}

std::optional<Event> CardTeller::move(std::span<const Value> shown, std::span<Value> told,
                                      std::span<const Value> now) const {
  const auto [from, to] = places(shown);
  Event event{.type = Event::Type::change};
  std::vector<Value> arrived(kinds_of(book_.variables[from.id]));
  for (const Place& place : {from, to}) {
    const std::size_t first = first_offset(place);
    for (std::size_t kind = 0; kind < arrived.size(); ++kind) {
      const std::size_t cell = book_.variables[place.id].first_cell + first + kind;
      if (told[cell] == now[cell]) continue;
      event.changes.push_back(teller_.change(place.id, first + kind, told[cell], now[cell]));
      arrived[kind] = now[cell] - told[cell];
      told[cell] = now[cell];
    }
  }
  if (shown[1] == 0) {
    if (event.changes.empty()) return std::nullopt;
    const bool several = std::accumulate(arrived.begin(), arrived.end(), Value{0}) > 1;
    event.text = fmt::format("{} {} from {} to {}.", with_capital(cards(from.id, arrived)), several ? "go" : "goes",
                             title(from), title(to));
    return event;
  }
  event.type = Event::Type::roll;
  const std::string drawn = one_card(card(from.id, static_cast<std::size_t>(shown[0])));
  const std::string drawer = owner(to);
  if (event.changes.empty()) {
    event.text = fmt::format("{} is drawn from {}, and put back.", with_capital(drawn), title(from));
  } else if (drawer.empty()) {
    event.text = fmt::format("{} is drawn from {}, and goes to {}.", with_capital(drawn), title(from), title(to));
  } else {
    event.text =
        fmt::format("{} draws {} from {} to their {}.", with_capital(drawer), drawn,
                    owner(from) == drawer ? "their " + teller_.names().of(book_.variables[from.id]) : title(from),
                    teller_.names().of(book_.variables[to.id]));
  }
  return event;
}

std::string CardTeller::missing_card(std::span<const Value> shown) const {
  const auto [from, to] = places(shown);
  return fmt::format("{} is to go from {} to {}, and there is none",
                     one_card(card(from.id, static_cast<std::size_t>(shown[0]))), title(from), title(to));
}

std::vector<Pile> CardTeller::piles(VariableId id, std::span<const Value> cells) const {
  const typed::Variable& variable = book_.variables[id];
  std::vector<Pile> all;
  for (std::size_t first = 0; first < variable.cell_count; first += kinds_of(variable)) {
    if (!cell_exists(book_, variable, first, cells)) continue;
    const std::vector<Value> indexes = cell_indexes(variable, first);
    Pile& pile = all.emplace_back(Pile{title({id, std::span(indexes).first(indexes.size() - 1)})});
    for (std::size_t kind = 0; kind < kinds_of(variable); ++kind) {
      pile.kinds.push_back({show_cell(book_, variable, first + kind, teller_.units()), card(id, kind),
                            cells[variable.first_cell + first + kind]});
    }
  }
  return all;
}

std::vector<std::string> CardTeller::dealt(VariableId id, std::span<const Value> cells) const {
  const typed::Variable& variable = book_.variables[id];
  std::vector<std::string> facts;
  for (std::size_t first = 0; first < variable.cell_count; first += kinds_of(variable)) {
    const std::span<const Value> counts = cells.subspan(variable.first_cell + first, kinds_of(variable));
    bool usual = true;
    for (std::size_t kind = 0; kind < counts.size(); ++kind)
      usual = usual && counts[kind] == declared_start(variable, first + kind);
    if (usual || !cell_exists(book_, variable, first, cells)) continue;
    const std::vector<Value> indexes = cell_indexes(variable, first);
    facts.push_back(title({id, std::span(indexes).first(indexes.size() - 1)}) + " holds " + cards(id, counts));
  }
  return facts;
}

std::string CardTeller::announcement(EventId id, std::span<const Value> shown) const {
  const typed::Event& event = book_.events[id];
  std::vector<std::string> args;
  for (const LocalId param : event.params) args.push_back(teller_.value(book_.locals[param].type, shown[args.size()]));
  std::vector<std::string> answers;
  for (std::size_t i = 0; i < event.triggers.size(); ++i) {
    if (shown[args.size() + i] != 0) answers.push_back(cited(book_.routines[event.triggers[i]]));
  }
  return fmt::format("`{}{}` is announced, and {}.", event.name, args.empty() ? "" : "(" + joined(args, ", ") + ")",
                     answers.empty() ? "nothing answers it" : "sets off " + listed(answers));
}

}  // namespace ruleproof
