// Each loop is passed once, from any state that meets the invariants found for it. Every real pass starts from such a
// state, so every run is among the paths, and a probe that no path reaches is proved.
#include "solver/smt/invariants.h"
#include "solver/smt/methods.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {

void prove_by_induction(Prover& prover, Guessing guessing) {
  Session& session = prover.session;
  // Most properties of units hold after each unit's turn, and that is far cheaper to show than after all of them.
  const EncodedEntry encoding =
      prover.encode_with_proofs({.counted = options::passes_unrolled, .unroll_units = guessing != Guessing::plain});
  const Trace& trace = encoding.trace;
  TermSolver solver(session);
  Invariants invariants(session.terms, solver,
                        guess_invariants(session, prover.model, prover.shape(), encoding.readings, trace, guessing));
  const std::uint64_t steps = session.work.left() / 3;
  const Fact scope = trace.summaries.empty() ? Fact::every_run : Fact::by_induction;
  const Sift how{.given = invariants.establish({}, steps), .steps = steps, .on_impossible = [&](const Goal& goal) {
                   prover.prove(goal.probe, scope);
                 }};
  sift(session.terms, solver, prover.goals(trace, prover.open()), how);
}

}  // namespace ruleproof::smt
