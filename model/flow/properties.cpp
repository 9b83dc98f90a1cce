// Properties and `must clear`, as expressions that note what they find. A fault inside one skips it.
#include <utility>

#include "model/flow/lowering.h"
#include "model/typing/cells.h"

namespace ruleproof::flow {

ExprId Lowering::property(PropertyId id, OldState* old) {
  const typed::Property& what = book_.properties[id];
  const ProbeId applies = probes_.applies(id);
  const bool possible = what.kind == typed::Property::Kind::possible;
  const Values::Context outer =
      std::exchange(values_.context, {&what, old, false, probes_.outermost_implies(id), applies});
  const ExprId checked = b_.note(applies || possible ? probes_.checked(id) : ProbeId(), what.span);
  ExprId verdict;
  if (what.goal) {
    verdict = whenever(id);
  } else {
    const ExprId holds = values_.lower(what.condition);
    const std::vector<LocalId> params =
        what.routine && !possible ? book_.routines[what.routine].params : std::vector<LocalId>();
    const ExprId noted =
        b_.note(probes_.verdict(id), what.whole, probes_.detail(probes_.types_of(params), values_.bound(params)));
    verdict = b_.attempt(b_.when(possible ? holds : b_.logical_not(holds), noted), 0);
  }
  values_.context = outer;
  return b_.sequence({checked}, verdict);
}

ExprId Lowering::whenever(PropertyId id) {
  const typed::Property& what = book_.properties[id];
  const Whenever signals{id, probes_.signal(id, false), probes_.signal(id, true)};
  entry_.whenevers.push_back(signals);
  const std::vector<Type> types = probes_.types_of(what.params);
  return values_.fold(Op::sum, types, [&](const std::vector<ExprId>& args) {
    for (std::size_t i = 0; i < args.size(); ++i) values_.bind(what.params[i], args[i]);
    Prelude prelude;
    const ExprId premise = b_.share(values_.lower(what.condition), prelude);
    prelude.push_back(b_.when(premise, b_.note(probes_.applies(id), what.whole)));
    const ExprId goal = b_.share(values_.lower(what.goal), prelude);
    const ExprId detail = probes_.detail(types, args, {}, true);
    prelude.push_back(b_.when(premise, b_.note(signals.premise, what.whole, detail)));
    return b_.attempt(b_.sequence(prelude, b_.when(goal, b_.note(signals.goal, what.whole, detail))), 0);
  });
}

ExprId Lowering::properties_at(typed::Property::Moment moment, RoutineId stage, OldState* old) {
  Prelude all;
  for (const PropertyId id : book_.properties.ids()) {
    const typed::Property& what = book_.properties[id];
    if (what.kind != typed::Property::Kind::check && what.moment == moment && what.routine == stage &&
        in_this_play(what.play))
      all.push_back(property(id, old));
  }
  return b_.sequence(all, b_.constant(0));
}

ExprId Lowering::must_clear(RoutineId stage) {
  Prelude all;
  for (const VariableId id : book_.variables.ids()) {
    const typed::Variable& variable = book_.variables[id];
    if (variable.must_clear_by != stage) continue;
    // A widened book has far too many cells to list.
    std::vector<Value> starts{declared_start(variable, 0)};
    for (std::size_t offset = 1; offset < variable.cell_count && (variable.set_aside || !variable.starts.empty());
         ++offset)
      starts.push_back(declared_start(variable, offset));
    all.push_back(values_.fold(Op::sum, variable.indexes, [&](const std::vector<ExprId>& indexes) {
      const ExprId offset = values_.offset(variable.indexes, indexes);
      const ExprId cell = b_.load(StoreId(id.index), offset);
      const ExprId start = starts.size() > 1 ? b_.lookup(starts, offset) : b_.constant(starts[0]);
      const ExprId noted =
          b_.note(probes_.uncleared(id), variable.whole, probes_.detail(variable.indexes, indexes), indexes);
      return b_.when(b_.binary(Op::not_equal, cell, start), noted);
    }));
  }
  return b_.sequence(all, b_.constant(0));
}

// One function serves every checkpoint of the play.
ExprId Lowering::checkpoint() {
  const ExprId body = properties_at(typed::Property::Moment::checkpoints, {});
  return b_.call(b_.graph.functions.add({"checkpoint", {}, body}), {});
}

}  // namespace ruleproof::flow
