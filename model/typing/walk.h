// Walks a typed book. Only this file knows the children of each kind of expression and statement.
#pragma once

#include <functional>

#include "model/typing/book.h"

namespace ruleproof::typed {

// Visits an expression, if present, and all that is written inside it. It enters no def, ruling or table.
void walk_expression(const Book& book, ExprId id, const std::function<void(const Expr&)>& visit);

// The conditions that `and` and `or` join in a condition, from left to right; or else that condition.
std::vector<ExprId> clauses_of(const Book& book, ExprId id);
// The sides of a comparison or an `in`, or of its opposite, that are not constants.
std::vector<ExprId> compared_in(const Book& book, ExprId id);

// The blocks that stand directly in a statement. The body of a phase or step is not among them.
std::vector<const Block*> blocks_in(const Stmt& stmt);

// The expressions that stand directly in a statement, with those of its binders and options. Some may be absent.
std::vector<ExprId> expressions_in(const Book& book, const Stmt& stmt);

// Visits the statements of a block and of the blocks in them, in the order of the text. It enters no phase or step,
// inline or not.
void walk_statements(const Book& book, const Block& block, const std::function<void(const Stmt&)>& visit);

// The routine of a `do`, or the triggers of an `announce`. Through triggers, a routine can lead back to itself.
std::vector<RoutineId> routines_run_by(const Book& book, const Stmt& stmt);

// The phases and steps that a routine runs itself or through procedures, each once, in the order of the text.
std::vector<RoutineId> stages_within(const Book& book, RoutineId routine);

// Whether a player, named or not, may have something to decide in the statement itself.
bool asks_a_player(const Stmt& stmt);

bool mentions_binders(const Book& book, ExprId id, const Binders& binders);

// From the lowest.
std::vector<Value> faces_of(const Book& book, const Roll& roll);
// Whether a player who picks dice to reroll need only know which of them hit.
inline bool only_hits_matter(const Roll& roll) {
  return roll.threshold && !roll.reroll_threshold && !roll.written_cap && !roll.kept;
}

inline bool is_stage(const Routine& routine) {
  return routine.kind == Routine::Kind::phase || routine.kind == Routine::Kind::step;
}

}  // namespace ruleproof::typed
