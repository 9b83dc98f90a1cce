// The ways to start a run: plays, sweeps and examples.
#include <utility>

#include "model/flow/dataflow.h"
#include "model/flow/lowering.h"
#include "model/flow/queries.h"
#include "model/typing/walk.h"

namespace ruleproof::flow {

Graph Lowering::lower() {
  probes_.add_all();
  for (const typed::Stmt& stmt : book_.stmts) {
    const auto* jump = std::get_if<typed::Jump>(&stmt.what);
    if (jump != nullptr && jump->target) goto_targets_.insert(jump->target);
  }
  for (const RoutineId play : book_.plays) lower_play(play);
  if (widened_) return lower_again();

  // A play with no assumptions of its own has the set-ups of all the others among its own.
  const auto widest = std::find_if(book_.plays.begin(), book_.plays.end(), [&](RoutineId play) {
    return std::none_of(book_.assumptions.begin(), book_.assumptions.end(),
                        [&](const typed::Assumption& assumption) { return assumption.play == play; });
  });
  for (const RoutineId play : widest == book_.plays.end() ? book_.plays : std::vector{*widest}) {
    for (const RulingId id : book_.rulings.ids()) {
      if (book_.rulings[id].swept) lower_sweep(play, id);
    }
    for (const TableId id : book_.tables.ids()) {
      if (book_.tables[id].swept) lower_sweep(play, id);
    }
  }
  b_.graph.admits = admits({});
  for (const typed::Example& example : book_.examples) lower_example(example);
  return std::move(b_.graph);
}

ExprId Lowering::admits(RoutineId play) {
  std::vector<ExprId> terms;
  for (const typed::Assumption& assumption : book_.assumptions) {
    if (!assumption.play || assumption.play == play)
      terms.push_back(values_.silently([&] { return values_.lower(assumption.condition); }, 0));
  }
  return b_.all_of(terms);
}

void Lowering::begin_entry(RoutineId play, Value on_fault) {
  entry_ = {.play = play};
  stage_ = play;
  values_.context = {&book_.routines[play]};
  b_.place = book_.routines[play].span;
  entry_.start = emit(Mark{});
  entry_.admits = admits(play);
  Exits rejected;
  for (const typed::Assumption& assumption : book_.assumptions) {
    if (!in_this_play(assumption.play)) continue;
    b_.place = assumption.span;
    // A copy carries the span, as the expression itself may be shared.
    Expr holds = b_.graph.exprs[values_.silently([&] { return values_.lower(assumption.condition); }, on_fault)];
    holds.span = assumption.span;
    entry_.assumptions.push_back(b_.graph.exprs.add(std::move(holds)));
    rejected.push_back(emit_branch(entry_.assumptions.back()));
  }
  b_.place = book_.routines[play].span;
  if (rejected.empty()) return;
  const Exits admitted = std::exchange(open_, rejected);
  emit(End{true});
  open_ = admitted;
}

void Lowering::end_entry() {
  entry_.last = emit(End{});
  std::vector<ExprId> roots;
  std::set<ProbeId> probes;
  std::set<StoreId> reads;
  std::set<AmbiguityId> ambiguities;
  for (const NodeId id : nodes_of(entry_)) {
    const Node& node = b_.graph.nodes[id];
    for (const ExprId expr : expressions(node)) roots.push_back(expr);
    if (const auto* choice = std::get_if<Choice>(&node.what); choice != nullptr && choice->dead_end)
      probes.insert(choice->dead_end);
    if (const auto* fill = std::get_if<Fill>(&node.what); fill != nullptr && fill->from) reads.insert(fill->from);
  }
  for (const OutcomeValue& outcome : entry_.outcomes) roots.push_back(outcome.value);
  walk(b_.graph, roots, [&](const Expr& expr) {
    if (expr.op == Op::note) probes.insert(expr.id<ProbeId>());
    if (expr.op == Op::reading) ambiguities.insert(expr.id<AmbiguityId>());
    if (expr.op == Op::load && b_.graph.stores[expr.id<StoreId>()].role <= Store::Role::count)
      reads.insert(expr.id<StoreId>());
  });
  entry_.probes.assign(probes.begin(), probes.end());
  entry_.reads.assign(reads.begin(), reads.end());
  entry_.ambiguities.assign(ambiguities.begin(), ambiguities.end());
  b_.graph.entries.add(std::move(entry_));
}

void Lowering::lower_play(RoutineId play) {
  const typed::Routine& routine = book_.routines[play];
  begin_entry(play, 1);
  // No assumption rejects the set-up. Each may now report its own fault, and then the first of them drops it.
  Prelude attempts;
  Prelude faults;
  for (const typed::Assumption& assumption : book_.assumptions) {
    if (!in_this_play(assumption.play)) continue;
    const ExprId holds = values_.lower(assumption.condition);
    entry_.noting_assumptions.push_back(b_.attempt(holds, 0));
    if (!b_.quiet(holds)) attempts.push_back(entry_.noting_assumptions.back());
    if (b_.graph.exprs[holds].fails) faults.push_back(holds);
  }
  emit_effect(b_.sequence(attempts, b_.sequence(faults, b_.constant(0))));
  entry_.started = probes_.started(play);
  emit_effect(b_.note(entry_.started, routine.span));

  checkpoint_ = checkpoint();
  emit_effect(checkpoint_);
  frames_.push_back({.kind = Frame::Kind::routine, .routine = play});
  lower_block(routine.body);
  join(frames_.back().leaving);
  frames_.pop_back();
  join(std::exchange(stops_, {}));
  emit_effect(checkpoint_);
  for (const OutcomeId id : book_.outcomes.ids()) {
    const typed::Outcome& outcome = book_.outcomes[id];
    if (!in_this_play(outcome.play)) continue;
    values_.context = {&outcome};
    const ExprId value = values_.lower(outcome.value);
    entry_.outcomes.push_back({id, b_.attempt(value, no_value)});
    emit_effect(b_.attempt(value, 0));
  }
  end_entry();
}

void Lowering::lower_sweep(RoutineId play, std::variant<std::monostate, RulingId, TableId> sweep) {
  begin_entry(play, 0);
  entry_.sweep = sweep;
  const auto* ruling = std::get_if<RulingId>(&sweep);
  const typed::Table* table = ruling != nullptr ? nullptr : &book_.tables[std::get<TableId>(sweep)];
  values_.context = {table != nullptr ? static_cast<const typed::Declared*>(table) : &book_.rulings[*ruling]};
  b_.place = values_.context.subject->span;
  Choice choice{.by = Choice::By::outside, .of = Choice::Of::arguments, .where = b_.constant(1)};
  std::vector<ExprId> args;
  // With no unit to ask about there is no ask, and no fault either.
  Exits nothing_to_ask;
  for (const Type& type : table != nullptr ? table->indexes : probes_.types_of(book_.rulings[*ruling].params)) {
    const Members all = values_.every_value(type);
    if (type.unit) nothing_to_ask.push_back(emit_branch(b_.binary(Op::less_equal, all.lo, all.hi)));
    const std::string name = table != nullptr ? "" : book_.locals[book_.rulings[*ruling].params[args.size()]].name;
    choice.binders.push_back({b_.scalar(Store::Role::local, type.range, type, name), all.lo, all.hi});
    args.push_back(b_.load(choice.binders.back().store));
  }
  if (!args.empty()) emit(std::move(choice));
  // It stays even if it can find nothing, since `mutate` reads the answer from it.
  emit(Effect{table != nullptr ? values_.ask(std::get<TableId>(sweep), args) : values_.ask(*ruling, args)});
  join(nothing_to_ask);
  end_entry();
}

void Lowering::lower_example(const typed::Example& example) {
  values_.context = {&example};
  ExampleCode code;
  const auto add_part = [&](typed::ExprId part) {
    code.parts[part] = values_.silently([&] { return values_.lower(part); }, no_value);
  };
  for (const typed::ExprId ask : example.asks) code.asks.push_back(values_.lower(ask));
  for (const typed::ExprId id : example.expects) {
    code.expects.push_back(values_.lower(id));
    for (const typed::ExprId clause : typed::clauses_of(book_, id)) {
      for (const typed::ExprId part : typed::compared_in(book_, clause)) add_part(part);
      add_part(clause);
    }
  }
  b_.graph.examples.push_back(std::move(code));
}

}  // namespace ruleproof::flow
