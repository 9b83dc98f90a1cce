#include "solver/smt/states.h"

#include "model/typing/cells.h"

namespace ruleproof::smt {

using Role = flow::Store::Role;

std::vector<Term> reading_terms(Terms& terms, const typed::Book& book, const std::vector<Value>& readings) {
  std::vector<Term> result;
  for (const AmbiguityId id : book.ambiguities.ids()) {
    const auto count = static_cast<Value>(book.enums[book.ambiguities[id].readings].values.size());
    const bool open = id.index >= readings.size() || readings[id.index] == Scenario::open;
    result.push_back(open ? terms.one_of({0, count - 1}) : terms.constant(readings[id.index]));
  }
  return result;
}

Slots setup_slots(Terms& terms, const Model& model, Value spare) {
  Slots slots(model.graph.slot_count);
  for (const typed::UnitType& type : model.book.unit_types) {
    slots[type.count_cell] = terms.one_of({type.count.lo, std::min(type.count.hi, type.count.lo + spare)});
  }
  for (const VariableId id : model.book.variables.ids()) {
    const typed::Variable& variable = model.book.variables[id];
    if (variable.initial) {
      for (std::size_t offset = 0; offset < variable.cell_count; ++offset)
        slots[variable.first_cell + offset] = terms.constant(start_of(variable, offset));
    } else {
      forget(terms, model.graph, flow::StoreId(id.index), slots);
    }
  }
  return slots;
}

Term unit_count(Terms& terms, const typed::Book& book, const Slots& slots) {
  Term total = never;
  for (const typed::UnitType& type : book.unit_types) total = terms.add(total, slots[type.count_cell]);
  return total;
}

void clear_absent_units(const typed::Book& book, Setup& setup) {
  const Setup plain = first_setup(book);
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const std::size_t cell = variable.first_cell + offset;
      if (!cell_exists(book, variable, offset, setup.cells)) setup.cells[cell] = plain.cells[cell];
    }
  }
}

Setup setup_of(const typed::Book& book, const Slots& slots, const Valuation& example) {
  Setup setup;
  for (std::size_t cell = 0; cell < book.cell_count; ++cell) setup.cells.push_back(example(slots[cell]));
  clear_absent_units(book, setup);
  return setup;
}

Term count_of(const flow::Graph& graph, UnitTypeId type, const Slots& slots) {
  std::size_t first = 0;
  while (graph.stores[flow::StoreId(first)].role != Role::count) ++first;
  return slots[graph.stores[flow::StoreId(first + type.index)].first];
}

Term any_value(Terms& terms, const flow::Graph& graph, const flow::Store& store, const Slots& slots) {
  const bool number = store.type.kind == TypeKind::integer && store.role != Role::count;
  const Term value = number ? terms.variable(store.range) : terms.one_of(store.range);
  if (!store.type.unit) return value;
  const Term exists = terms.at_most(value, count_of(graph, store.type.unit, slots));
  return terms.pick(exists, value, terms.constant(store.range.lo));
}

void forget(Terms& terms, const flow::Graph& graph, flow::StoreId id, Slots& slots) {
  const flow::Store& store = graph.stores[id];
  for (std::size_t offset = 0; offset < store.size; ++offset) {
    slots[store.first + offset] = any_value(terms, graph, store, slots);
  }
}

Slots arbitrary_slots(Terms& terms, const flow::Graph& graph) {
  Slots slots(graph.slot_count);
  for (const Role role : {Role::count, Role::variable, Role::local}) {
    for (const flow::StoreId id : graph.stores.ids()) {
      if (graph.stores[id].role == role) forget(terms, graph, id, slots);
    }
  }
  return slots;
}

}  // namespace ruleproof::smt
