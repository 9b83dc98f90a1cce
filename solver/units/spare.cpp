#include "solver/units/spare.h"

#include "model/flow/queries.h"

namespace ruleproof::units {

Spare::Spare(Abstraction& abstraction, UnitTypeId type)
    : abstraction_(abstraction),
      sets_(abstraction.sets),
      graph_(abstraction.subject.graph),
      type_(type),
      place_(abstraction.followed[type.index] - 1),
      locals_(graph_, flow::Store::Role::local) {}

Set Spare::goal(Set reaching) {
  return sets_.both(reaching, sets_.given(reaching, abstraction_.presence(type_, place_), 0));
}

// The local that was declared first, as that is most often the unit that acts; and a fold only if there is no other.
const Spare::Asks& Spare::asks(flow::NodeId node) {
  const auto [found, added] = asks_.try_emplace(node);
  if (!added || abstraction_.subject.loop_run_by(node) != nullptr) return found->second;
  const flow::Node& at = graph_.nodes[node];
  for (const flow::StoreId store : locals_.of(at)) {
    if (!found->second.local && graph_.stores[store].type.unit == type_ && graph_.stores[store].axes.empty())
      found->second.local = store;
  }
  std::vector<flow::ExprId> folds;
  flow::walk(graph_, flow::expressions(at), [&](const flow::Expr& expr) {
    const bool is_fold = expr.op == flow::Op::exists || expr.op == flow::Op::sum;
    if (is_fold && abstraction_.subject.counted_by(expr.args[1]) == type_)
      folds.emplace_back(static_cast<std::size_t>(&expr - &graph_.exprs[flow::ExprId(0)]));
  });
  if (std::holds_alternative<flow::Branch>(at.what) && folds.size() == 1 &&
      graph_.exprs[folds[0]].op == flow::Op::exists)
    found->second.fold = folds[0];
  return found->second;
}

// The states that are in the set with some unit in the place, which may or may not be one that another atom names.
Set Spare::for_some_filling(Set set) {
  set = sets_.forgetting(set, [&](AtomId atom) { return abstraction_.is_about(atom, type_, place_); });
  for (const AtomId atom : std::vector(sets_.support(set))) {
    if (sets_.atom(atom).kind != Atom::Kind::cell || graph_.stores[abstraction_.store_of(atom)].type.unit != type_)
      continue;
    const std::size_t own = class_of_place(atom);
    const Set either_way = sets_.either(sets_.given(set, atom, own), sets_.given(set, atom, own + 1));
    set = sets_.either(set, sets_.both(either_way, sets_.where(atom, [&](std::size_t which) { return which >= own; })));
  }
  return set;
}

Spare::Parts Spare::split(flow::NodeId node, flow::NodeId next, Set later, Set anyway) {
  Parts parts{abstraction_.before(abstraction_.changes(node, next), later)};
  if (sets_.without(parts.still_spare, anyway) == no_state) return parts;
  const Asks& asked = asks(node);
  if (const std::optional<AtomId> local = asked.local ? abstraction_.cell(asked.local, 0) : std::nullopt) {
    const std::size_t own = class_of_place(*local);
    const Set by_stranger = sets_.both(sets_.without(parts.still_spare, anyway), sets_.is(*local, own + 1));
    const Set matters = for_some_filling(by_stranger);
    parts.filled = sets_.both(sets_.both(parts.still_spare, matters), sets_.is(*local, own));
    parts.filled = sets_.both(parts.filled, abstraction_.present(type_, place_));
    parts.is_split = parts.is_split || matters != no_state;
    parts.still_spare = sets_.without(parts.still_spare, matters);
  }
  if (asked.fold) {
    const Set closed = sets_.both(later, abstraction_.leading_with(node, next, asked.fold));
    const Set by_stranger = sets_.without(sets_.without(parts.still_spare, anyway), closed);
    const Set matters = for_some_filling(by_stranger);
    parts.filled = sets_.either(parts.filled, sets_.both(closed, matters));
    parts.is_split = parts.is_split || matters != no_state;
    parts.still_spare = sets_.without(parts.still_spare, matters);
  }
  return parts;
}

}  // namespace ruleproof::units
