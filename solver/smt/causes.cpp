#include "solver/smt/causes.h"

#include "solver/smt/options.h"

namespace ruleproof::smt {

std::string role_of(const typed::Variable& variable, bool at_start) {
  return at_start && variable.initial ? "gives the starting value" : "limits the value";
}

Term Causes::in_force(const Cause& cause) {
  Term& flag = switches_[cause];
  if (!flag) {
    flag = terms_.flag();
    list_.push_back(cause);
  }
  return flag;
}

Term Causes::reading(std::size_t index) {
  const Term kept = in_force(play_.of_readings[index]);
  return terms_.pick(kept, index % 2 == 0 ? always : never, terms_.flag());
}

// A number may leave its range too, since the range can be the very reason.
Term Causes::any_value_near(const flow::Store& store) {
  const bool number = store.type.kind == TypeKind::integer && Interval{INT32_MIN, INT32_MAX}.contains(store.range);
  return number ? terms_.variable(
                      {store.range.lo - options::margin_beyond_range, store.range.hi + options::margin_beyond_range})
                : terms_.one_of(store.range);
}

Term Causes::relax_store(flow::NodeId id, const flow::Store& store, Term value) {
  const flow::Node& node = play_.part.model.graph.nodes[id];
  const auto* choice = std::get_if<flow::Choice>(&node.what);
  const char* role = nullptr;
  if (store.role == flow::Store::Role::variable) role = "sets the value";
  if (std::holds_alternative<flow::Roll>(node.what)) role = "limits the roll";
  if (choice != nullptr && choice->of == flow::Choice::Of::values && store.type.kind == TypeKind::integer) {
    role = "limits the choice";
  }
  if (role == nullptr || !play_.of_nodes[id.index]) return value;
  const Term flag = in_force({play_.of_nodes[id.index], role});
  return terms_.pick(flag, value, any_value_near(store));
}

void Causes::relax_setup(Slots& slots) {
  const Model& model = play_.part.model;
  for (const VariableId id : model.book.variables.ids()) {
    const typed::Variable& variable = model.book.variables[id];
    const flow::Store& store = model.graph.stores[flow::StoreId(id.index)];
    if (!variable.initial && variable.type.kind != TypeKind::integer) continue;
    const Term flag = in_force({play_.of_variables[id.index], role_of(variable, true)});
    for (std::size_t cell = store.first; cell < store.first + store.size; ++cell) {
      slots[cell] = terms_.pick(flag, slots[cell], any_value_near(store));
    }
  }
}

}  // namespace ruleproof::smt
