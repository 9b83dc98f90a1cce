// Holds each engine against the reference interpreter.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/machine/witness.h"
#include "tests/oracle/reference/survey.h"
#include "workbench/check.h"

namespace ruleproof::oracle {

// A book, and what is true of it.
struct Specimen {
  std::string text;
  Model model;
  Truth truth;
};

// Nothing if the book is too large to exhaust quickly. Throws InputError if it is refused.
std::optional<Specimen> make_specimen(const std::string& text);
Start start_of(const Model& model, const Scenario& scenario);
// Those of the ids that the flow graph keeps track of.
Ids with_cover_probe(const Model& model, const Ids& ids);

// Whether the reference, given a witness, finds each move legal and reaches the alarm or rules out the no-run finding.
bool reference_confirms(const Model& model, const Witness& witness, const std::string& id);

// One sentence for each disagreement.
using Complaints = std::vector<std::string>;
using Comparison = std::function<Complaints(const Specimen&)>;

// Complains of each id that is required and not given, or given and neither required nor allowed.
void compare_ids(const std::string& who, const Ids& given, const Ids& required, const Ids& allowed, Complaints& out);

// Random runs, side by side: each stop, its options or pool, the cells, the finding ids and the outcomes.
Complaints compare_machine(const Specimen& book);
// Exactly the same findings, with all reductions, with each left out, and with none.
Complaints compare_explorer(const Specimen& book);
// No sighting that the reference lacks, and no proof against what it reaches.
Complaints compare_fuzzer(const Specimen& book);
Complaints compare_z3(const Specimen& book);
// The findings of `check`, for one job and for two, and each witness pasted back into the book as an example.
Complaints compare_check(const Specimen& book, bool with_z3);
// With engines left out or cut short, `check` may know less, but nothing false.
Complaints compare_partial_check(const Specimen& book, CheckSettings settings);

// Takes lines and blocks out of a book for as long as it loads and the comparison still complains.
std::string reduce(const std::string& text, const Comparison& comparison);

}  // namespace ruleproof::oracle
