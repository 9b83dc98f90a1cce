// Finds conditions that hold whenever a run comes to the head of a loop.
//
// Many are guessed. All are supposed to hold at their heads, and any that can then fail on entry to its loop, or after
// a pass through it, is dropped, until none can. By induction on the run, those left always hold.
#pragma once

#include <vector>

#include "model/model.h"
#include "solver/smt/solver.h"
#include "solver/smt/walker.h"

namespace ruleproof::smt {

// One condition, in the three states of a summary.
struct Guess {
  const Summary* summary = nullptr;
  Term on_entry;
  Term at_head;
  Term after_pass;
};

// The book's own properties and conditions, and that a value stays, only rises or only falls. With `rich`, also that
// sums and differences of numbers stay.
std::vector<Guess> guess_invariants(Session& session, const Model& model, const Shape& shape,
                                    const std::vector<Term>& readings, const Trace& trace, bool rich);

class Invariants {
 public:
  Invariants(Terms& terms, Solver& solver, const std::vector<Guess>& guesses);

  // The conditions that switch on those guesses which hold, if `given` does. None if a question gets no answer.
  std::vector<Term> establish(const std::vector<Term>& given, std::uint64_t steps);

 private:
  struct Candidate {
    Term on;
    Term broken;
  };
  Terms& terms_;
  Solver& solver_;
  std::vector<Candidate> candidates_;
};

}  // namespace ruleproof::smt
