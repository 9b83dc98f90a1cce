#include "solver/compare/correspondence.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>

#include "model/base/words.h"
#include "model/typing/cells.h"

namespace ruleproof::compare {
namespace {

// Describes an item of the first book or of the second. An empty description matches nothing.
template <class Key>
using Describe = std::function<std::string(const Model& model, Key id)>;

// Each way of describing pairs off, in order, the items that are still unmatched and that it describes alike.
template <class Key>
IdVector<Key, Key> match(const Model& from, const Model& to, std::size_t count, std::size_t other_count,
                         const std::vector<Describe<Key>>& ways) {
  IdVector<Key, Key> matched(count);
  std::vector<bool> taken(other_count);
  for (const Describe<Key>& describe : ways) {
    std::multimap<std::string, Key> waiting;
    for (std::size_t index = 0; index < other_count; ++index) {
      if (!taken[index]) waiting.emplace(describe(to, Key(index)), Key(index));
    }
    waiting.erase("");
    for (const Key id : matched.ids()) {
      if (matched[id]) continue;
      const auto [first, last] = waiting.equal_range(describe(from, id));
      if (first == last) continue;
      matched[id] = first->second;
      taken[first->second.index] = true;
      waiting.erase(first);
    }
  }
  return matched;
}

// By name first.
template <class Key, class Item>
IdVector<Key, Key> match_declared(const Model& from, const Model& to, IdVector<Key, Item> typed::Book::*items,
                                  std::vector<Describe<Key>> fallbacks = {}) {
  fallbacks.insert(fallbacks.begin(), [items](const Model& model, Key id) { return (model.book.*items)[id].name; });
  return match(from, to, (from.book.*items).size(), (to.book.*items).size(), fallbacks);
}

using Renames = std::map<std::string, std::string>;

// With its names replaced, and with no spaces.
std::string code_of(const Model& model, typed::ExprId expr, const Renames& renames) {
  std::string code;
  std::string name;
  for (const char letter : (expr ? model.sources.quote(model.book.exprs[expr].span) : "") + " ") {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80) {
      name += letter;
      continue;
    }
    const auto renamed = renames.find(name);
    code += renamed == renames.end() ? name : renamed->second;
    name.clear();
    if (letter != ' ') code += letter;
  }
  return code;
}

// A value whose name is gone is taken as renamed if a new name stands in its place.
std::vector<std::optional<Value>> match_values(const std::vector<std::string>& names,
                                               const std::vector<std::string>& others) {
  std::map<std::string, Value> positions;
  for (std::size_t index = 0; index < others.size(); ++index) positions[others[index]] = static_cast<Value>(index);
  std::vector<std::optional<Value>> matched(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (const auto found = positions.find(names[index]); found != positions.end()) {
      matched[index] = found->second;
    } else if (names.size() == others.size() && std::find(names.begin(), names.end(), others[index]) == names.end()) {
      matched[index] = static_cast<Value>(index);
    }
  }
  return matched;
}

std::string variable_shape(const Model& model, VariableId id) {
  const typed::Variable& variable = model.book.variables[id];
  std::string shape =
      fmt::format("{} {} {} {} {}", static_cast<bool>(variable.owner), static_cast<int>(variable.type.kind),
                  variable.type.range.lo, variable.type.range.hi, variable.initial.value_or(no_value));
  for (const Type& index : variable.indexes) shape += index.unit ? " unit" : fmt::format(" {}", index.range.size());
  return shape;
}

}  // namespace

Correspondence::Correspondence(const Model& first, const Model& second) : from(first), to(second) {
  match_types();
  match_variables();
  find_added_cells();
  match_plays();
  match_rules();
}

void Correspondence::match_types() {
  enums =
      match_declared<EnumId>(from, to, &typed::Book::enums,
                             {[](const Model& model, EnumId id) { return joined(model.book.enums[id].values, ","); }});
  for (const EnumId id : enums.ids()) {
    const std::vector<std::string>& values = from.book.enums[id].values;
    enum_values_.add(match_values(values, enums[id] ? to.book.enums[enums[id]].values : std::vector<std::string>()));
  }
  const auto fields = [](const Model& model, UnitTypeId id) {
    std::vector<std::string> names;
    for (const VariableId field : model.book.unit_types[id].fields) names.push_back(model.book.variables[field].name);
    std::sort(names.begin(), names.end());
    return "{" + joined(names, ",");
  };
  unit_types = match_declared<UnitTypeId>(from, to, &typed::Book::unit_types, {fields});
  ambiguities.resize(from.book.ambiguities.size());
  for (const AmbiguityId id : ambiguities.ids()) {
    for (const AmbiguityId other : to.book.ambiguities.ids()) {
      if (enums[from.book.ambiguities[id].readings] == to.book.ambiguities[other].readings) ambiguities[id] = other;
    }
  }
}

void Correspondence::match_variables() {
  // `from` and `to` may be one and the same model, and then every match is with itself.
  const auto name = [this](const Model& model, VariableId id) {
    const typed::Variable& variable = model.book.variables[id];
    const UnitTypeId owner = variable.owner && &model == &from ? unit_types[variable.owner] : variable.owner;
    return variable.owner && !owner ? "" : fmt::format("{}.{}", owner.index, variable.name);
  };
  variables = match<VariableId>(from, to, from.book.variables.size(), to.book.variables.size(), {name, variable_shape});
  for (const VariableId id : variables.ids()) {
    if (!variables[id]) continue;
    const typed::Variable& one = from.book.variables[id];
    const typed::Variable& other = to.book.variables[variables[id]];
    const auto alike = [this](const Type& a, const Type& b) { return comparable(a, b); };
    if (alike(one.type, other.type) &&
        std::equal(one.indexes.begin(), one.indexes.end(), other.indexes.begin(), other.indexes.end(), alike)) {
      pair_cells(id);
    } else {
      variables[id] = {};
    }
  }
}

void Correspondence::pair_cells(VariableId id) {
  const typed::Variable& one = from.book.variables[id];
  const typed::Variable& other = to.book.variables[variables[id]];
  for (std::size_t offset = 0; offset < one.cell_count; ++offset) {
    const std::vector<Value> indexes = cell_indexes(one, offset);
    std::size_t other_offset = 0;
    std::size_t axis = 0;
    for (; axis < indexes.size(); ++axis) {
      const std::optional<Value> index = value(one.indexes[axis], other.indexes[axis], indexes[axis]);
      if (!index) break;
      const Interval range = other.indexes[axis].range;
      other_offset = other_offset * range.size() + static_cast<std::size_t>(*index - range.lo);
    }
    if (axis == indexes.size()) cells.push_back({id, offset, other_offset});
  }
}

void Correspondence::find_added_cells() {
  added.assign(to.book.cell_count, true);
  std::vector<Value> most_units(to.book.cell_count);
  for (const typed::UnitType& type : to.book.unit_types) most_units[type.count_cell] = type.count.hi;
  for (const UnitTypeId id : unit_types.ids()) {
    if (!unit_types[id]) continue;
    const std::size_t cell = to.book.unit_types[unit_types[id]].count_cell;
    most_units[cell] = std::min(most_units[cell], from.book.unit_types[id].count.hi);
    added[cell] = false;
  }
  for (const typed::Variable& variable : to.book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset)
      added[variable.first_cell + offset] = cell_exists(to.book, variable, offset, most_units);
  }
  for (const CellPair& pair : cells)
    added[to.book.variables[variables[pair.variable]].first_cell + pair.other_offset] = false;
}

std::map<std::string, std::string> Correspondence::renamed() const {
  Renames renames;
  for (const VariableId id : variables.ids()) {
    if (variables[id]) renames[from.book.variables[id].name] = to.book.variables[variables[id]].name;
  }
  for (const UnitTypeId id : unit_types.ids()) {
    if (unit_types[id]) renames[from.book.unit_types[id].name] = to.book.unit_types[unit_types[id]].name;
  }
  for (const flow::EntryId id : plays.ids()) {
    if (plays[id])
      renames[from.book.routines[from.book.plays[id.index]].name] =
          to.book.routines[to.book.plays[plays[id].index]].name;
  }
  for (const EnumId id : enums.ids()) {
    if (enums[id]) renames[from.book.enums[id].name] = to.book.enums[enums[id]].name;
    const std::vector<std::string>& names = from.book.enums[id].values;
    for (std::size_t index = 0; index < names.size(); ++index) {
      const std::optional<Value>& same = enum_values_[id][index];
      if (same) renames[names[index]] = to.book.enums[enums[id]].values[*same];
    }
  }
  return renames;
}

void Correspondence::match_rules() {
  rulings = match_declared<RulingId>(from, to, &typed::Book::rulings);
  const Renames renames = renamed();
  const Renames none;
  const auto part = [&](bool name, bool code, bool citation) -> Describe<RuleId> {
    return [&, name, code, citation](const Model& model, RuleId id) {
      const typed::Rule& rule = model.book.rules[id];
      if (citation && rule.citation.empty()) return std::string();
      const Renames& names = &model == &from ? renames : none;
      const std::string says = fmt::format("{}\n{}\n{}", code_of(model, rule.value, names),
                                           code_of(model, rule.when, names), rule.otherwise);
      return fmt::format("{}\n{}\n{}\n{}", model.book.rulings[rule.ruling].name, name ? rule.name : "",
                         code ? says : "", citation ? rule.citation : "");
    };
  };
  // What a rule says comes before its name, as two rules may have traded names.
  rules = match<RuleId>(from, to, from.book.rules.size(), to.book.rules.size(),
                        {part(true, true, false), part(false, true, true), part(false, true, false),
                         part(true, false, false), part(false, false, true)});
}

void Correspondence::match_plays() {
  const auto name = [](const Model& model, flow::EntryId id) {
    return model.book.routines[model.book.plays[id.index]].name;
  };
  const auto only = [](const Model& model, flow::EntryId) {
    return std::string(model.book.plays.size() == 1 ? "only" : "");
  };
  plays = match<flow::EntryId>(from, to, from.book.plays.size(), to.book.plays.size(), {name, only});
}

bool Correspondence::comparable(const Type& type, const Type& other) const {
  if (type.kind != other.kind) return false;
  if (type.kind == TypeKind::enumeration) return enums[type.enumeration] == other.enumeration;
  return !type.unit || unit_types[type.unit] == other.unit;
}

std::optional<Value> Correspondence::value(const Type& type, const Type& other, Value value) const {
  if (!comparable(type, other)) return std::nullopt;
  if (type.kind == TypeKind::enumeration) return enum_values_[type.enumeration][value];
  return other.open || other.range.contains(value) ? std::optional(value) : std::nullopt;
}

bool Correspondence::covers(const Type& type, const Type& other) const {
  if (!comparable(type, other)) return false;
  if (type.kind == TypeKind::unit) return type.range.lo >= other.range.lo;
  if (type.kind != TypeKind::enumeration) return other.range.contains(type.range);
  const std::vector<std::optional<Value>>& values = enum_values_[type.enumeration];
  return std::find(values.begin(), values.end(), std::nullopt) == values.end();
}

bool Correspondence::starts_alike(VariableId id) const {
  const typed::Variable& one = from.book.variables[id];
  const typed::Variable& other = to.book.variables[variables[id]];
  const auto alike = [&](std::size_t offset, std::size_t other_offset) {
    return value(one.type, other.type, start_of(one, offset)) == start_of(other, other_offset);
  };
  if (one.starts.empty() && other.starts.empty()) return alike(0, 0);
  return std::ranges::all_of(
      cells, [&](const CellPair& pair) { return pair.variable != id || alike(pair.offset, pair.other_offset); });
}

std::optional<Setup> Correspondence::setup(const Setup& setup) const {
  const std::vector<Value>& given = setup.cells;
  Setup carried = first_setup(to.book);
  for (const UnitTypeId id : unit_types.ids()) {
    if (!unit_types[id]) continue;
    const typed::UnitType& other = to.book.unit_types[unit_types[id]];
    carried.cells[other.count_cell] = given[from.book.unit_types[id].count_cell];
    if (!other.count.contains(carried.cells[other.count_cell])) return std::nullopt;
  }
  for (const CellPair& pair : cells) {
    const typed::Variable& one = from.book.variables[pair.variable];
    const typed::Variable& other = to.book.variables[variables[pair.variable]];
    // Where each book fixes how a cell starts, each has its way.
    if ((one.initial && other.initial) || !cell_exists(from.book, one, pair.offset, given)) continue;
    const std::optional<Value> held = value(one.type, other.type, given[one.first_cell + pair.offset]);
    if (!held || (other.initial && held != start_of(other, pair.other_offset))) return std::nullopt;
    carried.cells[other.first_cell + pair.other_offset] = *held;
  }
  return carried;
}

}  // namespace ruleproof::compare
