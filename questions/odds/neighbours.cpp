#include "questions/odds/neighbours.h"

#include <algorithm>
#include <map>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "solver/states/cell_use.h"
#include "solver/states/symmetry.h"

namespace ruleproof::questions {
namespace {

// Fewer numbers than this are often in order by chance.
constexpr std::size_t rungs_of_a_ladder = 4;

// Whether a set-up can tie a unit of the type to anything but its own fields, so that it cannot just be taken away.
bool is_tied(const typed::Book& book, UnitTypeId type) {
  return std::ranges::any_of(book.variables, [&](const typed::Variable& variable) {
    const auto axes = std::ranges::count(variable.indexes, type, &Type::unit);
    return !variable.initial && (variable.type.unit == type || axes > (variable.owner == type ? 1 : 0));
  });
}

}  // namespace

bool compares_by_order(const typed::Book& book, EnumId id) {
  return std::ranges::any_of(book.exprs, [&](const typed::Expr& expr) {
    return expr.op >= typed::Op::less && expr.op <= typed::Op::greater_equal &&
           book.exprs[expr.args[0]].type.enumeration == id;
  });
}

Neighbours::Neighbours(const Model& model, const flow::Entry& entry)
    : book_(model.book),
      read_(cell_use(model, entry).read),
      kin_(book_.unit_types.size()),
      names_(book_.enums.size()),
      ranked_(book_.enums.size()) {
  for (const flow::Node& node : model.graph.nodes) {
    const auto* choice = std::get_if<flow::Choice>(&node.what);
    if (choice != nullptr && choice->who_enum) names_[choice->who_enum.index] = true;
  }
  for (const compare::Goal& goal : compare::goals_in(model, entry)) names_[goal.player.enumeration.index] = true;
  for (const typed::Variable& variable : book_.variables) {
    for (const Type& index : variable.indexes) {
      if (index.enumeration) names_[index.enumeration.index] = true;
    }
  }
  for (const EnumId id : book_.enums.ids()) ranked_[id.index] = is_ranked(id);
  for (const UnitTypeId id : book_.unit_types.ids()) {
    const typed::UnitType& type = book_.unit_types[id];
    kin_[id].units.resize(static_cast<std::size_t>(type.capacity));
    kin_[id].counted = !type.count.single() && !is_tied(book_, id);
    any_ = any_ || (kin_[id].counted && read_[type.count_cell]);
    read_[type.count_cell] = true;
  }
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const OpenCell open{id, offset, variable.first_cell + offset};
      if (variable.initial) read_[open.cell] = false;
      if (!read_[open.cell]) continue;
      any_ = any_ || is_scale(variable);
      const auto unit = static_cast<std::size_t>(variable.owner ? cell_indexes(variable, offset)[0] - 1 : 0);
      (variable.owner ? kin_[variable.owner].units[unit] : variables_).push_back(open);
    }
  }
  if (!any_) return;
  const std::vector<bool> interchangeable = interchangeable_types(model, entry);
  for (const UnitTypeId id : book_.unit_types.ids()) kin_[id].sorted = interchangeable[id.index] && !is_tied(book_, id);
}

bool Neighbours::is_scale(const typed::Variable& variable) const {
  const Type& type = variable.type;
  if (type.kind != TypeKind::enumeration) return type.kind == TypeKind::integer;
  return ranked_[type.enumeration.index] ||
         (!names_[type.enumeration.index] && !book_.enums[type.enumeration].is_states);
}

// The book compares its values by order, or has a table of numbers that rise or fall with them.
bool Neighbours::is_ranked(EnumId id) const {
  const auto is_ladder = [&](const typed::Table& table) {
    if (table.indexes.size() != 1 || table.indexes[0].enumeration != id || table.type.kind != TypeKind::integer)
      return false;
    std::map<Value, Value> rungs;
    for (const typed::TableRow& row : table.rows) {
      const typed::Expr& value = book_.exprs[row.value];
      if (value.op == typed::Op::constant && !row.keys[0].empty()) rungs[row.keys[0][0].lo] = value.value;
    }
    const auto rises = [](const auto& a, const auto& b) { return a.second <= b.second; };
    const auto falls = [](const auto& a, const auto& b) { return a.second >= b.second; };
    return rungs.size() >= rungs_of_a_ladder && rungs.size() == book_.enums[id].values.size() &&
           (std::ranges::adjacent_find(rungs, rises) == rungs.end() ||
            std::ranges::adjacent_find(rungs, falls) == rungs.end());
  };
  return compares_by_order(book_, id) || std::ranges::any_of(book_.tables, is_ladder);
}

std::vector<bool> Neighbours::multisets() const {
  std::vector<bool> sorted;
  for (const Kin& kin : kin_) sorted.push_back(kin.sorted);
  return sorted;
}

std::vector<Value> Neighbours::key_of(const std::vector<Value>& cells) const {
  std::vector<Value> key;
  key.reserve(variables_.size());
  for (const OpenCell& open : variables_) key.push_back(cells[open.cell]);
  for (const UnitTypeId id : book_.unit_types.ids()) {
    key.push_back(cells[book_.unit_types[id].count_cell]);
    std::vector<std::vector<Value>> rows(static_cast<std::size_t>(key.back()));
    for (std::size_t unit = 0; unit < rows.size(); ++unit) {
      for (const OpenCell& open : kin_[id].units[unit]) rows[unit].push_back(cells[open.cell]);
    }
    if (kin_[id].sorted) std::sort(rows.begin(), rows.end());
    for (const std::vector<Value>& row : rows) key.insert(key.end(), row.begin(), row.end());
  }
  return key;
}

// " (red, tank)"
std::string Neighbours::traits(const std::vector<OpenCell>& unit, const std::vector<Value>& cells,
                               VariableId but) const {
  std::vector<std::string> values;
  for (const OpenCell& open : unit) {
    const Type& type = book_.variables[open.variable].type;
    if (type.kind == TypeKind::enumeration && open.variable != but)
      values.push_back(show_value(book_, type, cells[open.cell]));
  }
  return values.empty() ? "" : " (" + joined(values, ", ") + ")";
}

void Neighbours::lower(const OpenCell& open, std::string which, std::vector<Value> cells,
                       std::vector<Neighbour>& found) const {
  const typed::Variable& variable = book_.variables[open.variable];
  const Value value = cells[open.cell]--;
  if (!is_scale(variable) || value == variable.type.range.lo) return;
  Increase increase{.subject = qualified_name(book_, variable), .which = std::move(which), .variable = open.variable};
  const std::vector<Value> indexes = cell_indexes(variable, open.offset);
  for (std::size_t i = variable.owner ? 1 : 0; i < indexes.size(); ++i)
    increase.subject += "[" + show_value(book_, variable.indexes[i], indexes[i]) + "]";
  if (variable.type.enumeration && !ranked_[variable.type.enumeration.index]) increase.step = value;
  found.push_back({std::move(increase), key_of(cells), value});
}

std::vector<Neighbour> Neighbours::below(const std::vector<Value>& cells) const {
  std::vector<Neighbour> found;
  for (const OpenCell& open : variables_) lower(open, "", cells, found);
  for (const UnitTypeId id : book_.unit_types.ids()) {
    const Kin& kin = kin_[id];
    const std::size_t count_cell = book_.unit_types[id].count_cell;
    const auto count = static_cast<std::size_t>(cells[count_cell]);
    for (std::size_t unit = 0; unit < count; ++unit) {
      const std::vector<OpenCell>& own = kin.units[unit];
      for (const OpenCell& open : own) lower(open, traits(own, cells, open.variable), cells, found);
      if (!kin.counted || (!kin.sorted && unit + 1 < count)) continue;
      Increase increase{.subject = book_.unit_types[id].name, .which = traits(own, cells, {})};
      std::vector<Value> fewer = cells;
      --fewer[count_cell];
      for (std::size_t i = 0; i < own.size(); ++i) {
        fewer[own[i].cell] = cells[kin.units[count - 1][i].cell];
        const EnumId type = book_.variables[own[i].variable].type.enumeration;
        if (type && names_[type.index]) increase.owners.push_back({type, cells[own[i].cell]});
      }
      found.push_back({std::move(increase), key_of(fewer)});
    }
  }
  // Units that are alike lead to one and the same neighbour.
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace ruleproof::questions
