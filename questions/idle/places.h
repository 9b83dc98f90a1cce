// Every expression of a book that something works out, with what it stands in.
#pragma once

#include <functional>
#include <vector>

#include "questions/asking/asking.h"

namespace ruleproof::questions {

struct Place {
  // A whole expression of a statement or declaration. The target of an assignment counts for its indexes alone.
  typed::ExprId expr;
  const typed::Declared* owner = nullptr;
  // The statement or rule that it is a part of, if any.
  const typed::Stmt* stmt = nullptr;
  const typed::Rule* rule = nullptr;
  // Otherwise it only serves promises, outcomes, assumptions, examples, sweeps, or steps that no play runs.
  bool in_play = false;
  bool limits_setups = false;
  // It belongs to, or guards, a rule, option or step that the check never saw used, and so has reported or doubts.
  bool unseen = false;
};

// Those in play come first. A def that nothing uses has none.
std::vector<Place> places_of(const Asking& asking);

// Visits the operands of an expression, and the items and `where` of its binders.
void for_each_part(const typed::Expr& expr, const std::function<void(typed::ExprId)>& visit);
bool has_part(const typed::Book& book, typed::ExprId root, const std::function<bool(const typed::Expr&)>& wanted);

inline bool is_ordering(typed::Op op) { return op >= typed::Op::less && op <= typed::Op::greater_equal; }
inline bool is_equality(typed::Op op) { return op == typed::Op::equal || op == typed::Op::not_equal; }

}  // namespace ruleproof::questions
