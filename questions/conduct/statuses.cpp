#include "questions/conduct/statuses.h"

#include <algorithm>

#include "import/characters.h"
#include "questions/asking/supposition.h"

namespace ruleproof::questions {

const typed::Enum* chart_of(const typed::Book& book, const typed::Variable& variable) {
  const bool is_status = variable.type.kind == TypeKind::enumeration && book.enums[variable.type.enumeration].is_states;
  return is_status ? &book.enums[variable.type.enumeration] : nullptr;
}

std::vector<Value> statuses_reached(const typed::Enum& chart, bool with_a_way_out) {
  std::vector<Value> found;
  for (Value value = 0; value < static_cast<Value>(chart.values.size()); ++value) {
    const bool reached = std::ranges::any_of(chart.edges, [&](const typed::Edge& edge) { return edge.to == value; });
    const bool left = std::ranges::any_of(chart.edges, [&](const typed::Edge& edge) { return edge.from == value; });
    if (reached && left == with_a_way_out) found.push_back(value);
  }
  return found;
}

// A routed or a retreating unit is commonly still a target, so those words are left out.
Lot lot_of(const typed::Book& book, const typed::Variable& field, Value value) {
  if (field.indexes.size() != 1 || !is_listable(field.type)) return Lot::other;
  const bool is_marker = field.type.kind == TypeKind::boolean;
  std::string name = text::case_folded(is_marker ? field.name : book.enums[field.type.enumeration].values[value]);
  for (const std::string_view verb : {"is_", "has_"}) name.erase(0, name.starts_with(verb) ? verb.size() : 0);
  if (is_marker && value == 0)
    return text::among(name, " alive living afloat in_play on_board on_map ") ? Lot::lost : Lot::other;
  if (text::among(name, " retreated withdrawn withdrew fled escaped evacuated exited disengaged aborted departed "))
    return Lot::left;
  if (text::among(name, " dead killed slain destroyed eliminated removed lost sunk wrecked shot_down downed "))
    return Lot::lost;
  return text::among(name, " hit damaged wounded crippled casualty ") ? Lot::harmed : Lot::other;
}

std::vector<Value> gone_values(const Asking& asking, VariableId field) {
  const typed::Variable& variable = asking.book.variables[field];
  if (!variable.owner || variable.indexes.size() != 1) return {};
  if (const typed::Enum* chart = chart_of(asking.book, variable)) return statuses_reached(*chart, false);
  std::set<Value> gone;
  for (const typed::StmtId writer : asking.outline.writers(field)) {
    const std::optional<Value> value = asking.outline.constant_set_by(asking.outline.site(writer));
    const Lot lot = value ? lot_of(asking.book, variable, *value) : Lot::other;
    if (!value || lot == Lot::other) return {};
    if (lot != Lot::harmed) gone.insert(*value);
  }
  return {gone.begin(), gone.end()};
}

}  // namespace ruleproof::questions
