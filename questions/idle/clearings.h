// The tests of play that come too late: a step has taken every such mark off, and nothing has put one on since.
#pragma once

#include <vector>

#include "questions/asking/asking.h"
#include "questions/asking/supposition.h"

namespace ruleproof::questions {

struct LateTest {
  const typed::Expr* test = nullptr;
  VariableId variable;
  Possible sought = 0;
  // The statement that takes the marks off, and the innermost step or play in which it does so.
  typed::StmtId clearing;
  RoutineId cleared_in;
  // The innermost step or play in which the test is made.
  RoutineId stage;
  // That step can then do nothing at all. Otherwise the test fails wherever it is made.
  bool idles_stage = false;
};

// It holds of every run of every play, under any readings. Gives none if the book is too large to follow.
std::vector<LateTest> late_tests(const Asking& asking);

}  // namespace ruleproof::questions
