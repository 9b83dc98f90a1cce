// The pieces of a book that can keep a run from a place, each with a switch that lifts it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/model.h"
#include "solver/smt/evaluator.h"

namespace ruleproof::smt {

struct Cause {
  Span span;
  std::string role;
  // A starting value or a change, and not a condition.
  bool is_value = false;
  // While this holds, the piece means what the book says.
  Term in_force;
};

// One part of a condition that is a conjunction, and what it means for a run that it must hold, or must not.
struct Conjunct {
  typed::ExprId expr;
  std::string if_needed;
  std::string if_refused;
};

// The conditions of assumptions, statements, options and rules, by their spans.
std::map<Span, Conjunct> conjuncts_of(const typed::Book& book);

class Causes {
 public:
  Causes(Terms& terms, const Model& model);

  // Each gives the value as the book has it while its cause is in force, and else any value.
  Term relax_condition(const flow::Expr& expr, Term value);
  Term relax_store(const flow::Node& node, const flow::Store& store, Term value);
  void relax_setup(Slots& slots);

  const std::vector<Cause>& list() const { return list_; }

 private:
  Term in_force(Span span, const std::string& role, bool is_value);
  Term any_value_near(const flow::Store& store);

  Terms& terms_;
  const Model& model_;
  std::map<Span, Conjunct> conjuncts_;
  std::map<std::pair<Span, std::string>, Term> switches_;
  std::vector<Cause> list_;
};

}  // namespace ruleproof::smt
