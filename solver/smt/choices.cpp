// A choice is encoded twice. Its options are listed as the machine lists them, which gives the notes and faults on the
// way and whether there is any. Its answer is then a fresh variable for each binder, held to be a legal option.
#include "solver/smt/choices.h"

#include <algorithm>

#include "model/base/limits.h"
#include "model/flow/dice_rules.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

class ChoiceEncoder {
 public:
  ChoiceEncoder(Terms& terms, const flow::Graph& graph, TermEvaluator& evaluator, const flow::Choice& choice,
                Slots& slots)
      : terms_(terms), graph_(graph), evaluator_(evaluator), choice_(choice), slots_(slots) {}

  // Goes through the options as the machine does, and gives the condition that there is one.
  Term list(std::size_t depth) {
    if (depth == choice_.binders.size()) return choice_.where ? evaluator_.value(choice_.where) : always;
    const flow::ChoiceBinder& binder = choice_.binders[depth];
    const flow::Store& store = graph_.stores[binder.store];
    std::vector<Term> found;
    const auto visit = [&](Term member, Term belongs) {
      slots_[store.first] = member;
      found.push_back(terms_.both(belongs, list(depth + 1)));
    };
    if (binder.lo) {
      const Term lo = evaluator_.value(binder.lo);
      const Term hi = evaluator_.value(binder.hi);
      if (takes_all(depth)) return terms_.at_most(lo, hi);
      const bool numbers = store.type.kind == TypeKind::integer && choice_.labels.empty();
      evaluator_.each_member(lo, hi, store.range, numbers ? options::most_listed_numbers : limits::units + 1, visit);
    } else {
      std::vector<Term> items;
      for (const flow::ExprId item : binder.items) items.push_back(evaluator_.value(item));
      // An item that repeats an earlier one reaches nothing new.
      for (const Term item : items) visit(item, always);
    }
    return terms_.any(found);
  }

  Picked pick() {
    Picked picked;
    const auto require = [&](Term condition) { picked.legal = terms_.both(picked.legal, condition); };
    const auto peek = [&](flow::ExprId expr) {
      const auto [value, failed] = evaluator_.peek(expr);
      require(terms_.negation(failed));
      return value;
    };
    for (const flow::ChoiceBinder& binder : choice_.binders) {
      const flow::Store& store = graph_.stores[binder.store];
      Term value;
      if (binder.lo) {
        const Term lo = peek(binder.lo);
        const Term hi = peek(binder.hi);
        const Interval range{std::max(store.range.lo, terms_.range(lo).lo),
                             std::min(store.range.hi, terms_.range(hi).hi)};
        const bool number = store.type.kind == TypeKind::integer && choice_.labels.empty();
        value = number ? terms_.variable(range) : terms_.one_of(range);
        require(terms_.between(lo, value, hi));
      } else {
        for (const flow::ExprId item : binder.items) {
          const Term next = peek(item);
          value = value ? terms_.pick(terms_.flag(), next, value) : next;
        }
        if (!value) require(never);
      }
      slots_[store.first] = picked.values.emplace_back(value ? value : never);
    }
    if (choice_.where) require(peek(choice_.where));
    return picked;
  }

 private:
  // Whether every value of this binder gives an option, with nothing to evaluate on the way.
  bool takes_all(std::size_t depth) const {
    const auto fixed = [&](flow::ExprId id) { return id && graph_.exprs[id].op == flow::Op::constant; };
    const auto never_empty = [&](const flow::ChoiceBinder& binder) {
      return fixed(binder.lo) && fixed(binder.hi) && graph_.exprs[binder.lo].value <= graph_.exprs[binder.hi].value;
    };
    return (!choice_.where || (fixed(choice_.where) && graph_.exprs[choice_.where].value == 1)) &&
           std::all_of(choice_.binders.begin() + static_cast<std::ptrdiff_t>(depth) + 1, choice_.binders.end(),
                       never_empty);
  }

  Terms& terms_;
  const flow::Graph& graph_;
  TermEvaluator& evaluator_;
  const flow::Choice& choice_;
  Slots& slots_;
};

// A sum is possible if the dice can be shared out among the intervals of a die's values so that it lies between the
// least and the most that they then make.
Term is_sum(Terms& terms, const std::vector<Interval>& values, Term dice, Term total) {
  Term left = dice;
  Term least = never;
  Term most = never;
  for (std::size_t part = 0; part < values.size(); ++part) {
    const Term these = part + 1 < values.size() ? terms.variable({0, std::max<Value>(terms.range(dice).hi, 0)}) : left;
    if (part + 1 < values.size()) left = terms.subtract(left, these);
    least = terms.add(least, terms.multiply(these, terms.constant(values[part].lo)));
    most = terms.add(most, terms.multiply(these, terms.constant(values[part].hi)));
  }
  return terms.both(terms.at_most(never, left), terms.between(least, total, most));
}

// Dice that are kept or dropped are all alike, so that as many as are kept can do whatever one can.
Picked encode_by_rules(Terms& terms, Interval room, const flow::Roll& roll, const std::vector<DiceTerms>& dice,
                       Term kept) {
  const Interval die = roll.rules->range();
  Term count = never;
  Term certain = never;
  Term possible = never;
  for (const DiceTerms& group : dice) {
    count = terms.add(count, group.count);
    if (!roll.hitting) continue;
    const auto reaches = [&](Value top, Value bottom) {
      return terms.both(terms.at_most(group.lowest_hit, terms.constant(top)),
                        terms.at_most(terms.constant(bottom), group.highest_hit));
    };
    std::vector<Term> overlaps;
    for (const Interval part : roll.rules->values()) overlaps.push_back(reaches(part.hi, part.lo));
    const Term can_hit = terms.both(terms.at_most(group.lowest_hit, group.highest_hit), terms.any(overlaps));
    certain = terms.add(certain, terms.pick(reaches(die.lo, die.hi), group.count, never));
    possible = terms.add(possible, terms.pick(can_hit, group.count, never));
  }
  const auto counted = [&](Term number) { return kept ? terms.least(number, kept) : number; };
  const Term total = terms.variable(room);
  const Term legal = roll.hitting ? terms.between(counted(certain), total, counted(possible))
                                  : is_sum(terms, roll.rules->values(), counted(count), total);
  return {{total}, legal, terms.less(never, count)};
}

}  // namespace

Picked encode_choice(Terms& terms, const flow::Graph& graph, TermEvaluator& evaluator, const flow::Choice& choice,
                     Slots& slots) {
  if (choice.who) evaluator.value(choice.who);
  ChoiceEncoder encoder(terms, graph, evaluator, choice, slots);
  evaluator.fail_if(terms.negation(encoder.list(0)), choice.dead_end);
  return encoder.pick();
}

Picked encode_roll(Terms& terms, const flow::Graph& graph, const flow::Roll& roll, const std::vector<DiceTerms>& dice,
                   Term kept) {
  if (roll.rules) return encode_by_rules(terms, graph.stores[roll.store].range, roll, dice, kept);
  const Term sides = terms.constant(roll.sides);
  Term count = never;
  Term certain = never;
  Term possible = never;
  for (const DiceTerms& group : dice) {
    count = terms.add(count, group.count);
    if (!roll.hitting) continue;
    const Term lowest = terms.greatest(group.lowest_hit, always);
    const Term highest = terms.least(group.highest_hit, sides);
    const Term from_first = terms.is(lowest, 1);
    certain = terms.add(certain, terms.pick(terms.both(from_first, terms.equal(highest, sides)), group.count, never));
    possible = terms.add(possible, terms.pick(terms.at_most(lowest, highest), group.count, never));
  }
  const Term least = roll.hitting ? certain : count;
  const Term greatest = roll.hitting ? possible : terms.multiply(count, sides);
  const Interval room = graph.stores[roll.store].range;
  const Term total =
      terms.variable({std::max(room.lo, terms.range(least).lo), std::min(room.hi, terms.range(greatest).hi)});
  return {{total}, terms.between(least, total, greatest), terms.less(never, count)};
}

}  // namespace ruleproof::smt
