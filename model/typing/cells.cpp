#include "model/typing/cells.h"

#include <algorithm>
#include <numeric>

namespace ruleproof {

Value start_of(const typed::Variable& variable, std::size_t offset) {
  if (!variable.initial) return variable.type.range.lo;
  return variable.starts.empty() ? *variable.initial : variable.starts[offset];
}

Value declared_start(const typed::Variable& variable, std::size_t offset) {
  if (!variable.set_aside) return start_of(variable, offset);
  return variable.set_aside->empty() ? variable.type.range.lo : (*variable.set_aside)[offset];
}

bool is_declared_any(const typed::Variable& variable) {
  return variable.set_aside ? variable.set_aside->empty() : !variable.initial;
}

Interval starting_values(const typed::Variable& variable) {
  if (!variable.initial) return variable.type.range;
  if (variable.starts.empty()) return {*variable.initial, *variable.initial};
  return {std::ranges::min(variable.starts), std::ranges::max(variable.starts)};
}

void set_starts(typed::Variable& variable, std::vector<Value> starts) {
  if (!starts.empty()) variable.initial = starts[0];
  const bool alike = std::ranges::all_of(starts, [&](Value start) { return start == starts[0]; });
  variable.starts = alike ? std::vector<Value>() : std::move(starts);
}

void restart(const typed::Variable& variable, std::span<Value> cells) {
  for (std::size_t offset = 0; offset < variable.cell_count; ++offset)
    cells[variable.first_cell + offset] = start_of(variable, offset);
}

Setup first_setup(const typed::Book& book) {
  Setup setup{std::vector<Value>(book.cell_count)};
  for (const typed::Variable& variable : book.variables) restart(variable, setup.cells);
  for (const typed::UnitType& type : book.unit_types) setup.cells[type.count_cell] = type.count.lo;
  return setup;
}

std::vector<Value> cell_indexes(const typed::Variable& variable, std::size_t offset) {
  std::vector<Value> indexes(variable.indexes.size());
  for (std::size_t i = indexes.size(); i-- > 0;) {
    const Interval range = variable.indexes[i].range;
    indexes[i] = range.lo + static_cast<Value>(offset % range.size());
    offset /= range.size();
  }
  return indexes;
}

std::size_t cell_offset(const typed::Variable& variable, std::span<const Value> indexes) {
  std::size_t offset = 0;
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    const Interval range = variable.indexes[i].range;
    offset = offset * range.size() + static_cast<std::size_t>(indexes[i] - range.lo);
  }
  return offset;
}

bool cell_exists(const typed::Book& book, const typed::Variable& variable, std::size_t offset,
                 std::span<const Value> cells) {
  for (std::size_t i = variable.indexes.size(); i-- > 0;) {
    const Type& index = variable.indexes[i];
    if (index.unit && static_cast<Value>(offset % index.range.size()) >= cells[book.unit_types[index.unit].count_cell])
      return false;
    offset /= index.range.size();
  }
  return true;
}

std::size_t unit_total(const typed::Book& book, const Setup& setup) {
  return std::accumulate(book.unit_types.begin(), book.unit_types.end(), std::size_t{0},
                         [&](std::size_t total, const typed::UnitType& type) {
                           return total + static_cast<std::size_t>(setup.cells[type.count_cell]);
                         });
}

std::vector<UnitRef> numbered_units(const typed::Book& book, const Setup& setup) {
  if (!setup.numbering.empty()) return setup.numbering;
  if (book.only_setup && book.only_setup->setup.cells == setup.cells) return book.only_setup->setup.numbering;
  std::vector<UnitRef> units;
  for (const UnitTypeId type : book.unit_types.ids()) {
    for (Value number = 1; number <= setup.cells[book.unit_types[type].count_cell]; ++number)
      units.push_back({type, number});
  }
  return units;
}

std::string show_value(const typed::Book& book, const Type& type, Value value, std::span<const UnitRef> units) {
  if (type.kind == TypeKind::boolean) return value != 0 ? "true" : "false";
  if (type.kind == TypeKind::enumeration)
    return book.enums[type.enumeration].values.at(static_cast<std::size_t>(value));
  if (type.kind != TypeKind::unit) return std::to_string(value);
  if (value == 0) return "none";
  const auto found = std::find(units.begin(), units.end(), UnitRef{type.unit, value});
  return "#" + std::to_string(found == units.end() ? value : found - units.begin() + 1);
}

std::string show_type(const typed::Book& book, const Type& type) {
  switch (type.kind) {
    case TypeKind::boolean: return "bool";
    case TypeKind::enumeration: return book.enums[type.enumeration].name;
    case TypeKind::integer:
      return type.open ? "int" : std::to_string(type.range.lo) + ".." + std::to_string(type.range.hi);
    case TypeKind::unit: return type.unit ? book.unit_types[type.unit].name + (type.range.lo == 0 ? "?" : "") : "none";
    case TypeKind::unknown: break;
  }
  return "?";
}

std::string show_cell(const typed::Book& book, const typed::Variable& variable, std::size_t offset,
                      std::span<const UnitRef> units) {
  const std::vector<Value> indexes = cell_indexes(variable, offset);
  std::string text = variable.name;
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    const std::string index = show_value(book, variable.indexes[i], indexes[i], units);
    if (i == 0 && variable.owner) {
      text.insert(0, index + ".");
    } else {
      text += "[" + index + "]";
    }
  }
  return text;
}

std::string qualified_name(const typed::Book& book, const typed::Variable& variable) {
  return variable.owner ? book.unit_types[variable.owner].name + "." + variable.name : variable.name;
}

}  // namespace ruleproof
