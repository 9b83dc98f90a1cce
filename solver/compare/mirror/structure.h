// Whether two expressions are written alike, apart from the names of locals, defs, rulings and rules. That makes them
// equal without asking Z3, however many units they count.
#pragma once

#include <map>
#include <tuple>

#include "model/typing/book.h"

namespace ruleproof::mirror {

// Whether the values of two types can be compared at all.
bool same_kind(const Type& a, const Type& b);

class Structure {
 public:
  explicit Structure(const typed::Book& book) : book_(book) {}

  // From now on the first local, on the first side, means the same as the second on the second.
  void pair(LocalId a, LocalId b) { partners_[a] = b; }
  bool paired(LocalId a, LocalId b) const;
  // Two that are both absent are alike.
  bool alike(typed::ExprId a, typed::ExprId b);
  bool alike(const typed::Domain& a, const typed::Domain& b);

 private:
  bool alike(const std::vector<typed::ExprId>& a, const std::vector<typed::ExprId>& b);
  bool alike(const typed::Binders& a, const typed::Binders& b);
  bool alike(const typed::Def& a, const typed::Def& b);
  bool alike(const typed::Ruling& a, const typed::Ruling& b);
  bool alike(const typed::Table& a, const typed::Table& b);
  bool callees_alike(const typed::Expr& a, const typed::Expr& b);
  bool pair_params(const std::vector<LocalId>& a, const std::vector<LocalId>& b);

  const typed::Book& book_;
  std::map<LocalId, LocalId> partners_;
  std::map<std::tuple<typed::Op, Value, Value>, bool> callees_;
};

}  // namespace ruleproof::mirror
