// Finds conditions that hold whenever a run comes to the head of a loop.
//
// Many are guessed. All are supposed to hold at their heads, and any that can then fail on entry to its loop, or after
// a pass through it, is dropped, until none can. By induction on the run, those left always hold.
// Sums that a pass changes are not just dropped: they are combined into sums that it leaves alone, so that a quantity
// which a loop conserves is found whatever its weights.
#pragma once

#include <vector>

#include "model/flow/model.h"
#include "solver/smt/solver.h"
#include "solver/smt/walker.h"

namespace ruleproof::smt {

// One condition, in the three states of a summary.
struct InvariantGuess {
  const Summary* summary = nullptr;
  Term on_entry;
  Term at_head;
  Term after_pass;
};

// That a weighted sum of some slots is the same at the head of a loop as it was on entry.
struct Balance {
  const Summary* summary = nullptr;
  std::vector<std::size_t> slots;
};

struct Guesses {
  std::vector<InvariantGuess> conditions;
  std::vector<Balance> balances;
};

// Each takes in those before it.
enum class Guessing : std::uint8_t {
  plain,      // the book's own properties, and that a value only rises or only falls
  relations,  // the book's conditions, and sums, differences and rates of numbers
  cases,      // all that, where one of the book's conditions holds and where it does not
};

Guesses guess_invariants(Session& session, const Model& model, const Shape& shape, const std::vector<Term>& readings,
                         const Trace& trace, Guessing guessing);

Term weighted_sum(Terms& terms, const Slots& state, const std::vector<std::size_t>& slots,
                  const std::vector<Value>& weights);

class Invariants {
 public:
  Invariants(Terms& terms, TermSolver& solver, const Guesses& guesses);

  // The conditions that switch on those guesses which hold, if `given` does. None if a question gets no answer.
  std::vector<Term> establish(const std::vector<Term>& given, std::uint64_t steps);

 private:
  struct Candidate {
    Term on;
    Term broken;
  };
  // With one weight for each slot of its balance.
  struct Sum {
    std::vector<Value> weights;
    // How much it has changed since entry, after a pass.
    Term change;
    Candidate candidate;
  };
  Candidate suppose(const InvariantGuess& guess);
  Sum suppose(const Balance& balance, std::vector<Value> weights);
  bool mend(const Balance& balance, std::vector<Sum>& sums);

  Terms& terms_;
  TermSolver& solver_;
  std::vector<Candidate> candidates_;
  // Each with the sums that it starts from: every slot alone.
  std::vector<std::pair<Balance, std::vector<Sum>>> balances_;
};

}  // namespace ruleproof::smt
