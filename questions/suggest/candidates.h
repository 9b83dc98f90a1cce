// Promises that a book might keep, written as a designer would write them.
#pragma once

#include "questions/asking/asking.h"

namespace ruleproof::questions {

struct Candidate {
  // "always" or "mirror"; a name, which may yet be taken; and all that follows the name.
  std::string keyword;
  std::string name;
  std::string rest;
};

// Candidates of one name stand together, the strongest first. None has been checked.
std::vector<Candidate> candidate_promises(const Asking& asking);

}  // namespace ruleproof::questions
