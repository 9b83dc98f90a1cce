// A fault ends the runs that meet it. It is always safe to let them go on, as an Effect, a Roll and a Choice do here.
#include "model/base/one_of.h"
#include "model/flow/queries.h"
#include "solver/smt/steps/meaning.h"

namespace ruleproof::steps {

const std::vector<flow::StoreId>& Footprints::units_named_by(flow::NodeId node) {
  if (const auto found = units_.find(node); found != units_.end()) return found->second;
  std::set<flow::StoreId> read = locals_.of(graph_.nodes[node]);
  std::erase_if(read,
                [&](flow::StoreId id) { return !graph_.stores[id].type.unit || !graph_.stores[id].axes.empty(); });
  return units_[node] = {read.begin(), read.end()};
}

// A local that a node reads has been written, so the unit in it exists.
void Meaning::require_units(flow::NodeId node, Path& path) {
  for (const flow::StoreId store : footprints_.units_named_by(node)) {
    const Term count = army_.count(graph_.stores[store].type.unit);
    if (terms_.range(count).lo > 0) continue;
    path.guard = terms_.both(path.guard, terms_.at_most(army_.read(path.state, store, never), count));
  }
}

// Writes any members of their domains to the binders. The value is whether they are that, and a legal option.
Meaning::Result Meaning::pick(const flow::Choice& choice, Scope& scope) {
  Result result;
  if (choice.who && matters(choice.who, scope)) then(result, always, choice.who, scope);
  Term inside = always;
  for (const flow::ChoiceBinder& binder : choice.binders) {
    std::vector<Term> items;
    for (const flow::ExprId item : binder.lo ? std::vector{binder.lo, binder.hi} : binder.items)
      items.push_back(then(result, inside, item, scope));
    army_.forget(scope.state, binder.store);
    const Term picked = army_.read(scope.state, binder.store, never);
    if (const UnitTypeId type = graph_.stores[binder.store].type.unit) army_.name(type, picked);
    Term member = never;
    for (const Term item : items) member = terms_.either(member, terms_.equal(picked, item));
    inside = terms_.both(inside, binder.lo ? terms_.between(items[0], picked, items[1]) : member);
  }
  result.value = terms_.both(inside, then(result, inside, choice.where, scope));
  return result;
}

// Where an option meets a fault the run has no dead end, so the value may then be anything.
Term Meaning::any_option(const flow::Choice& choice, std::size_t binder, Scope scope) {
  if (binder == choice.binders.size()) return evaluate(choice.where, scope).value;
  const flow::ChoiceBinder& own = choice.binders[binder];
  std::vector<Term> items;
  for (const flow::ExprId item : own.lo ? std::vector{own.lo, own.hi} : own.items)
    items.push_back(evaluate(item, scope).value);
  const auto with = [this, &choice, binder, scope](Term member) {
    Scope inner = scope;
    army_.write(inner.state, choice.binders[binder].store, never, member);
    return any_option(choice, binder + 1, std::move(inner));
  };
  if (own.lo) return army_.exists({items[0], items[1], army_.subject.counted_by(own.hi)}, with);
  Term found = never;
  for (const Term item : items) found = terms_.either(found, with(item));
  return found;
}

Term Meaning::may_reach(flow::NodeId node, Path path, flow::ProbeId probe) {
  require_units(node, path);
  Scope scope{std::move(path.state), probe};
  Result result;
  if (const auto* choice = std::get_if<flow::Choice>(&graph_.nodes[node].what)) {
    const Term stuck = choice->dead_end == probe ? terms_.negation(any_option(*choice, 0, scope)) : never;
    result.hits = terms_.either(stuck, army_.subject.notes(node, probe) ? pick(*choice, scope).hits : never);
  } else {
    for (const flow::ExprId expr : flow::expressions(graph_.nodes[node])) then(result, always, expr, scope);
  }
  return terms_.both(path.guard, result.hits);
}

void Meaning::avoid(flow::NodeId node, Path& path, flow::ProbeId probe) {
  const auto* effect = std::get_if<flow::Effect>(&graph_.nodes[node].what);
  if (effect == nullptr || !army_.subject.notes(effect->expr, probe)) return;
  Scope scope{path.state, probe, true};
  path.guard = terms_.both(path.guard, terms_.negation(evaluate(effect->expr, scope).hits));
}

Meaning::Onward Meaning::after(flow::NodeId node, Path path) {
  const flow::Node& at = graph_.nodes[node];
  if (!std::holds_alternative<flow::Effect>(at.what)) require_units(node, path);
  Scope scope{std::move(path.state)};
  Result result;
  Term onward = always;
  std::visit(Overloaded{[&](const flow::Assign& what) {
                          const Term offset = what.offset ? then(result, always, what.offset, scope) : never;
                          const Term value = then(result, always, what.value, scope);
                          army_.write(scope.state, what.store, offset, value);
                          if (const UnitTypeId type = graph_.stores[what.store].type.unit) army_.name(type, value);
                        },
                        [&](const flow::Fill& what) {
                          if (!what.from) return army_.fill_with_zeros(scope.state, what.store);
                          const Army::Array original = army_.array_of(scope.state, what.from);
                          scope.state[what.store] = original;
                        },
                        [&](const flow::Branch& what) { onward = then(result, always, what.condition, scope); },
                        [&](const flow::Choice& what) {
                          result = pick(what, scope);
                          onward = result.value;
                        },
                        [&](const flow::Roll& what) { army_.forget(scope.state, what.store); },
                        [](const OneOf<flow::Mark, flow::Effect, flow::End> auto&) {}},
             at.what);
  const Term guard = terms_.both(path.guard, terms_.negation(result.fails));
  Onward paths;
  if (at.next) paths.push_back({at.next, {terms_.both(guard, onward), scope.state}});
  if (const auto* branch = std::get_if<flow::Branch>(&at.what))
    paths.push_back({branch->otherwise, {terms_.both(guard, terms_.negation(onward)), std::move(scope.state)}});
  std::erase_if(paths, [&](const auto& next) {
    return next.second.guard == never || std::ranges::count(army_.subject.successors(node), next.first) == 0;
  });
  return paths;
}

Meaning::Onward Meaning::after_anything(flow::NodeId node, Path path) {
  for (const flow::StoreId store : flow::written_by(graph_.nodes[node])) army_.forget(path.state, store);
  const std::vector<flow::NodeId>& next = army_.subject.successors(node);
  if (next.empty()) return {};
  if (next.size() == 1) return {{next[0], std::move(path)}};
  const Term first = army_.unknown({0, 1});
  Path second{terms_.both(path.guard, terms_.negation(first)), path.state};
  path.guard = terms_.both(path.guard, first);
  return {{next[0], std::move(path)}, {next[1], std::move(second)}};
}

void Meaning::join(Path& into, const Path& more) {
  const smt::Terms::Joined joined = terms_.join(into.guard, more.guard);
  into = {joined.either, army_.merged(joined.first, into.state, more.state)};
}

}  // namespace ruleproof::steps
