// States made of terms: every set-up of a book, and every state that its types allow.
#pragma once

#include <vector>

#include "model/flow/model.h"
#include "solver/smt/evaluator.h"

namespace ruleproof::smt {

// An open reading takes every value.
std::vector<Term> reading_terms(Terms& terms, const typed::Book& book, const std::vector<Value>& readings);

// Every set-up, whatever the assumptions, with no more than `spare` units of a type above its lowest count.
Slots setup_slots(Terms& terms, const Model& model, Value spare = INT32_MAX);
Term unit_count(Terms& terms, const typed::Book& book, const Slots& slots);
// One set-up, from the values that an example gives to those slots.
Setup setup_of(const typed::Book& book, const Slots& slots, const Valuation& example);
// Gives the cells of units beyond the count the values that a Setup has there.
void clear_absent_units(const typed::Book& book, Setup& setup);

// Any value that a slot of the store can hold. The slots must have their unit counts.
Term any_value(Terms& terms, const flow::Graph& graph, const flow::Store& store, const Slots& slots);
// Gives every slot of the store any value.
void forget(Terms& terms, const flow::Graph& graph, flow::StoreId store, Slots& slots);
// Every type-correct state, with any value in every local too.
Slots arbitrary_slots(Terms& terms, const flow::Graph& graph);
// The count of a unit type, in slots of this graph.
Term count_of(const flow::Graph& graph, UnitTypeId type, const Slots& slots);

}  // namespace ruleproof::smt
