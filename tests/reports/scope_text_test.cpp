// The grounds of a claim: the status that they give, and their words.
#include "reports/text/scope_text.h"

#include <gtest/gtest.h>

namespace ruleproof {
namespace {

TEST(Grounds, ARemarkCanWeakenAProofAndNeverStrengthensAnything) {
  EXPECT_EQ(status_of({}), Status::unknown);
  EXPECT_EQ(status_of({Fact::every_state, Fact::under_condition}), Status::proved);
  EXPECT_EQ(status_of({Fact::every_state, Fact::not_compared}), Status::tested);
  EXPECT_EQ(status_of({Fact::undecided, Fact::not_compared}), Status::unknown);
  EXPECT_EQ(status_of({Fact::searched_in_plays, Fact::proved_elsewhere}), Status::tested);
  EXPECT_EQ(status_of({Ground(Fact::never_reached, 0, {Fact::every_run})}), Status::refuted);
}

TEST(Grounds, PlaysAreNamedUnlessTheSameHoldsInAll) {
  const Grounds small{Ground(Fact::every_battle, 1), Ground(Fact::random_battles, 1200), Ground(Fact::up_to_units, 9)};
  const auto play = [](const char* name, const Grounds& said) { return Ground(Fact::in_play, name, said); };
  const std::string words = "every battle of up to 1 unit; 1,200 random battles of up to 9 units";
  EXPECT_EQ(scope_text({Ground(Fact::searched_in_plays, 2, {play("a", small), play("b", small)})}), words);
  EXPECT_EQ(scope_text({Ground(Fact::searched_in_plays, 2, {play("a", small)})}), "in a, " + words);
  EXPECT_EQ(scope_text({Ground(Fact::searched_in_plays, 3,
                               {play("a", small), play("b", {Ground(Fact::passes, 2)}), play("c", small)})}),
            "in a and c, " + words + "; in b, every run of up to 2 passes through loops");
}

// The words are only read when they are needed, so a slip in them would otherwise wait for a user to meet it.
TEST(Grounds, EveryFactHasWordsAndANameStaysText) {
#define FACT(fact, ...) Fact::fact,
  const std::vector<Fact> facts{
#include "model/findings/facts.def"
  };
#undef FACT
  for (const Fact fact : facts)
    EXPECT_EQ(scope_text({Ground(fact, "x", {Fact::every_run})}).empty(), fact == Fact::differs);
  EXPECT_EQ(scope_text({Ground(Fact::under_condition, "x in {count}")}), "in which `x in {count}`");
}

}  // namespace
}  // namespace ruleproof
