// The cells of a book's state, and values in the book's own words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/typing/book.h"

namespace ruleproof {

// The starting constant of a cell, or for `any` its type's first value.
Value start_of(const typed::Variable& variable, std::size_t offset);
// From the lowest to the highest that any cell can start as.
Interval starting_values(const typed::Variable& variable);
// Takes one for each cell.
void set_starts(typed::Variable& variable, std::vector<Value> starts);
// Puts a variable's cells at their starts.
void restart(const typed::Variable& variable, std::span<Value> cells);
// Each cell at its starting constant, each `any` at its type's first value, and each unit count at its lowest.
Setup first_setup(const typed::Book& book);
// These two go by the declaration even under Book::only_setup: for `must clear`, and for what a set-up need not say.
Value declared_start(const typed::Variable& variable, std::size_t offset);
bool is_declared_any(const typed::Variable& variable);

// The indexes of a variable's cell at `offset` from its first.
std::vector<Value> cell_indexes(const typed::Variable& variable, std::size_t offset);
// Its inverse. The indexes must be within their types.
std::size_t cell_offset(const typed::Variable& variable, std::span<const Value> indexes);
// False if one of the cell's indexes is a unit beyond the count that `cells` holds.
bool cell_exists(const typed::Book& book, const typed::Variable& variable, std::size_t offset,
                 std::span<const Value> cells);

std::size_t unit_total(const typed::Book& book, const Setup& setup);
// The units that are #1, #2, ….
std::vector<UnitRef> numbered_units(const typed::Book& book, const Setup& setup);

// As a book would write it: `3`, `true`, `fighter`, `#2`, `none`.
std::string show_value(const typed::Book& book, const Type& type, Value value, std::span<const UnitRef> units = {});
// `bool`, `0..3`, `Side`, `Plane?`.
std::string show_type(const typed::Book& book, const Type& type);
// `fuel[attacker]`, `#2.status`.
std::string show_cell(const typed::Book& book, const typed::Variable& variable, std::size_t offset,
                      std::span<const UnitRef> units);
// `fuel`, or for a field `Plane.status`.
std::string qualified_name(const typed::Book& book, const typed::Variable& variable);

}  // namespace ruleproof
