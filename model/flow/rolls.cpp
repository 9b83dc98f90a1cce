// A `roll` in which nobody chooses, which is one node.
#include <fmt/core.h>

#include "model/base/limits.h"
#include "model/flow/dice_rules.h"
#include "model/flow/lowering.h"
#include "model/typing/walk.h"

namespace ruleproof::flow {

DiceWords Lowering::words_of(const typed::Roll& what) const {
  DiceWords words{.die = what.die ? book_.dice[what.die].name : fmt::format("d{}", what.sides),
                  .faces = typed::faces_of(book_, what),
                  .cap = what.cap};
  if (what.reroll_threshold) {
    const bool outside = what.reroll_comparison == typed::Op::not_equal;
    words.reroll = outside ? DiceWords::Reroll::outside : DiceWords::Reroll::within;
  }
  if (what.kept) words.keep = what.keeps_highest ? DiceWords::Keep::highest : DiceWords::Keep::lowest;
  return words;
}

ExprId Lowering::number_of_dice(typed::ExprId written) {
  const Type counts{.kind = TypeKind::integer, .range = {0, INT64_MAX}};
  return values_.checked(values_.lower(written), counts, Overrun::dice, book_.exprs[written].span);
}

std::pair<ExprId, ExprId> Lowering::passing(typed::Op test, ExprId threshold, Interval all) {
  using Form = typed::Op;
  std::pair bounds{b_.constant(all.lo), b_.constant(all.hi)};
  if (!threshold) return bounds;
  if (test != Form::less && test != Form::less_equal)
    bounds.first = b_.binary(Op::add, threshold, test == Form::greater ? 1 : 0);
  if (test != Form::greater && test != Form::greater_equal)
    bounds.second = b_.binary(Op::subtract, threshold, test == Form::less ? 1 : 0);
  return bounds;
}

Lowering::PoolSize Lowering::over_groups(const typed::Roll& what, const std::function<ExprId(const Group&)>& each) {
  double most_dice = 0;
  const ExprId sum = values_.fold(Op::sum, what.binders, [&] {
    Prelude prelude;
    const auto shared = [&](typed::ExprId written) {
      return written ? b_.share(values_.lower(written), prelude) : ExprId();
    };
    const Group group{b_.share(number_of_dice(what.count), prelude), shared(what.reroll_threshold),
                      shared(what.threshold)};
    most_dice += static_cast<double>(b_.range(group.count).hi) * values_.repetitions();
    return b_.sequence(prelude, each(group));
  });
  if (most_dice > static_cast<double>(book_.widened ? limits::widened_cells : limits::dice))
    b_.refuse(beyond_limit(limits::dice, "dice in a pool"));
  const bool one_group = what.binders.list.empty() && book_.exprs[what.count].op == typed::Op::constant;
  return {sum, {one_group ? static_cast<Value>(most_dice) : 0, static_cast<Value>(most_dice)}};
}

Interval Lowering::results_of(const typed::Roll& what, Interval dice, ExprId kept, Interval die) const {
  if (kept) dice = {std::min(dice.lo, b_.range(kept).lo), std::min(dice.hi, b_.range(kept).hi)};
  if (what.threshold) return {0, dice.hi};
  return hull({dice.lo * die.lo, dice.lo * die.hi}, {dice.hi * die.lo, dice.hi * die.hi});
}

void Lowering::lower(const typed::Roll& what) {
  if (what.rerolls) return lower_hand(what);
  Roll roll{.sides = what.sides, .hitting = static_cast<bool>(what.threshold)};
  if (what.die || what.reroll_threshold || what.cap > 0 || what.kept)
    roll.rules = std::make_shared<const DiceRules>(words_of(what));
  const Interval die = roll.rules ? roll.rules->range() : Interval{1, what.sides};
  const PoolSize pool = over_groups(what, [&](const Group& group) {
    const auto [lowest, highest] = passing(what.comparison, group.threshold, die);
    if (!group.reroll_threshold) return b_.dice({group.count, lowest, highest});
    const Interval faces{roll.rules->faces.front(), roll.rules->faces.back()};
    const auto [from, to] = passing(what.reroll_comparison, group.reroll_threshold, faces);
    return b_.dice({group.count, lowest, highest, from, to});
  });
  roll.pool = pool.sum;
  if (what.kept) roll.kept = number_of_dice(what.kept);
  const typed::Local& local = book_.locals[what.local];
  roll.store = b_.scalar(Store::Role::local, results_of(what, pool.dice, roll.kept, die), local.type, local.name);
  emit(roll);
  declare(what.local, b_.load(roll.store));
}

}  // namespace ruleproof::flow
