// What an expression can come to, by its text alone, if some variables are supposed to hold only some of their values.
//
// It follows truth values and enums through conditions, defs and rulings, and knows nothing of numbers. So it finds too
// many values and never too few: a condition that it cannot make true is false in every state of that kind.
#pragma once

#include <functional>
#include <map>

#include "model/typing/book.h"

namespace ruleproof::questions {

// Bit i stands for the value i.
using Possible = std::uint64_t;
inline constexpr Possible any_value = UINT64_MAX;
inline Possible just(Value value) { return Possible{1} << static_cast<unsigned>(value); }
inline bool can_be(Possible values, Value value) { return (values & just(value)) != 0; }
// Whether each of its values has a bit.
bool is_listable(const Type& type);
// Every value of the type, or `any_value` if they cannot be listed.
Possible all_of_type(const Type& type);

class Supposition {
 public:
  // A test of a variable for values that it spells out: `v`, `v == a` or `v in {a, b}`.
  struct Test {
    const typed::Expr& whole;
    VariableId variable;
    Possible sought;
    Possible held;
    // It stands under an odd number of `not`s.
    bool denied;
  };

  explicit Supposition(const typed::Book& book) : book_(book) {}

  // What any cell of each can hold. The others hold anything.
  std::map<VariableId, Possible> variables;
  // Is shown each test that may be made.
  std::function<void(const Test&)> observer;

  // Supposes one value of one cell: the one that `index` picks, or with no index the variable's only one.
  void suppose(VariableId variable, LocalId index, Value value);
  // Whether the expression stands for that index; and for that cell.
  bool is_the_index(typed::ExprId id) const;
  bool is_the_cell(const typed::Expr& expr) const;
  // The values that the cell has been compared with, or looked up by.
  Possible named() const { return named_; }

  void bind(const std::vector<LocalId>& params, const std::vector<typed::ExprId>& args);
  void bind_as(const Supposition& earlier) { locals_ = earlier.locals_; }
  Possible of(typed::ExprId id, bool denied = false);
  // An absent condition holds.
  bool may_hold(typed::ExprId condition) { return !condition || can_be(of(condition), 1); }
  bool may_fail(typed::ExprId condition) { return condition && can_be(of(condition), 0); }
  // Whether the binders can have a member.
  bool may_bind(const typed::Binders& binders);

  // Defs can call each other so that they unfold to any size. Beyond this much work, all is possible and nothing is
  // observed.
  std::uint64_t work_left = 20'000;

 private:
  struct Binding {
    Possible values = any_value;
    bool is_the_index = false;
  };

  Possible of_cell(const typed::Expr& expr);
  Possible of_comparison(const typed::Expr& expr, bool denied);
  Possible of_junction(const typed::Expr& expr, bool denied);
  Possible of_ruling(const typed::Expr& expr);
  Possible of_parts(const typed::Expr& expr, bool denied);

  const typed::Book& book_;
  std::map<LocalId, Binding> locals_;
  VariableId cell_;
  Possible in_cell_ = any_value;
  Possible named_ = 0;
};

}  // namespace ruleproof::questions
