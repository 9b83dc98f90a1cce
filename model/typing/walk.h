// Walks the statements of a typed book.
#pragma once

#include <functional>

#include "model/typing/book.h"

namespace ruleproof::typed {

// Visits the statements of a block and of the blocks in them, in the order of the text. It enters no phase or step,
// inline or not.
void walk_statements(const Book& book, const Block& block, const std::function<void(const Stmt&)>& visit);

// The phases and steps that a routine runs itself or through procedures, each once, in the order of the text.
std::vector<RoutineId> stages_within(const Book& book, RoutineId routine);

inline bool is_stage(const Routine& routine) {
  return routine.kind == Routine::Kind::phase || routine.kind == Routine::Kind::step;
}

}  // namespace ruleproof::typed
