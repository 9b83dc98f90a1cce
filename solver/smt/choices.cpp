// A choice is encoded twice. Its options are listed as the machine lists them, which gives the notes and faults on the
// way and whether there is any. Its answer is then a fresh variable for each binder, held to be a legal option.
#include "solver/smt/choices.h"

#include <algorithm>

#include "model/base/limits.h"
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

}  // namespace

Picked encode_choice(Terms& terms, const flow::Graph& graph, TermEvaluator& evaluator, const flow::Choice& choice,
                     Slots& slots) {
  if (choice.who) evaluator.value(choice.who);
  ChoiceEncoder encoder(terms, graph, evaluator, choice, slots);
  evaluator.fail_if(terms.negation(encoder.list(0)), choice.dead_end);
  return encoder.pick();
}

Picked encode_roll(Terms& terms, const flow::Graph& graph, const flow::Roll& roll, const std::vector<DiceTerms>& dice) {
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
