// The reference meaning of the words that may follow dice.
#pragma once

#include "tests/oracle/reference/interpreter.h"

namespace ruleproof::oracle {

inline bool has_dice_words(const typed::Roll& roll) {
  return roll.die || roll.reroll_threshold || roll.rerolls || roll.written_cap || roll.kept;
}

// Plays a roll from its start with the answers so far. If they run out, it fills in the totals or the options of the
// question, and gives nothing.
std::optional<Value> play_dice_words(Evaluator& eval, const typed::Roll& roll, const Values& answers,
                                     Question& question);

}  // namespace ruleproof::oracle
