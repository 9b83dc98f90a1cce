// Small books on which random ones once showed the program to be wrong.
#include <gtest/gtest.h>

#include "tests/oracle/comparisons/agreement.h"

namespace ruleproof::oracle {
namespace {

TEST(OnceWrong, AFindingThatNoSetupSilencesCatchesNoMutant) {
  const Specimen book = make_specimen(R"(
    var open: bool = false
    var gold: 0..3 = 0
    assume open
    step unused { gold = 2 }
    play game { gold = 1 }
  )");
  Tally tally;
  EXPECT_EQ(compare_mutate(book, tally), Complaints());
  EXPECT_GT(tally["mutants no_change"], 0U);
}

}  // namespace
}  // namespace ruleproof::oracle
