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

TEST(NearMirror, ComparesWhatIsHandedToAStepAndNotTheStepItself) {
  const std::string convoy = R"(
    enum Side { red, blue }
    var ships[Side]: 0..9 = 5
    step shell(s: Side) { ships[red] -= 1 }
    step bomb(s: Side) { ships[s] -= 1 }
    step red_sails { do shell(blue);  do bomb(blue) }
    step blue_sails { do shell(red);  do bomb(blue) }
    play turn { do red_sails;  do blue_sails }
  )";
  EXPECT_EQ(asked(convoy, Kind::near_mirror), QuestionIds{"near-mirror:blue_sails"});
  EXPECT_EQ(
      asked(edited(convoy, "(red);  do bomb(blue)", "(red);  do bomb(if true then red else blue)"), Kind::near_mirror),
      QuestionIds{});
}

TEST(NearMirror, AsksOfACaseThatOnlyOneSideHas) {
  const std::string values = R"(
    def attacking_value(far: bool): int = if far then (if attacker_guns > 0 then 2 else 1) else 2 + attacker_guns
    def defending_value(far: bool): int = 2 + defender_guns
  )";
  EXPECT_EQ(asked(siege + values, Kind::near_mirror), QuestionIds{"near-mirror:defending_value"});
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
  const Finding question = questions_about(joust, Kind::readings_part).at(0);
  EXPECT_EQ(question.message,
            "the readings of `bonus` part under random choices: the chance that `goes_free` is true is 44.4% under "
            "`once` and 50% under `doubled`");
  EXPECT_EQ(question.notes.at(question.notes.size() - 2),
            "They also part after the same dice and choices: under `once` `free` is false, and under `doubled` `free` "
            "is true.");
  EXPECT_EQ(asked(edited(joust, "else 3", "else 2"), Kind::readings_part), QuestionIds{});
  EXPECT_EQ(asked(edited(joust, "{ free = true }", "{ }"), Kind::readings_part), QuestionIds{});
}

TEST(ReadingsPart, EstimatesAGameThatIsTooLargeToSolve) {
  const std::string siege = R"(
    ambiguity breach { hard "On a 6", easy "On a 5 or 6" }
    var rubble: 0..1000000000000 = 0
    var taken: bool = false
    play siege {
      for day in 1..12 { roll stones = d10;  rubble = rubble * 10 + stones - 1 }
      roll die = d6;  taken = mod(rubble, 2) == 0 and die >= (if breach == hard then 6 else 5)
    }
    outcome falls: taken
  )";
  const Finding question = questions_about(siege, Kind::readings_part).at(0);
  EXPECT_TRUE(
      question.message.starts_with("the readings of `breach` part under random choices: by an estimate, the "
                                   "chance that `falls` is true is about 8."))
      << question.message;
  EXPECT_TRUE(question.notes.at(0).starts_with("The game is too large to solve, so these are estimates"));
  const std::string alike =
      edited(siege, "die >= (if breach == hard then 6 else 5)", "die == (if breach == hard then 6 else 5)");
  for (const Finding& stepped : questions_about(alike, Kind::readings_part))
    EXPECT_EQ(stepped.message.find("estimate"), std::string::npos) << stepped.message;
}

TEST(ReadingsPart, GivesTheOddsUnderBestPlay) {
  const std::string duel = R"(
    enum Side { knight, giant }
    ambiguity bonus { once "Adds 1", doubled "Adds 2" }
    var felled: bool = false
    play duel {
      may yield by knight { stop }
      may lie_down by giant { felled = true;  stop }
      roll d = d6;  felled = d <= (if bonus == once then 2 else 3)
    }
    outcome wins: felled
  )";
  const auto message = [](const std::string& book) { return questions_about(book, Kind::readings_part).at(0).message; };
  EXPECT_EQ(
      message(duel),
      "the readings of `bonus` part under best play: if `knight` plays to raise it, the chance that `wins` is true "
      "is 33.3% under `once` and 50% under `doubled`");
  EXPECT_EQ(
      message(edited(duel, "wins:", "wins against giant:")),
      "the readings of `bonus` part under best play: if `giant` plays to raise it, the chance that `wins` is false "
      "is 66.7% under `once` and 50% under `doubled`");
  EXPECT_TRUE(message(edited(duel, "outcome wins: felled", ""))
                  .starts_with("the readings of `bonus` part after the same dice"));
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
