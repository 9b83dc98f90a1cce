// Piles in a typed book.
//
// A pile is a variable that counts the cards of each kind, which is its last index. Where a statement or a domain names
// a pile, the expression is that of its size, `sum(k in Card: hand[p][k])`, with a `k` that has no name. So whatever
// walks expressions sees that the whole pile is read, and two piles are the same if these are equal in every state.
#pragma once

#include "model/typing/book.h"

namespace ruleproof::typed {

// Whether it is `size(PILE)`, or a pile.
inline bool is_pile(const Book& book, const Expr& expr) {
  if (expr.op != Op::sum || book.exprs[expr.args[0]].op != Op::variable) return false;
  return book.variables[book.exprs[expr.args[0]].id<VariableId>()].is_pile &&
         book.locals[expr.binders.list[0].local].name.empty();
}

// `k in Card`, and `hand[p][k]`.
inline const Binder& kind_binder(const Book& book, ExprId pile) { return book.exprs[pile].binders.list[0]; }
inline const Expr& kind_cell(const Book& book, ExprId pile) { return book.exprs[book.exprs[pile].args[0]]; }

// The `p` of `hand[p]`.
inline std::vector<ExprId> pile_indexes(const Book& book, ExprId pile) {
  const std::vector<ExprId>& indexes = kind_cell(book, pile).args;
  return {indexes.begin(), indexes.end() - 1};
}

}  // namespace ruleproof::typed
