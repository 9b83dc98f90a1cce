// What the chart of a `states` type says of its values.
#pragma once

#include <algorithm>
#include <vector>

#include "model/typing/book.h"

namespace ruleproof::questions {

// Null unless the variable holds a status.
inline const typed::Enum* chart_of(const typed::Book& book, const typed::Variable& variable) {
  const bool is_status = variable.type.kind == TypeKind::enumeration && book.enums[variable.type.enumeration].is_states;
  return is_status ? &book.enums[variable.type.enumeration] : nullptr;
}

// The values that some edge leads to, and that either have a way out or have none.
inline std::vector<Value> statuses_reached(const typed::Enum& chart, bool with_a_way_out) {
  std::vector<Value> found;
  for (Value value = 0; value < static_cast<Value>(chart.values.size()); ++value) {
    const bool reached = std::ranges::any_of(chart.edges, [&](const typed::Edge& edge) { return edge.to == value; });
    const bool left = std::ranges::any_of(chart.edges, [&](const typed::Edge& edge) { return edge.from == value; });
    if (reached && left == with_a_way_out) found.push_back(value);
  }
  return found;
}

}  // namespace ruleproof::questions
