// Conditions are compared in every state that the types allow, and not only in those that today's rules reach: a
// promise is there for the day when the rules change. What `old` reads is a second such state.
#include "solver/compare/implication.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "solver/compare/options.h"

namespace ruleproof::compare {
namespace {

using typed::Property;

// Whether `wider` is looked at wherever `narrower` is. Every step ends at a checkpoint.
bool is_looked_at_too(const Property& wider, const Property& narrower) {
  return (wider.moment == narrower.moment && wider.routine == narrower.routine) ||
         (wider.moment == Property::Moment::checkpoints && narrower.moment == Property::Moment::after);
}

std::set<std::tuple<EnumId, Value, Value>> swapped_values(const typed::Mirror& mirror) {
  std::set<std::tuple<EnumId, Value, Value>> swaps;
  for (const auto& [enumeration, a, b] : mirror.values) swaps.emplace(enumeration, std::min(a, b), std::max(a, b));
  return swaps;
}

std::set<std::set<VariableId>> swapped_variables(const typed::Mirror& mirror) {
  std::set<std::set<VariableId>> swaps;
  for (const auto& [a, b] : mirror.variables) swaps.insert({a, b});
  return swaps;
}

// An entry may come to say whose pick it is.
bool same_entries(const std::vector<ScriptEntry>& entries, const std::vector<ScriptEntry>& others) {
  return std::ranges::equal(entries, others, [](const ScriptEntry& one, const ScriptEntry& other) {
    return one.text == other.text && (one.chooser.empty() || one.chooser == other.chooser);
  });
}

}  // namespace

Implications::Implications(const Model& model, Control& control)
    : model_(model),
      book_(model.book),
      fragments_(model.sources, book_),
      comparer_(control),
      stores_(book_.locals.size()) {}

flow::StoreId Implications::any_value_of(LocalId local) {
  const Interval range = model_.graph.local_ranges[local];
  flow::StoreId& store = stores_[local.index];
  if (!store && book_.locals[local].is_subset()) store = fragments_.add_free_subset(book_.locals[local].members);
  if (!store) store = fragments_.add_free(book_.locals[local].type, range.size() > 0 ? range : options::guessed_range);
  return store;
}

// The expression's own binders are bound afresh when it is lowered.
void Implications::bind_locals(typed::ExprId id) {
  if (!id) return;
  const typed::Expr& expr = book_.exprs[id];
  if (expr.op == typed::Op::local) fragments_.bind(expr.id<LocalId>(), any_value_of(expr.id<LocalId>()));
  for (const typed::ExprId arg : expr.args) bind_locals(arg);
  for (const typed::Binder& binder : expr.binders.list) {
    for (const typed::ExprId item : binder.domain.items) bind_locals(item);
  }
  bind_locals(expr.binders.where);
}

bool Implications::implies(const std::vector<typed::ExprId>& premises, typed::ExprId conclusion) {
  if (!conclusion) return true;
  std::vector<typed::ExprId> conditions = premises;
  std::erase(conditions, typed::ExprId());
  const typed::Expr concluded = book_.exprs[conclusion];
  conditions.push_back(book_.exprs.add({typed::Op::logical_not, concluded.type, concluded.span, 0, {conclusion}}));
  smt::Compared side;
  for (const typed::ExprId condition : conditions) {
    bind_locals(condition);
    side.conditions.push_back(fragments_.lower(condition));
  }
  side.graph = &fragments_.graph();
  side.expr = side.conditions.back();
  return comparer_.find_state(side).is == smt::EquivalenceAnswer::Is::same;
}

bool Implications::follows(const Property& promise, const std::vector<const Property*>& others) {
  const auto in_play = [&](RoutineId play) {
    std::vector<typed::ExprId> premises;
    for (const Property* other : others) {
      if (other->play && other->play != play) continue;
      if (promise.goal && follows_from_one(promise, *other)) return true;
      if (!promise.goal && other->kind == promise.kind && is_looked_at_too(*other, promise))
        premises.push_back(other->condition);
    }
    return !premises.empty() && implies(premises, promise.condition);
  };
  if (promise.kind == Property::Kind::possible)
    return std::ranges::any_of(others, [&](const Property* other) { return follows_from_one(promise, *other); });
  return promise.play ? in_play(promise.play) : std::ranges::all_of(book_.plays, in_play);
}

bool Implications::follows_from_one(const Property& promise, const Property& other) {
  if (promise.kind == Property::Kind::possible) {
    const bool same_plays = !promise.play || promise.play == other.play || book_.plays.size() == 1;
    return other.kind == promise.kind && same_plays && is_looked_at_too(promise, other) &&
           implies({other.condition}, promise.condition);
  }
  if (other.kind != promise.kind && other.kind != Property::Kind::leads_to) return false;
  const auto same_values = [&](LocalId one, LocalId partner) {
    const Type& a = book_.locals[one].type;
    const Type& b = book_.locals[partner].type;
    if (a.kind != b.kind || a.enumeration != b.enumeration || a.unit != b.unit || !b.range.contains(a.range))
      return false;
    stores_[partner.index] = any_value_of(one);
    return true;
  };
  return std::ranges::equal(promise.params, other.params, same_values) &&
         implies({promise.condition}, other.condition) && implies({other.goal}, promise.goal);
}

bool Implications::follows(const typed::Mirror& mirror, const typed::Mirror& other) {
  // A `when` is not exchanged, so it does not survive turning the sides round.
  const bool same_sides =
      (mirror.a == other.a && mirror.b == other.b) || (mirror.a == other.b && mirror.b == other.a && !other.when);
  const auto was_excepted = [&](RoutineId step) { return std::ranges::count(mirror.except, step) > 0; };
  return same_sides && swapped_values(mirror) == swapped_values(other) &&
         swapped_variables(mirror) == swapped_variables(other) && std::ranges::all_of(other.except, was_excepted) &&
         implies({mirror.when}, other.when);
}

bool Implications::follows(const typed::Example& example, const typed::Example& other,
                           const std::vector<bool>& ignored) {
  Setup setup = other.setup;
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    if (ignored[id.index])
      std::copy_n(&example.setup.cells[variable.first_cell], variable.cell_count, &setup.cells[variable.first_cell]);
  }
  const auto is_asked = [&](typed::ExprId ask) {
    return std::ranges::any_of(other.asks, [&](typed::ExprId again) {
      return model_.sources.quote(book_.exprs[ask].span) == model_.sources.quote(book_.exprs[again].span);
    });
  };
  return setup == example.setup && example.play == other.play &&
         scenario_of(model_, example.play, &example) == scenario_of(model_, other.play, &other) &&
         same_entries(example.script.rolls, other.script.rolls) &&
         same_entries(example.script.picks, other.script.picks) && example.asks.empty() == other.asks.empty() &&
         std::ranges::all_of(example.asks, is_asked) &&
         std::ranges::all_of(example.expects, [&](typed::ExprId expect) { return implies(other.expects, expect); });
}

}  // namespace ruleproof::compare
