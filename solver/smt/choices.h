// What a choice or a roll can come to, as terms. The evaluator must have begun on the slots.
#pragma once

#include "solver/smt/evaluator.h"

namespace ruleproof::smt {

struct Picked {
  // Fresh variables, and the condition that they are a possible answer.
  std::vector<Term> values;
  Term legal = always;
  // Whether the machine stops for it.
  Term asked = always;
};

// Meets the notes and faults of listing the options, and leaves the answer in the binders' slots.
Picked encode_choice(Terms& terms, const flow::Graph& graph, TermEvaluator& evaluator, const flow::Choice& choice,
                     Slots& slots);

// `kept` is absent if all dice are.
Picked encode_roll(Terms& terms, const flow::Graph& graph, const flow::Roll& roll, const std::vector<DiceTerms>& dice,
                   Term kept);

}  // namespace ruleproof::smt
