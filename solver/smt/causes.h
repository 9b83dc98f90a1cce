// The pieces of a book that can keep a run from a place, each with a switch that lifts it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/flow/model.h"
#include "solver/smt/evaluator.h"

namespace ruleproof::smt {

// One part of a condition that is a conjunction, and what it means for a run that it must hold, or must not.
struct Conjunct {
  typed::ExprId expr;
  std::string if_needed;
  std::string if_refused;
};

// A copy of a book in which conjunct i stands as `if it holds then reading 2i else reading 2i + 1`, counted from the
// book's last own reading. Lowering can fold none of those away, and each can be given another value.
struct LoosenedBook {
  explicit LoosenedBook(const Model& original);

  std::vector<Conjunct> conjuncts;
  Model model;
};

struct Cause {
  Span span;
  std::string role;
  // Absent for a starting value or a change.
  typed::ExprId condition;
  // While this holds, the piece means what the book says.
  Term in_force;
};

class Causes {
 public:
  Causes(Terms& terms, const LoosenedBook& book) : terms_(terms), book_(book) {}

  // Each gives the value as the book has it while its cause is in force, and else any value.
  Term reading(std::size_t index);
  Term relax_store(const flow::Node& node, const flow::Store& store, Term value);
  void relax_setup(Slots& slots);

  const std::vector<Cause>& list() const { return list_; }

 private:
  Term in_force(Span span, const std::string& role, typed::ExprId condition = {});
  Term any_value_near(const flow::Store& store);

  Terms& terms_;
  const LoosenedBook& book_;
  std::map<std::pair<Span, std::string>, Term> switches_;
  std::vector<Cause> list_;
};

// What a variable's declaration has to do with a place that is not reached.
std::string role_of(const typed::Variable& variable, bool at_start);

}  // namespace ruleproof::smt
