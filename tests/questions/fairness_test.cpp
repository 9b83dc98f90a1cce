// Each book asks its question, and its nearest sound neighbours do not.
#include <gtest/gtest.h>

#include "tests/support/questions.h"

namespace ruleproof {
namespace {

const std::string siege = R"(
  enum Side { attacker, defender }
  var men[Side]: 0..9 = 5
  var attacker_guns: 0..2 = any
  var defender_guns: 0..2 = any
  step attackers_fire { roll d = d6;  if d <= 2 + attacker_guns { men[defender] -= 1 } }
  step defenders_fire { roll die = d6;  if die <= 2 + defender_guns { men[attacker] -= 1 } }
  play round { do attackers_fire;  do defenders_fire }
)";

TEST(NearMirror, AsksOfOnePlaceThatDiffers) {
  const QuestionIds one{"near-mirror:defenders_fire"};
  EXPECT_EQ(asked(edited(siege, "2 + defender_guns", "2 + attacker_guns"), Kind::near_mirror), one);
  EXPECT_EQ(asked(edited(siege, "die = d6", "die = d8"), Kind::near_mirror), one);
}

TEST(NearMirror, IsQuietOfMirrorsOfStrangersAndOfWhatIsDeclared) {
  EXPECT_EQ(asked(siege, Kind::near_mirror), QuestionIds{});
  EXPECT_EQ(asked(edited(siege, "die <= 2 + defender_guns", "die < defender_guns + 3"), Kind::near_mirror),
            QuestionIds{});
  EXPECT_EQ(asked(edited(siege, "roll die = d6;  if die <= 2 + defender_guns", "repeat 2"), Kind::near_mirror),
            QuestionIds{});
  const std::string mirror = "mirror m: attackers_fire, defenders_fire swapping attacker <-> defender";
  EXPECT_EQ(asked(edited(siege, "die = d6", "die = d8") + mirror, Kind::near_mirror), QuestionIds{});
}

TEST(ReadingsPart, AsksOnlyWhereChoicesHideADifference) {
  const std::string joust = R"(
    enum Player { knight }
    ambiguity bonus { once "Adds 1", doubled "Adds 2" }
    var free: bool = false
    play joust {
      choose by knight {
        option yield { }
        option ransom { free = true }
        option charge { roll d = d6;  free = d <= (if bonus == once then 2 else 3) }
      }
    }
    outcome goes_free: free
  )";
  EXPECT_EQ(questions_about(joust, Kind::readings_part).at(0).message,
            "the readings of `bonus` part after the same dice and choices: under `once` `free` is false, and under "
            "`doubled` `free` is true");
  EXPECT_EQ(asked(edited(joust, "else 3", "else 2"), Kind::readings_part), QuestionIds{});
  EXPECT_EQ(asked(edited(joust, "{ free = true }", "{ }"), Kind::readings_part), QuestionIds{});
}

TEST(SomethingForNothing, FollowsEachPlayersPurseIntoAStepAndLeavesLuckAlone) {
  const std::string market = R"(
    enum Player { north, south }
    var coins[Player]: 0..9 = 6
    var goods[Player]: 0..3 = 0
    var patron: bool = any
    step turn(p: Player) {
      may buy by p { coins[p] -= 2;  goods[p] += 1;  if patron and p == south { coins[p] += 2 } }
    }
    play game { repeat 3 { do turn(south) } }
    outcome stock for south: goods[south]
  )";
  EXPECT_EQ(asked(market, Kind::something_for_nothing), QuestionIds{"something-for-nothing:turn:buy"});
  EXPECT_EQ(asked(edited(market, " for south", ""), Kind::something_for_nothing), QuestionIds{});
  EXPECT_EQ(asked(edited(market, "coins[p] += 2", "coins[north] += 1"), Kind::something_for_nothing), QuestionIds{});
  EXPECT_EQ(asked(edited(market, "if patron", "roll d = d6;  if d == 6"), Kind::something_for_nothing), QuestionIds{});
}

}  // namespace
}  // namespace ruleproof
