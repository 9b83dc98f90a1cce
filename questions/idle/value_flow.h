// Which values each expression of a book can have, going by the text alone.
//
// It follows constants through assignments, picks, arguments and results, whatever the order of play and the conditions
// on the way. So it finds too many values and never too few: one that it does not find is in no run and no example.
#pragma once

#include <set>
#include <vector>

#include "model/typing/book.h"

namespace ruleproof::questions {

struct Held {
  // Any value of its type, besides those that are listed.
  bool anything = false;
  std::set<Value> values;
  // The variables whose value it may be a copy of.
  std::set<VariableId> copied_from;

  bool can_be(Value value) const { return anything || values.contains(value); }
  // Whether that added anything.
  bool add(const Held& other);
};

// `subject == other`, `subject != other` or `subject in {…}`. An equality is a test of each of its sides.
struct ValueTest {
  Held subject;
  Held against;
  typed::ExprId tested;
};

class ValueFlow {
 public:
  explicit ValueFlow(const typed::Book& book);

  Held of(typed::ExprId id) const;
  const Held& of(VariableId id) const { return variables_[id.index]; }
  std::vector<ValueTest> tests_in(const typed::Expr& expr) const;

 private:
  Held of(const typed::Domain& domain) const;
  void start();
  void pass_on(const typed::Expr& expr);
  void pass_on(const typed::Stmt& stmt);
  void bind(const typed::Binders& binders);
  void bind(const std::vector<LocalId>& params, const std::vector<typed::ExprId>& args);
  void give(Held& holder, typed::ExprId value);

  const typed::Book& book_;
  std::vector<Held> variables_;
  std::vector<Held> locals_;
  std::vector<Held> defs_;
  std::vector<Held> rulings_;
  std::vector<Held> tables_;
  bool grew_ = false;
};

}  // namespace ruleproof::questions
