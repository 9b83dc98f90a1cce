// Z3, for many small questions of which most have been asked before.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "solver/smt/solver.h"

namespace ruleproof::steps {

using smt::always;
using smt::never;
using smt::Term;

class Oracle {
 public:
  explicit Oracle(smt::Work& budget);
  ~Oracle();

  smt::Work& work;
  smt::Terms terms;

  // Each question numbers its unknowns from 0, so two copies of a step come to the very same term.
  Term unknown(std::size_t number, Interval range);

  struct Answer {
    smt::Possibility possibility = smt::Possibility::unknown;
    std::vector<std::pair<Term, Value>> example;
    // Those that were allowed.
    std::uint64_t steps = 0;
  };
  // Whether the condition can hold.
  const Answer& ask(Term condition, std::uint64_t steps);

 private:
  struct Z3;
  Answer ask_z3(Term condition, std::uint64_t steps);

  std::map<std::pair<std::size_t, Interval>, Term> unknowns_;
  std::map<Term, Answer> answers_;
  std::unique_ptr<Z3> z3_;
};

}  // namespace ruleproof::steps
