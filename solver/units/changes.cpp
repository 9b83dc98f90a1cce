// What each node does to a state, as commands that can be taken forward or back.
#include "model/base/one_of.h"
#include "model/flow/dataflow.h"
#include "model/flow/queries.h"
#include "solver/units/abstraction.h"

namespace ruleproof::units {

const std::vector<Change>& Abstraction::changes(flow::NodeId node, flow::NodeId next) {
  if (const auto found = changes_.find({node, next}); found != changes_.end()) return found->second;
  return changes_.emplace(std::pair(node, next), make_changes(node, next)).first->second;
}

std::vector<Change> Abstraction::make_changes(flow::NodeId node, flow::NodeId next) {
  if (const flow::UnitLoop* loop = subject.loop_run_by(node)) return {in_loop(*loop, node, next)};
  const flow::Node& at = graph_.nodes[node];
  Scope scope;
  std::vector<Change> all;
  std::visit(Overloaded{[&](const flow::Assign& what) { all = {assignment(what)}; },
                        [&](const flow::Fill& what) { all = filling(what); },
                        [&](const flow::Branch& what) {
                          const Cases cases = evaluate(what.condition, scope).cases;
                          const Set taken = next == at.next ? may_hold(cases) : no_state;
                          all = {{{{sets.either(taken, next == what.otherwise ? may_not_hold(cases) : no_state)}}}};
                        },
                        [&](const flow::Choice& what) {
                          all = {{.freed = flow::written_by(at), .after = options_of(what, scope).legal}};
                        },
                        [&](const flow::Roll& what) { all = {{.freed = {what.store}}}; },
                        [](const OneOf<flow::Mark, flow::Effect, flow::End> auto&) {}},
             at.what);
  return all;
}

void Abstraction::add_commands(Change& change, Set when, AtomId id, const Cases& value) {
  const std::vector<Interval> classes = sets.atom(id).classes;
  for (std::size_t which = 0; which < classes.size(); ++which) {
    const Interval values{which == 0 ? INT64_MIN : classes[which].lo,
                          which + 1 == classes.size() ? INT64_MAX : classes[which].hi};
    if (const Set states = sets.both(when, may_be(value, values)); states != no_state)
      change.commands.push_back({states, {{id, which}}});
  }
}

Change Abstraction::assignment(const flow::Assign& assign) {
  Scope scope;
  const Cases offsets = assign.offset ? listed(evaluate(assign.offset, scope).cases) : Cases{Case()};
  const Cases value = evaluate(assign.value, scope).cases;
  Change change{{}};
  Set elsewhere = no_state;
  for (const auto& [at, when] : offsets) {
    const auto offset = static_cast<std::size_t>(at.lo);
    if (const std::optional<AtomId> id = at.single() ? cell(assign.store, offset) : std::nullopt) {
      add_commands(change, when, *id, value);
      continue;
    }
    elsewhere = sets.either(elsewhere, when);
    if (!at.single() && !is_about_stranger(assign.store, offset)) change.freed = {assign.store};
  }
  change.commands.push_back({elsewhere});
  return change;
}

std::vector<Change> Abstraction::filling(const flow::Fill& fill) {
  std::vector<Change> all;
  for (const std::size_t offset : followed_cells(fill.store)) {
    const std::optional<AtomId> id = cell(fill.store, offset);
    if (!id) continue;
    const Cases at{{{static_cast<Value>(offset), static_cast<Value>(offset)}}};
    all.push_back({{}});
    add_commands(all.back(), any_state, *id, fill.from ? load(fill.from, at, {}) : Cases{Case()});
  }
  if (all.empty()) all.push_back({.freed = {fill.store}});
  return all;
}

// A loop is skipped only if no unit is there, and left only once each that is has had its turn.
Change Abstraction::in_loop(const flow::UnitLoop& loop, flow::NodeId node, flow::NodeId next) {
  const auto* branch = std::get_if<flow::Branch>(&graph_.nodes[node].what);
  if (branch == nullptr) return next_turn(loop, node != loop.last);
  Set over = any_state;
  for (std::size_t place = 0; next == branch->otherwise && place < followed[loop.type.index]; ++place) {
    Set waits = present(loop.type, place);
    if (node != loop.first) {
      const Cases cursor = held_by(atom(Atom::Kind::cell, loop.cursor.index, 0));
      const auto unit = static_cast<Value>(place) + 1;
      waits = sets.without(waits, may_be(cursor, {unit, unit}));
      waits = sets.without(waits, sets.is(atom(Atom::Kind::passed, loop.cursor.index, place), 1));
    }
    over = sets.without(over, waits);
  }
  return {{{over}}};
}

// The classes of the cursor are the places, and then the strangers.
Change Abstraction::next_turn(const flow::UnitLoop& loop, bool first) {
  const std::size_t places = followed[loop.type.index];
  const AtomId cursor = atom(Atom::Kind::cell, loop.cursor.index, 0);
  if (sets.atom(cursor).classes.size() != places + 1) return {.freed = {loop.cursor}};
  const auto passed = [&](std::size_t place) { return atom(Atom::Kind::passed, loop.cursor.index, place); };
  Change change{{}};
  for (std::size_t now = first ? places : 0; now <= places; ++now) {
    for (std::size_t next = 0; next <= places; ++next) {
      if (next == now && now < places) continue;
      Command command{first ? any_state : sets.is(cursor, now), {{cursor, next}}};
      if (next < places) command.when = sets.both(command.when, present(loop.type, next));
      if (next < places && !first) command.when = sets.both(command.when, sets.is(passed(next), 0));
      if (now < places) command.sets.emplace_back(passed(now), 1);
      for (std::size_t place = 0; first && place < places; ++place) command.sets.emplace_back(passed(place), 0);
      change.commands.push_back(std::move(command));
    }
  }
  return change;
}

// The sets are of states in which the binders hold an option.
Abstraction::Options Abstraction::options_of(const flow::Choice& choice, Scope& scope) {
  Outcome outcome;
  Options found;
  if (choice.who && subject.notes(choice.who, scope.probe)) then(outcome, found.legal, choice.who, scope);
  for (const flow::ChoiceBinder& binder : choice.binders) {
    const UnitTypeId type = binder.lo ? subject.counted_by(binder.hi) : UnitTypeId();
    std::vector<Cases> items;
    for (const flow::ExprId item : binder.lo ? std::vector{binder.lo, type ? binder.lo : binder.hi} : binder.items)
      items.push_back(then(outcome, found.legal, item, scope));
    Set inside = no_state;
    for (const auto& [values, when] : load(binder.store, {Case()}, scope)) {
      Member one{values, no_state, any_state};
      if (binder.lo) one = member(values, items[0], items[1], type, scope.closed);
      for (std::size_t i = 0; !binder.lo && i < items.size(); ++i) {
        one.inside = sets.either(one.inside, may_be(items[i], values));
        one.outside = sets.both(one.outside, may_hold(combined(flow::Op::not_equal, items[i], {{values}})));
      }
      inside = sets.either(inside, sets.both(when, one.inside));
      found.illegal = sets.either(found.illegal, sets.both(when, one.outside));
    }
    found.legal = sets.both(found.legal, inside);
  }
  const Cases where = then(outcome, found.legal, choice.where, scope);
  return {sets.both(found.legal, may_hold(where)), sets.either(found.illegal, may_not_hold(where)), outcome.hits};
}

Set Abstraction::forgetting(Set set, const std::vector<flow::StoreId>& stores) {
  if (stores.empty()) return set;
  return sets.forgetting(set, [&](AtomId id) { return std::ranges::count(stores, store_of(id)) > 0; });
}

Set Abstraction::before(const std::vector<Change>& changes, Set set) {
  for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
    const Set later = forgetting(sets.both(set, change->after), change->freed);
    // Commands that come to the same are taken together, so that their conditions can cancel out.
    std::map<Set, Set> conditions;
    for (const Command& command : change->commands) {
      Set rest = later;
      for (const auto& [id, which] : command.sets) rest = sets.given(rest, id, which);
      if (rest != no_state) conditions[rest] = sets.either(conditions[rest], command.when);
    }
    set = no_state;
    for (const auto& [rest, when] : conditions) set = sets.either(set, sets.both(when, rest));
  }
  return set;
}

Set Abstraction::after(const std::vector<Change>& changes, Set set) {
  for (const Change& change : changes) {
    Set later = no_state;
    for (const Command& command : change.commands) {
      Set part = sets.forgetting(sets.both(set, command.when), [&](AtomId id) {
        return std::ranges::any_of(command.sets, [&](const auto& written) { return written.first == id; });
      });
      for (const auto& [id, which] : command.sets) part = sets.both(part, sets.is(id, which));
      later = sets.either(later, part);
    }
    set = sets.both(forgetting(later, change.freed), change.after);
  }
  return set;
}

Set Abstraction::reaching(flow::NodeId node, flow::ProbeId probe) {
  Scope scope{probe, true};
  const flow::Node& at = graph_.nodes[node];
  if (const auto* choice = std::get_if<flow::Choice>(&at.what)) {
    const Options found = options_of(*choice, scope);
    const std::vector<flow::StoreId> binders = flow::written_by(at);
    const Set stuck =
        choice->dead_end == probe ? sets.opposite(forgetting(sets.opposite(found.illegal), binders)) : no_state;
    return sets.either(stuck, forgetting(found.hits, binders));
  }
  Outcome outcome;
  Set going = any_state;
  for (const flow::ExprId expr : flow::expressions(at)) then(outcome, going, expr, scope);
  return outcome.hits;
}

Set Abstraction::leading_with(flow::NodeId node, flow::NodeId next, flow::ExprId fold) {
  const flow::Node& at = graph_.nodes[node];
  Scope scope{.closed_fold = fold};
  const Cases cases = evaluate(std::get<flow::Branch>(at.what).condition, scope).cases;
  return next == at.next ? may_hold(cases) : may_not_hold(cases);
}

Set Abstraction::avoiding(flow::NodeId node, flow::ProbeId probe) {
  const auto* effect = std::get_if<flow::Effect>(&graph_.nodes[node].what);
  if (effect == nullptr) return any_state;
  Scope scope{probe, false, true};
  const Outcome outcome = evaluate(effect->expr, scope);
  return sets.either(outcome.fails, may_be(outcome.cases, {INT64_MIN, INT64_MAX}));
}

}  // namespace ruleproof::units
