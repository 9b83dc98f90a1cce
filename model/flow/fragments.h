// Lowers single expressions of a book outside any play, for questions about rulings and mirrors.
#pragma once

#include <memory>

#include "model/flow/graph.h"

namespace ruleproof::flow {

// The graph that it builds has the book's state stores, by the usual ids, and no nodes. Faults carry probes of their
// own kind, whose subject may be empty. Throws InputError where a limit is passed.
class Fragments {
 public:
  // The book must outlive this. It may be a changed copy of a model's, with more expressions, defs, tables and rulings.
  Fragments(const Sources& sources, const typed::Book& book);
  ~Fragments();

  // A new local store, to stand for a free local or parameter.
  StoreId add_free(const Type& type, Interval range);
  // The same for a subset of a type.
  StoreId add_free_subset(const Type& members);
  // From now on, the local is read from this store.
  void bind(LocalId local, StoreId store);
  // All of its free locals must be bound. `old` reads a second state, which is held in local stores.
  ExprId lower(typed::ExprId expr);
  // Asks with the stores that the parameters are bound to.
  ExprId ask(RulingId ruling);
  ExprId ask(TableId table, const std::vector<StoreId>& indexes);
  const Graph& graph() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ruleproof::flow
