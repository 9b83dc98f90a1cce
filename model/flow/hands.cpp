// A `roll` with `reroll up to`. The player must see the dice, so they lie on the table as a *hand*: a count of the dice
// of each sort. Throws that differ only in their order are then one state.
//
// Where only hits matter, the sorts are a miss and a hit, for each threshold that the members of the pool can have.
// Otherwise they are the values of a die, and dice are thrown one at a time.
#include <fmt/core.h>

#include "model/flow/dice_rules.h"
#include "model/flow/lowering.h"
#include "model/typing/walk.h"

namespace ruleproof::flow {

class Lowering::HandLowering {
 public:
  HandLowering(Lowering& lowering, const typed::Roll& what)
      : l_(lowering),
        b_(lowering.b_),
        values_(lowering.values_),
        what_(what),
        local_(lowering.book_.locals[what.local]),
        words_(lowering.words_of(what)),
        faces_{words_.faces.front(), words_.faces.back()},
        by_hits_(typed::only_hits_matter(what)),
        by_member_(typed::mentions_binders(lowering.book_, what.threshold, what.binders)) {}

  void lower() {
    evaluate();
    held_ = counts(sorts_);
    if (by_hits_) {
      throw_for_hits();
    } else {
      throw_faces(dice_, Roll::Part::first);
    }
    if (reroll_threshold_) reroll_each();
    reroll_picked();
    if (words_.cap > 0) explode();
    conclude();
  }

 private:
  // All of it comes before any die, so that a fault does too.
  void evaluate() {
    const PoolSize pool = l_.over_groups(what_, [](const Group& group) { return group.count; });
    size_ = pool.dice;
    dice_ = l_.keep(pool.sum);
    // With no member, a threshold is not asked for.
    const auto threshold = [&](typed::ExprId written) {
      const ExprId any = values_.fold(Op::exists, what_.binders, [&] { return b_.constant(1); });
      return l_.keep(b_.conditional(any, values_.lower(written), b_.constant(0)));
    };
    if (what_.reroll_threshold) reroll_threshold_ = threshold(what_.reroll_threshold);
    if (what_.threshold && !by_member_) threshold_ = threshold(what_.threshold);
    rerolls_ = l_.keep(b_.binary(Op::min, l_.number_of_dice(what_.rerolls), dice_));
    choice_ = l_.choice_by(what_.chooser, Choice::Of::reroll);
    if (choice_.who) choice_.who = l_.keep(choice_.who, l_.book_.exprs[what_.chooser.who].type);
    if (what_.kept) kept_ = l_.keep(l_.number_of_dice(what_.kept));
    // A threshold beyond the faces is like one just beyond them.
    if (by_member_) thresholds_ = {faces_.lo - 1, faces_.hi + 1};
    sorts_ = by_hits_ ? 2 * thresholds_.size() : Interval{faces_.lo, std::max(faces_.hi, words_.cap)}.size();
  }

  StoreId counts(std::size_t sorts) {
    const StoreId store = b_.add_store(
        {.role = Store::Role::local, .name = local_.name, .size = sorts, .axes = {{sorts}}, .range = {0, size_.hi}});
    l_.emit(Fill{store});
    return store;
  }

  ExprId clamped(ExprId value, Interval bounds) {
    return b_.binary(Op::min, b_.binary(Op::max, value, bounds.lo), bounds.hi);
  }
  // No run is clamped here. It keeps the store's range true of any state, as a proof step by step needs.
  void change(StoreId store, ExprId sort, Op op, ExprId dice) {
    const ExprId changed = b_.binary(op, b_.load(store, sort), dice);
    l_.emit(
        Assign{store, sort, op == Op::add ? b_.binary(Op::min, changed, size_.hi) : b_.binary(Op::max, changed, 0)});
  }
  ExprId sort_of(ExprId value) { return b_.binary(Op::subtract, value, faces_.lo); }

  ExprId over(Interval positions, const std::function<ExprId(ExprId)>& term) {
    return values_.fold(Op::sum, Members{b_.constant(positions.lo), b_.constant(positions.hi)}, {}, term);
  }
  ExprId passes(typed::Op test, ExprId threshold, ExprId value) {
    const auto [lowest, highest] = l_.passing(test, threshold, b_.range(value));
    const ExprId within =
        b_.all_of({b_.binary(Op::less_equal, lowest, value), b_.binary(Op::less_equal, value, highest)});
    return test == typed::Op::not_equal ? b_.logical_not(within) : within;
  }

  // With a threshold it gives the hits, and else the value of the one die.
  ExprId roll(ExprId dice, ExprId threshold, Roll::Part part, Value cap = 0) {
    const auto rules =
        std::make_shared<const DiceRules>(DiceWords{.die = words_.die, .faces = words_.faces, .cap = cap});
    const auto [lowest, highest] = l_.passing(what_.comparison, threshold, rules->range());
    const StoreId store =
        b_.scalar(Store::Role::local, threshold ? Interval{0, size_.hi} : rules->range(), local_.type, local_.name);
    l_.emit(Roll{.store = store,
                 .pool = b_.dice({dice, lowest, highest}),
                 .sides = what_.sides,
                 .hitting = static_cast<bool>(threshold),
                 .rules = rules,
                 .part = part});
    return b_.load(store);
  }

  void throw_faces(ExprId dice, Roll::Part part) {
    l_.repeat(dice, [&] { change(held_, sort_of(roll(b_.constant(1), {}, part)), Op::add, b_.constant(1)); });
  }

  // `row` is the threshold's place among those that the members can have.
  void throw_hits(ExprId dice, ExprId row, Roll::Part part) {
    const ExprId hits = roll(dice, by_member_ ? b_.binary(Op::add, row, thresholds_.lo) : threshold_, part);
    const ExprId misses = b_.binary(Op::multiply, row, 2);
    change(held_, misses, Op::add, b_.binary(Op::max, b_.binary(Op::subtract, dice, hits), 0));
    change(held_, b_.binary(Op::add, misses, 1), Op::add, hits);
  }

  void throw_for_hits() {
    if (!by_member_) return throw_hits(dice_, b_.constant(0), Roll::Part::first);
    l_.for_members(what_.binders, 0, [&] {
      const ExprId dice = l_.keep(l_.number_of_dice(what_.count));
      const ExprId threshold = clamped(values_.lower(what_.threshold), thresholds_);
      throw_hits(dice, l_.keep(b_.binary(Op::subtract, threshold, thresholds_.lo)), Roll::Part::first);
    });
  }

  void reroll_each() {
    const auto is_rerolled = [&](ExprId face) { return passes(what_.reroll_comparison, reroll_threshold_, face); };
    const auto rerolled = [&](ExprId face) {
      return b_.conditional(is_rerolled(face), b_.load(held_, sort_of(face)), b_.constant(0));
    };
    const ExprId dice = l_.keep(b_.binary(Op::min, over(faces_, rerolled), size_.hi));
    l_.count_through(faces_, [&](ExprId face) { change(held_, sort_of(face), Op::subtract, rerolled(face)); });
    throw_faces(dice, Roll::Part::again);
  }

  std::string label(Value sort) const {
    if (!by_hits_) return std::to_string(faces_.lo + sort);
    const std::string result = sort % 2 == 0 ? "miss" : "hit";
    const Value threshold = thresholds_.lo + sort / 2;
    return by_member_ ? fmt::format("{}_on_{}{}", result, threshold < 0 ? "minus_" : "", std::abs(threshold)) : result;
  }

  // Every die is picked before any is thrown again.
  void reroll_picked() {
    const auto pass = static_cast<Value>(by_hits_ ? sorts_ : faces_.size());
    for (Value sort = 0; sort < pass; ++sort) choice_.labels.push_back(label(sort));
    choice_.labels.emplace_back("pass");
    if (choice_.by == Choice::By::nobody)
      l_.note_unowned([&] { return b_.binary(Op::less, b_.constant(0), rerolls_); });
    const StoreId picked = counts(thresholds_.size());
    Exit passed;
    l_.repeat(rerolls_, [&] {
      const StoreId option = b_.scalar(Store::Role::local, {0, pass}, {}, local_.name);
      const ExprId sort = b_.binary(Op::min, b_.load(option), pass - 1);
      choice_.binders = {{option, b_.constant(0), b_.constant(pass)}};
      choice_.where = b_.any_of(
          {b_.binary(Op::equal, b_.load(option), pass), b_.binary(Op::less, b_.constant(0), b_.load(held_, sort))});
      l_.emit(choice_);
      passed = l_.emit_branch(b_.binary(Op::less, b_.load(option), pass));
      change(held_, sort, Op::subtract, b_.constant(1));
      change(picked, by_member_ ? b_.binary(Op::div_down, sort, 2) : b_.constant(0), Op::add, b_.constant(1));
    });
    l_.join({passed});
    if (!by_hits_) return throw_faces(b_.load(picked, b_.constant(0)), Roll::Part::again);
    l_.count_through({0, static_cast<Value>(thresholds_.size()) - 1},
                     [&](ExprId row) { throw_hits(b_.load(picked, row), row, Roll::Part::again); });
  }

  // What is added to a die on its top face is an exploding die too, with that much less room.
  void explode() {
    const ExprId top = sort_of(b_.constant(faces_.hi));
    const ExprId dice = l_.keep(b_.load(held_, top));
    l_.emit(Assign{held_, top, b_.constant(0)});
    l_.repeat(dice, [&] {
      const ExprId more = roll(b_.constant(1), {}, Roll::Part::exploded, words_.cap - faces_.hi);
      change(held_, b_.binary(Op::add, top, more), Op::add, b_.constant(1));
    });
  }

  // Of the dice of a sort, those that are left to keep after all the better ones.
  ExprId kept_of(ExprId sort) {
    if (!kept_) return b_.load(held_, sort);
    const ExprId better = over({0, static_cast<Value>(sorts_) - 1}, [&](ExprId other) {
      const ExprId is_better =
          what_.keeps_highest ? b_.binary(Op::less, sort, other) : b_.binary(Op::less, other, sort);
      return b_.conditional(is_better, b_.load(held_, other), b_.constant(0));
    });
    return b_.binary(Op::min, b_.load(held_, sort), b_.binary(Op::max, b_.binary(Op::subtract, kept_, better), 0));
  }

  void conclude() {
    const ExprId sum = over({0, static_cast<Value>(sorts_) - 1}, [&](ExprId sort) {
      const ExprId value = by_hits_ ? b_.binary(Op::mod, sort, 2) : b_.binary(Op::add, sort, faces_.lo);
      if (by_hits_ || !threshold_) return b_.binary(Op::multiply, value, kept_of(sort));
      return b_.conditional(passes(what_.comparison, threshold_, value), kept_of(sort), b_.constant(0));
    });
    const Interval results = l_.results_of(what_, size_, kept_, DiceRules(words_).range());
    const StoreId result = b_.scalar(Store::Role::local, results, local_.type, local_.name);
    const NodeId node = l_.emit(Assign{result, {}, clamped(sum, results)});
    b_.graph.hands[node] = {by_hits_ ? StoreId() : held_, faces_.lo, static_cast<bool>(what_.threshold), kept_,
                            what_.keeps_highest};
    l_.declare(what_.local, b_.load(result));
  }

  Lowering& l_;
  Builder& b_;
  Values& values_;
  const typed::Roll& what_;
  const typed::Local& local_;
  const DiceWords words_;
  const Interval faces_;
  const bool by_hits_;
  // The threshold is each member's own.
  const bool by_member_;
  Interval thresholds_;
  std::size_t sorts_ = 0;
  // How many dice there can be.
  Interval size_;
  ExprId dice_;
  ExprId reroll_threshold_;
  ExprId threshold_;
  ExprId rerolls_;
  ExprId kept_;
  Choice choice_;
  StoreId held_;
};

void Lowering::lower_hand(const typed::Roll& what) { HandLowering(*this, what).lower(); }

}  // namespace ruleproof::flow
