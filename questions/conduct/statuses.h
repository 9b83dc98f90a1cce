// What the values of a field say of its unit: by the chart of a `states` type, or else by their English names.
#pragma once

#include <vector>

#include "questions/asking/asking.h"

namespace ruleproof::questions {

// Null unless the variable holds a status.
const typed::Enum* chart_of(const typed::Book& book, const typed::Variable& variable);
// The values that some edge leads to, and that either have a way out or have none.
std::vector<Value> statuses_reached(const typed::Enum& chart, bool with_a_way_out);

enum class Lot : std::uint8_t { other, left, harmed, lost };
// By the name of the value, or for a marker of the field: `fled` has left, `hit` is harmed, and not `alive` is lost.
Lot lot_of(const typed::Book& book, const typed::Variable& field, Value value);

// The values of a field with which a unit is out of play for good: a status with no way out, or one that is named so
// and that nothing takes back.
std::vector<Value> gone_values(const Asking& asking, VariableId field);

}  // namespace ruleproof::questions
