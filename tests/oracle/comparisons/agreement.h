// Holds each engine and each command against the reference interpreter.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/flow/model.h"
#include "model/machine/witness.h"
#include "tests/oracle/reference/survey.h"

namespace ruleproof::oracle {

// For the reference, on one book. Nine books in ten need fewer, and the rest would take most of the time.
inline constexpr std::size_t state_budget = 4'000;

// One sentence for each disagreement.
using Complaints = std::vector<std::string>;
// How often each thing was seen, so that a comparison which sees too little can fail.
using Tally = std::map<std::string, std::uint64_t>;

// A book, and what is true of it.
struct Specimen {
  std::string text;
  Model model;
  Truth truth;
};

// Throws TooLarge if the book cannot be exhausted quickly, and InputError if it is refused.
Specimen make_specimen(const std::string& text);
// Leaves out the named set-ups that miss the assumptions, which the writer cannot foresee.
Model load_with_legal_setups(std::string& text);
Start start_of(const Model& model, const Scenario& scenario);
// Those of the ids that the flow graph keeps track of.
Ids with_cover_probe(const Model& model, const Ids& ids);

// Whether the reference, given a witness, finds each move legal and reaches the alarm or rules out the no-run finding.
bool reference_confirms(const Model& model, const Witness& witness, const std::string& id);

// Whether an id is this one, or goes on from it.
bool is_about(const std::string& id, const std::string& claim);
std::string kind_of(const std::string& id);
// Complains of each id that is required and not given, or given and neither required nor allowed.
void compare_ids(const std::string& who, const Ids& given, const Ids& required, const Ids& allowed, Complaints& out);

// The engines, called directly.

// Random runs, side by side: each stop, its options or pool, the cells, the finding ids and the outcomes.
Complaints compare_machine(const Specimen& book);
// Exactly the same findings, with all reductions, with each left out, and with none.
Complaints compare_explorer(const Specimen& book);
// No sighting that the reference lacks, and no proof against what it reaches.
Complaints compare_fuzzer(const Specimen& book, Tally& tally);
Complaints compare_z3(const Specimen& book, Tally& tally);

// The commands, run as a user would.

// The findings and claims of `check`, and each witness pasted back into the book as an example.
Complaints compare_check(const Specimen& book, Tally& tally);
// With engines left out or cut short by these options, `check` may know less, but nothing false.
Complaints compare_partial_check(const Specimen& book, const std::vector<std::string>& options, Tally& tally);
// The fact that each question states.
Complaints compare_questions(const Specimen& book, Tally& tally);
// `check --setup` finds all that the runs from the first named set-up meet, and nothing else.
Complaints compare_check_from_setup(const std::string& text, Tally& tally);
// The same findings and claims if the book is printed wrongly and mended by errata, with its tables in spreadsheets.
Complaints compare_sheets(const Specimen& book, Tally& tally);
Complaints compare_mirrors(const std::string& text, Tally& tally);
// Every figure from the first `most` named set-ups, with options that vary from book to book.
Complaints compare_odds(const std::string& text, std::size_t most, Tally& tally);
// Balances that just hold and just fail from the first named set-up, worked out and estimated.
Complaints compare_balances(const std::string& text, Tally& tally);
// The text holds two editions, and each is called the old one in turn.
Complaints compare_diff(const std::string& text, Tally& tally);
// `check` of the second of two editions gives the same with the cache that the first has left as with none.
Complaints compare_cached_check(const std::string& text, Tally& tally);
// The fates of a few mutants.
Complaints compare_mutate(const Specimen& book, Tally& tally);
// No answer of `check` or `odds` changes with the order of declarations, the names, the numbering of the units, the
// named set-ups that are not in use, or the number of jobs.
Complaints compare_rewritings(const Specimen& book, Tally& tally);

}  // namespace ruleproof::oracle
