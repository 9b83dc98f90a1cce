#include "model/english/setups.h"

#include <algorithm>
#include <map>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "platform/stop.h"

namespace ruleproof::english {

Cast::Cast(const Names& names, Setup setup)
    : names_(names), setup_(std::move(setup)), numbering_(numbered_units(names.book, setup_)) {
  std::vector<std::pair<std::string, std::string>> sorts;
  std::map<std::pair<std::string, std::string>, Value> totals;
  for (const UnitRef unit : numbering_) {
    const Sort sort = sort_of(unit);
    ++totals[sorts.emplace_back(sort.owner ? possessive(sort.owner->text) : "the", sort.noun)];
  }
  std::map<std::pair<std::string, std::string>, Value> named;
  for (const auto& sort : sorts)
    units_.push_back(sort.first + " " + (totals[sort] > 1 ? ordinal(++named[sort]) + " " : "") + sort.second);
  auto all = std::make_shared<std::map<std::pair<UnitTypeId, Value>, std::string>>();
  for (std::size_t at = 0; at < units_.size(); ++at) (*all)[{numbering_[at].type, numbering_[at].number}] = units_[at];
  namer_ = [all](UnitRef unit) {
    const auto found = all->find({unit.type, unit.number});
    return found == all->end() ? "unit " + std::to_string(unit.number) : found->second;
  };
}

Cast::Sort Cast::sort_of(UnitRef unit) const {
  const auto held = [&](VariableId id) {
    return setup_.cells[names_.book.variables[id].first_cell + static_cast<std::size_t>(unit.number - 1)];
  };
  const VariableId side = names_.side_field(unit.type);
  const VariableId kind = names_.kind_field(unit.type);
  return {
      side ? std::optional(names_.value(names_.book.variables[side].type, held(side))) : std::nullopt,
      names_.unit_noun(unit.type, kind ? names_.word(names_.book.variables[kind].type.enumeration, held(kind)) : "")};
}

Mention Cast::cell(VariableId id, std::size_t offset) const {
  return Speaker(names_, namer_)
      .with_values(mention_of(names_.book, id), cell_indexes(names_.book.variables[id], offset));
}

Clause Cast::holding(VariableId id, std::size_t offset, Value value) const {
  return Speaker(names_, namer_).answer(cell(id, offset), value);
}

std::string Cast::forces() const {
  // By owner and then by noun, each in the order in which it first comes.
  std::vector<std::pair<std::optional<Noun>, std::vector<std::pair<std::string, Value>>>> armies;
  for (const UnitRef unit : numbering_) {
    const Sort sort = sort_of(unit);
    auto army = std::ranges::find_if(armies, [&](const auto& other) {
      return other.first.value_or(Noun()).text == sort.owner.value_or(Noun()).text;
    });
    if (army == armies.end()) army = armies.insert(army, {sort.owner, {}});
    auto alike = std::ranges::find(army->second, sort.noun, &std::pair<std::string, Value>::first);
    if (alike == army->second.end()) alike = army->second.insert(alike, {sort.noun, 0});
    ++alike->second;
  }
  Words parts;
  for (const auto& [owner, sorts] : armies) {
    Words pieces;
    for (const auto& [noun, count] : sorts) pieces.push_back(so_many(count, noun));
    const std::string opening = owner                  ? clause_of(*owner, "has").text()
                                : sorts[0].second == 1 ? "there is"
                                                       : "there are";
    parts.push_back(opening + " " + listed(pieces));
  }
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return joined(parts, ", ");
}

void Cast::add_facts(VariableId id, bool wanted, std::vector<Clause>& facts) const {
  const typed::Variable& variable = names_.book.variables[id];
  if (variable.owner && (id == names_.side_field(variable.owner) || id == names_.kind_field(variable.owner))) return;
  const Setup& unsaid = names_.first_setup();
  const bool has_a_blank = variable.type.kind == TypeKind::boolean || variable.type.kind == TypeKind::unit;
  const bool whole =
      wanted && is_declared_any(variable) && variable.cell_count <= 2 && (!has_a_blank || variable.cell_count == 1);
  for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
    stop_point();
    const Value held = setup_.cells[variable.first_cell + offset];
    const bool stated = held != unsaid.cells[variable.first_cell + offset] || (whole && !variable.owner);
    if (!stated || !cell_exists(names_.book, variable, offset, setup_.cells)) continue;
    facts.push_back(holding(id, offset, held));
    if (!variable.owner || variable.indexes.size() > 1 || !variable.type.enumeration || !variable.says.empty())
      continue;
    // With the unit for its subject, it can be said together with the unit's other facts.
    const std::string unit = namer_({variable.owner, static_cast<Value>(offset) + 1});
    if (facts.back().subject != unit)
      facts.back() = {unit, "has " + names_.value(variable.type, held).text + " as its " + names_.of(variable)};
  }
}

std::string Cast::setup(const std::function<bool(VariableId)>& wanted) const {
  constexpr std::size_t most_facts = 12;
  // More than a few things that are at their first values would bury those that are not.
  constexpr std::size_t most_unsaid = 2;
  const auto facts_with = [&](const std::function<bool(VariableId)>& is_wanted) {
    std::vector<Clause> found;
    for (const VariableId id : names_.book.variables.ids()) add_facts(id, wanted && wanted(id) && is_wanted(id), found);
    return found;
  };
  std::vector<Clause> facts = facts_with([](VariableId) { return true; });
  std::vector<Clause> fewer =
      facts_with([&](VariableId id) { return names_.is_player(names_.book.variables[id].type); });
  if (facts.size() > fewer.size() + most_unsaid || (facts.size() > most_facts / 4 && !numbering_.empty()))
    facts = std::move(fewer);
  // What is said of one thing is said together.
  std::map<std::string, std::size_t> first_said;
  for (const Clause& fact : facts) first_said.try_emplace(fact.subject, first_said.size());
  std::ranges::stable_sort(facts, {}, [&](const Clause& fact) { return first_said.at(fact.subject); });
  if (facts.size() > most_facts + 1) {
    const std::size_t more = facts.size() - most_facts;
    facts.resize(most_facts);
    facts.push_back({"", with_commas(more) + " more values are set"});
  }
  Words parts;
  if (!numbering_.empty()) parts.push_back(forces());
  if (!facts.empty()) parts.push_back(all_of(facts).text());
  return parts.empty() ? "play begins as the book says" : joined(parts, "; ");
}

}  // namespace ruleproof::english
