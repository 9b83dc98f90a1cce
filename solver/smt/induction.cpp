#include <algorithm>

#include "solver/smt/invariants.h"
#include "solver/smt/methods.h"

namespace ruleproof::smt {
namespace {

constexpr std::uint64_t passes_unrolled = 12;

}  // namespace

Invariants::Invariants(Terms& terms, Solver& solver, const std::vector<Guess>& guesses)
    : terms_(terms), solver_(solver) {
  for (const Guess& guess : guesses) {
    const Term on = terms.flag();
    solver.require(terms.implies(terms.both(guess.summary->flag, on), guess.at_head));
    const Term on_entry = terms.both(guess.summary->entry.guard, terms.negation(guess.on_entry));
    const Term after_pass = terms.both(guess.summary->back.guard, terms.negation(guess.after_pass));
    candidates_.push_back({on, terms.either(on_entry, after_pass)});
  }
}

std::vector<Term> Invariants::establish(const std::vector<Term>& given, std::uint64_t steps) {
  for (std::vector<Candidate> left = candidates_;;) {
    std::vector<Term> switches;
    std::vector<Term> breaks;
    for (const Candidate& candidate : left) {
      switches.push_back(candidate.on);
      breaks.push_back(candidate.broken);
    }
    std::vector<Term> conditions = switches;
    conditions.insert(conditions.end(), given.begin(), given.end());
    conditions.push_back(terms_.any(breaks));
    const Outcome outcome = solver_.check(conditions, steps);
    if (outcome == Outcome::impossible) return switches;
    const auto fails = [&](const Candidate& candidate) { return solver_.example().holds(candidate.broken); };
    if (outcome == Outcome::unknown || std::erase_if(left, fails) == 0) return {};
  }
}

void prove_by_induction(Inquiry& inquiry, bool rich) {
  Session& session = inquiry.session;
  const Encoding encoding = inquiry.encode_with_proofs({.counted = passes_unrolled, .unroll_units = true});
  const Trace& trace = encoding.trace;
  Solver solver(session);
  Invariants invariants(session.terms, solver,
                        guess_invariants(session, inquiry.model, inquiry.shape(), encoding.readings, trace, rich));
  const std::uint64_t steps = session.work.left() / 3;
  const std::string scope = trace.summaries.empty() ? "every run" : "every run, by induction";
  const Sift how{.given = invariants.establish({}, steps), .steps = steps, .on_impossible = [&](const Goal& goal) {
                   inquiry.prove(goal.probe, scope);
                 }};
  sift(session.terms, solver, inquiry.goals(trace, inquiry.open()), how);
}

}  // namespace ruleproof::smt
