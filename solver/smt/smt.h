// What Z3 can say about a book: proofs, witnesses, and the reasons behind gaps and dead rules.
//
// Every call has a Z3 context of its own, so calls may run side by side. They recurse as deeply as the book nests:
// call them inside `run_tasks`. When the budget, the time or the memory runs out, they return what they have.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/evidence/evidence.h"

namespace ruleproof::smt {

// Values for Task::budget, in steps: Z3's own `rlimit` steps, and the work of writing the formulas.
inline constexpr std::uint64_t quick_budget = 500'000;
inline constexpr std::uint64_t normal_budget = 5'000'000;
inline constexpr std::uint64_t deep_budget = 100'000'000;

// The cheap first stage. It proves the open probes that no type-correct state can reach, decides the assumptions and
// sweeps wholly, and supplies set-ups where the assumptions reject most draws.
Evidence settle_locally(const Task& task);

// The last stage: a bounded search for witnesses, then induction and Spacer for proofs. It relies on `known.proofs`.
Evidence settle_whole_play(const Task& task);

// For the rules that the assumptions consult and that no run was seen to use: whether they serve to reject a set-up.
Evidence settle_rejections(const Task& task);

// Each kind of situation in which the ruling or table of a gap has no answer for the hit's arguments, as a clause with
// no full stop: "s is attacker, fuel[s] is 1 to 3, and retreated is false". The witness's own comes first. The witness
// must reach the hit. A finding is given them as conditions too, and in English, which leaves out the arguments that
// the id has, and so a situation with no other condition.
std::vector<std::string> uncovered_situations(const Model& model, const Witness& witness, flow::Hit gap,
                                              Control& control, Finding* finding = nullptr);

// One for each ruling, in the book's order.
std::vector<DecisionTable> decision_tables(const Model& model, Control& control);

}  // namespace ruleproof::smt
