// The pieces of a book that can keep a run from a place, each with a switch that lifts it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "solver/smt/evaluator.h"
#include "solver/smt/loosened.h"

namespace ruleproof::smt {

class Causes {
 public:
  Causes(Terms& terms, const LoosenedPlay& play) : terms_(terms), play_(play) {}

  // Each gives the value as the book has it while its cause is in force, and else any value.
  Term reading(std::size_t index);
  Term relax_store(flow::NodeId id, const flow::Store& store, Term value);
  void relax_setup(Slots& slots);

  // In the order in which they were met.
  const std::vector<Cause>& list() const { return list_; }
  // While this holds, the piece means what the book says.
  Term in_force(const Cause& cause);

 private:
  Term any_value_near(const flow::Store& store);

  Terms& terms_;
  const LoosenedPlay& play_;
  std::map<Cause, Term> switches_;
  std::vector<Cause> list_;
};

// What a variable's declaration has to do with a place that is not reached.
std::string role_of(const typed::Variable& variable, bool at_start);

}  // namespace ruleproof::smt
