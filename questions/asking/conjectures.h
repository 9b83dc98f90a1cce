// Promises that the designer did not make, added to a copy of the book.
//
// They only observe, and add no state, roll or choice. So the copy has the same runs as the book, a witness in the one
// is a witness in the other, and every engine can settle a conjecture as it would any promise.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/typing/book.h"

namespace ruleproof::questions {

using ConjectureId = Id<struct ConjectureTag>;

class Conjectures {
 public:
  // Random runs that look for what breaks a conjecture are cheap. The explorer is called for one that takes a long or
  // unlikely run to break, and a proof is tried only where it is wanted.
  enum class Want : std::uint8_t { witness, rare_witness, proof };
  struct Conjecture {
    // Of its claim in the copy.
    std::string claim_id;
    Want want = Want::witness;
  };

  explicit Conjectures(typed::Book book) : book_(std::move(book)) {}

  // Conditions are made of the book's own expressions, by their ids, and of these.
  typed::ExprId constant(const Type& type, Value value);
  typed::ExprId truth(bool value);
  typed::ExprId local(LocalId local);
  typed::ExprId cell(VariableId variable, std::vector<typed::ExprId> indexes = {});
  // An operator whose result is true or false, and one whose result is a number.
  typed::ExprId test(typed::Op op, std::vector<typed::ExprId> args, typed::Binders binders = {});
  typed::ExprId number(typed::Op op, std::vector<typed::ExprId> args, typed::Binders binders = {});
  typed::ExprId old(typed::ExprId expr);
  // `expr == value`
  typed::ExprId is(typed::ExprId expr, Value value);
  // The expression with another in place of a local.
  typed::ExprId substituted(typed::ExprId expr, LocalId local, typed::ExprId replacement);
  // One binder for each index of a variable, and the cell that they pick.
  std::pair<typed::Binders, typed::ExprId> each_cell(VariableId variable);

  // The condition holds whenever a statement is about to run, or has run. It sees the locals of that place. One that
  // meets a fault is skipped there.
  ConjectureId before(typed::StmtId stmt, typed::ExprId condition, Want want = Want::witness);
  ConjectureId after(typed::StmtId stmt, typed::ExprId condition, Want want = Want::witness);
  // After a pick, about its binders; for a `choose some`, about each that was chosen.
  ConjectureId of_picked(typed::StmtId stmt, typed::ExprId condition);
  // As `always`: at the checkpoints, or before or after a phase or step.
  ConjectureId always(typed::Property::Moment moment, RoutineId stage, typed::ExprId condition,
                      Want want = Want::witness);
  // It holds whenever an expression is evaluated, also in a def or a rule. The condition may use the operands of the
  // expression but not the expression, and must meet no fault that the expression would not.
  ConjectureId within(typed::ExprId expr, typed::ExprId condition, Want want = Want::witness);

  // Keeps the value that an expression has before a statement, for conjectures later in its block.
  typed::ExprId kept_before(typed::StmtId stmt, typed::ExprId expr);
  // A statement that changes the state takes the copy's runs away from the book's. It needs a trial of its own, whose
  // conjectures all break at its first change.
  void insert_before(typed::StmtId stmt, typed::Stmt inserted);
  void insert_after(typed::StmtId stmt, typed::Stmt inserted);
  typed::Declared hidden_name(Span span) const;

  const IdVector<ConjectureId, Conjecture>& list() const { return list_; }
  // For additions that the functions above do not make.
  typed::Book& book() { return book_; }
  // The copy, with every conjecture in its place.
  typed::Book finished() const;

 private:
  ConjectureId add_property(typed::Property property, Span span, Want want);
  ConjectureId add_check(typed::Block& checks, Span span, typed::ExprId condition, Want want);

  typed::Book book_;
  IdVector<ConjectureId, Conjecture> list_;
  std::map<typed::StmtId, typed::Block> before_;
  std::map<typed::StmtId, typed::Block> after_;
};

}  // namespace ruleproof::questions
