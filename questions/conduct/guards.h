// What the conditions around a statement ask of one cell, such as a field of the unit that the statement is about.
#pragma once

#include "questions/asking/asking.h"

namespace ruleproof::questions {

struct Admission {
  // If not, some condition on the way to the statement always fails for that value.
  bool admitted = true;
  // The conditions speak of that value, and of the cell at all.
  bool named = false;
  bool consulted = false;
};

// Of the conditions in the statement's own routine, for one value of the field of the unit in a local; or, with no
// local, of a variable that has one cell. A unit that is a parameter is followed back through the `do`s.
Admission admission_at(const Asking& asking, const Site& site, VariableId variable, LocalId unit, Value value);

// The local that an expression is, if it is one and holds a unit.
LocalId unit_in(const typed::Book& book, typed::ExprId id);

}  // namespace ruleproof::questions
